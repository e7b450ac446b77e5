package dev.coppice.engine.window;

import dev.coppice.engine.aggregate.FrameAggregate;
import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** One call of a window function over some sorted partitions. */
interface WindowFunction {
  /** The values of a run of rows. */
  Vector values(int first, int count);

  default void release() {}

  static WindowFunction of(WindowCall call, SortedRows rows, Runner runner) {
    String name = call.call().function();
    if (Ranks.NAMES.contains(name)) {
      return Ranks.of(call.call(), rows);
    } else if (OtherRow.NAMES.contains(name)) {
      return new OtherRow(call, rows);
    }
    FrameAggregate aggregate =
        new FrameAggregate(call.call(), rows.layout(), rows.batch(), runner.memory());
    if (Frames.isWholePartition(call.frame(), rows)) {
      int[] partitions = rows.partitionOfRow();
      Vector totals = aggregate.ofGroups(partitions, partitions[partitions.length - 1] + 1);
      return (first, count) ->
          totals.take(Arrays.copyOfRange(partitions, first, first + count), count);
    }
    return new OverFrames(aggregate, Frames.runsOf(call.frame(), rows), runner);
  }

  /** The working type of a call's values. */
  static DataType typeOf(WindowCall call, Layout layout, MemoryAccount memory) {
    String name = call.call().function();
    if (Ranks.NAMES.contains(name)) {
      return call.call().output().type();
    }
    return OtherRow.NAMES.contains(name)
        ? OtherRow.typeOf(call.call(), layout)
        : FrameAggregate.typeOf(call.call(), layout, memory);
  }

  /** An aggregate whose frame moves with the row. */
  record OverFrames(FrameAggregate aggregate, List<Frames.Run> runs, Runner runner)
      implements WindowFunction {
    @Override
    public Vector values(int first, int count) {
      Function<IntUnaryOperator, int[]> edges =
          edge -> IntStream.range(first, first + count).map(edge).toArray();
      return aggregate.ofFrames(
          runs.stream().map(Frames.Run::first).map(edges).toList(),
          runs.stream().map(Frames.Run::end).map(edges).toList(),
          runner::checkCancelled);
    }

    @Override
    public void release() {
      aggregate.release();
    }
  }
}
