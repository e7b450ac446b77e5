package dev.coppice.engine.runtime.pipeline;

import dev.coppice.storage.core.vector.Batch;

/** Where one thread's batches end up. */
public interface Sink {
  /**
   * Takes a batch that has rows.
   *
   * @param morsel counts across the pipeline's stages; it orders this batch among other threads'
   */
  void accept(Batch batch, int morsel);
}
