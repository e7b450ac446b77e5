package dev.coppice.engine.runtime.pipeline;

import dev.coppice.storage.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A pipeline's rows in order, for one thread. Closing it waits for the work that is under way. */
public interface BatchCursor extends BatchStream, AutoCloseable {
  /** The next batch, which has rows, or null at the end. */
  @Override
  @Nullable Batch next();

  @Override
  void close();
}
