package dev.coppice.engine.function;

import dev.coppice.storage.core.vector.Vector;

/** Computes a function for a batch of at least one row. It keeps no state. */
@FunctionalInterface
public interface Kernel {
  Vector apply(KernelArguments operands);
}
