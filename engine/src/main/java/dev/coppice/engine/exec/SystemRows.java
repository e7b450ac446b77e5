package dev.coppice.engine.exec;

import dev.coppice.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Supplies the rows of dictionary views and other things that are not stored tables. */
public interface SystemRows {
  /** All the rows, with all the columns. */
  Batch read(String name, List<@Nullable Object> arguments);
}
