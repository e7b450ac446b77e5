package dev.coppice.engine.file.typed;

import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An open file: its columns, and its runs of rows in order. */
public interface TypedFile {
  List<Declared> columns();

  /**
   * A column of the schema.
   *
   * @param decoder null if its values cannot be read
   * @param typeName as in "the type TIME", for saying so
   */
  record Declared(String name, @Nullable LogicalTypeDecoder decoder, String typeName) {}

  /** Null after the last. */
  @Nullable Run nextRun();

  /** What the user should know, once all is read. */
  default List<String> warnings() {
    return List.of();
  }

  /** If the file says so in one place. */
  OptionalLong rowCount();

  /**
   * A row group or a record batch.
   *
   * @param columns by position, starts to read one. Several may be read at the same time.
   */
  record Run(long rows, long storedBytes, IntFunction<ColumnReader> columns) {}

  /** The values of one column of a run. */
  interface ColumnReader {
    /** About how many bytes they take in all, decompressed. */
    long bytes();

    /** Exactly so many more, at the column's type but not yet checked against its range. */
    Vector next(int count);
  }
}
