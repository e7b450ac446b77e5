package dev.coppice.engine.file.csv.read;

import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileFormat;
import java.nio.file.Path;

/**
 * Where a file's rows begin, and how they are split: all that reading it again needs to know.
 *
 * @param offset in its text, as UTF-8
 * @param skipped the lines before the first row, but for the header
 */
public record FirstRow(CsvLayout layout, long offset, SkippedLines skipped)
    implements FileFormat.Layout {
  public Chunker open(Path file, CopyOptions options) {
    TextInput input = new TextInput(file, options);
    try {
      input.skip(offset);
      return new Chunker(input, layout);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }
}
