package dev.coppice.engine.file.csv.read;

import org.jspecify.annotations.Nullable;

/** A file from its first row on, in chunks. */
public final class RecordSource implements AutoCloseable {
  private final TextInput input;
  private final CsvLayout shape;
  private final Chunker cutter;

  /** The shape is that of the text that the input has left. */
  public RecordSource(TextInput input, CsvLayout shape) {
    this.input = input;
    this.shape = shape;
    this.cutter = new Chunker(input, shape.syntax());
  }

  public CsvLayout shape() {
    return shape;
  }

  /** Null after the last. */
  public @Nullable Chunk next() {
    return cutter.next();
  }

  public long storedBytes() {
    return input.storedBytes();
  }

  @Override
  public void close() {
    input.close();
  }
}
