package dev.coppice.engine.file;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one file, in order. It is read by the statement's own thread. */
public interface RowReader extends AutoCloseable {
  /** For each column of its batches, the place among the target's columns. */
  List<Integer> givenColumns();

  /** Null after the last. */
  @Nullable FileBatch next();

  /** What the user should know, once all is read. */
  default List<String> warnings() {
    return List.of();
  }

  @Override
  void close();
}
