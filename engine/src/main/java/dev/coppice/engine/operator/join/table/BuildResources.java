package dev.coppice.engine.operator.join.table;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The memory and the threads that a table is built with.
 *
 * @param runner null for a table that one thread builds, as all but the statement's own must
 */
public record BuildResources(MemoryAccount memory, @Nullable PipelineRunner runner) {
  private static final int RANGE_ROWS = BatchSizes.orTiny(1 << 15, 3);

  /** The same memory, for work on the calling thread. */
  public BuildResources onOneThread() {
    return new BuildResources(memory, null);
  }

  /** Takes memory until the account is closed. */
  public void reserve(long bytes) {
    memory.reserveFor("the hash table of a join").resize(bytes);
  }

  /** How many threads it is worth giving so many rows to. */
  int threadsFor(int rows) {
    return runner == null ? 1 : Math.max(1, Math.min(runner.threads(), rows / RANGE_ROWS));
  }

  /** Runs a loop over so many rows, a range at a time and in any order. */
  public void inRanges(int rows, YieldPoint.RangeLoop loop) {
    if (threadsFor(rows) == 1) {
      YieldPoint.inRanges(rows, loop);
    } else {
      inParts(
          (rows - 1) / RANGE_ROWS + 1,
          part -> loop.run(part * RANGE_ROWS, Math.min(rows, (part + 1) * RANGE_ROWS)));
    }
  }

  void inParts(int count, IntConsumer work) {
    if (runner == null || count == 1) {
      IntStream.range(0, count).forEach(work);
      return;
    }
    runner.inParallel(
        IntStream.range(0, count).boxed().toList(),
        part -> {
          work.accept(part);
          return part;
        });
  }
}
