package dev.coppice.engine.file.typed;

import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a file says of itself: its columns, and its runs of rows. Threads and queries share it. */
public interface TypedFile {
  List<Declared> columns();

  /**
   * A column of the schema.
   *
   * @param decoder null if its values cannot be read
   * @param typeName as in "the type TIME", for saying so
   */
  record Declared(String name, @Nullable LogicalTypeDecoder decoder, String typeName) {}

  /** In the file's order. */
  List<Run> runs();

  /**
   * A row group or a record batch.
   *
   * @param columnBytes by position, about how many bytes a column takes once it is decompressed
   */
  record Run(long rows, long storedBytes, IntToLongFunction columnBytes) {}

  /** What the user should know. */
  default List<String> warnings() {
    return List.of();
  }

  /** What the file records of one column of a run. */
  default Zone zoneOf(int run, int position) {
    return Zone.unknown(runs().get(run).rows());
  }

  /** The same for each of its pages, in order; empty if the file has no index of them. */
  default List<Zone> pagesOf(int run, int position, InputFile input) {
    return List.of();
  }

  /** Starts to read the values. */
  Reader open(InputFile input);

  /** One thread's reading of the runs, in any order. */
  interface Reader {
    /** The columns of a run may be read at the same time, each with a buffer of its own. */
    ColumnReader column(int run, int position, PageBuffer buffer);
  }

  /** The values of one column of a run. */
  interface ColumnReader {
    /** About how many bytes they take in all, decompressed. */
    long bytes();

    /** Exactly so many more, at the column's type but not yet checked against its range. */
    Vector next(int count);

    /** Passes so many, and gives those at some ascending places among them. */
    default Vector next(int count, int[] picks) {
      return next(count).take(picks, picks.length);
    }

    void skip(long count);

    /** The dictionary that the next rows are coded by, if they are. */
    default @Nullable Coded coded() {
      return null;
    }
  }

  /** So many rows, each of which is NULL or has a value of the dictionary. */
  record Coded(long rows, Vector dictionary) {}
}
