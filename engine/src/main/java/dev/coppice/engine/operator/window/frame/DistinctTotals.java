package dev.coppice.engine.operator.window.frame;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** COUNT of the distinct values in a frame, and their SUM or AVG if they are longs. */
final class DistinctTotals extends FrameValues {
  private final ResolvedFunction function;
  private final DataType type;
  private long @Nullable [] terms;
  private long sum;

  DistinctTotals(PagedRows values, ResolvedFunction function, DataType type, MemoryAccount memory) {
    super(values, true, memory);
    this.function = function;
    this.type = type;
  }

  @Override
  boolean start(Vector ascending) {
    sum = 0;
    if (function == StandardFunction.COUNT) {
      return true;
    }
    if (ascending instanceof LongVector longs) {
      terms = longs.values();
      return longs.measured().bits() + LongVector.bitsOf(longs.size()) <= LongVector.ALL_BITS;
    }
    return false;
  }

  @Override
  void change(int rank, int by) {
    sum += terms == null ? 0 : by * terms[rank];
  }

  @Override
  Vector results(List<FrameRuns> frames, Vector ascending) {
    long[] counts = new long[frames.get(0).size()];
    long[] sums = new long[counts.length];
    for (int frame = 0; frame < counts.length; frame++) {
      counts[frame] = moveTo(frames, frame);
      sums[frame] = sum;
    }
    return function == StandardFunction.COUNT
        ? FrameSums.counts(counts)
        : FrameSums.exact(sums, counts, ascending.type(), function == StandardFunction.AVG, type);
  }
}
