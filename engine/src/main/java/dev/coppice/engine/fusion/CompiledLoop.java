package dev.coppice.engine.fusion;

import org.jspecify.annotations.Nullable;

/** The interface of generated code. It keeps no state, so threads and queries share it. */
public interface CompiledLoop {
  /**
   * Runs over a batch.
   *
   * @param inputs for each input vector, its values or codes, its NULLs, and the positions of its
   *     codes
   * @param numbers by register, each constant and the base of each packed input
   */
  long run(int size, @Nullable Object[] inputs, long[] numbers, Object[] outputs);
}
