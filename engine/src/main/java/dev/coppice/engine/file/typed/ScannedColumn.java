package dev.coppice.engine.file.typed;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.storage.core.vector.Vector;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One column as a scan reads it: opened for each run, and decoded only where rows are wanted. */
final class ScannedColumn {
  private final int position;
  private final String description;
  private final ValueConverter converter;
  private final PageBuffer buffer;
  private TypedFile.@Nullable ColumnReader reader;
  private @Nullable InputFile input;

  /** The row of the run that the reader stands at. */
  private long row;

  ScannedColumn(
      TypedFile file, ColumnMapping mapping, FileFormat.Request request, PageBuffer buffer) {
    TypedFile.Declared declared = file.columns().get(mapping.position());
    this.position = mapping.position();
    this.buffer = buffer;
    description = "column " + declared.name();
    converter = new ValueConverter(declared, mapping.place(), request);
  }

  int position() {
    return position;
  }

  ValueConverter converter() {
    return converter;
  }

  /** Starts a run, and returns about how many bytes the column has in it. */
  long open(int run, TypedFile.Reader values, InputFile file) {
    input = file;
    row = 0;
    reader = file.decoding(description, () -> values.column(run, position, buffer));
    return Math.max(0, file.decoding(description, reader::bytes));
  }

  /** The dictionary that the rows from one on are coded by, if they are. */
  TypedFile.@Nullable Coded codedAt(long first) {
    return from(first, values -> Optional.ofNullable(values.coded())).orElse(null);
  }

  /**
   * The values of some rows, at the target's type.
   *
   * @param picks the places of the wanted ones among so many; null for all
   * @param faults takes the bad values, by their place in the result
   */
  Vector read(long first, int count, int @Nullable [] picks, Map<Integer, FileBatch.Fault> faults) {
    Vector found =
        from(first, values -> picks == null ? values.next(count) : values.next(count, picks));
    row += count;
    return converter.converted(found, faults);
  }

  private <T> T from(long first, Function<TypedFile.ColumnReader, T> work) {
    TypedFile.ColumnReader values = requireNonNull(reader);
    values.skip(first - row);
    row = first;
    return requireNonNull(input).decoding(description, () -> work.apply(values));
  }
}
