package dev.coppice.engine.fusion;

import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a fused loop computes a function that is NULL wherever an argument is. The loop's builder
 * sees to the NULLs, and to results that do not fit their type or are not finite.
 */
public interface Formula {
  Formula NONE = (operands, type) -> null;

  /** The value in a working type, or null if these operands need the kernel. */
  @Nullable Register apply(List<Term> operands, DataType type);
}
