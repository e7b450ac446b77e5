package dev.coppice.engine.runtime.pipeline;

import java.util.function.IntFunction;

/** One thread's state in a pipeline. It reads a morsel at a time, and is closed after the last. */
public interface MorselReader extends AutoCloseable {
  BatchStream read(int morsel);

  @Override
  default void close() {}

  static MorselReader of(IntFunction<BatchStream> morsels, Runnable onClose) {
    return new MorselReader() {
      @Override
      public BatchStream read(int morsel) {
        return morsels.apply(morsel);
      }

      @Override
      public void close() {
        onClose.run();
      }
    };
  }
}
