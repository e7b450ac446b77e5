package dev.coppice.engine.runtime.pipeline;

/**
 * One thread's state in a pipeline. It reads one morsel at a time, and is closed after the last.
 */
public interface MorselReader extends AutoCloseable {
  BatchStream read(int morsel);

  @Override
  default void close() {}
}
