package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.aggregate.FrameAggregate;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** One call of a window function over some sorted partitions. */
interface WindowFunction {
  /** The values of the next batch of rows. */
  Vector values(int first, int count);

  static WindowFunction of(WindowCall call, WindowPartitions rows) {
    if (call.call().function() instanceof AnalyticFunction function) {
      return function.is(FunctionTrait.RETURNS_ARGUMENT)
          ? new ValueFunctions(call, rows)
          : RankingFunctions.of(call.call(), rows);
    }
    FrameAggregate aggregate =
        new FrameAggregate(call.call(), rows.layout(), rows.pages(), rows.memory());
    FrameBounds frames = new FrameBounds(rows, call.frame());
    if (frames.areWholePartitions()) {
      RowGroups partitions = rows.partitions();
      Vector totals =
          aggregate.ofGroups(
              partitions::numberOf, partitions.numberOf(rows.pages().size() - 1) + 1);
      return (first, count) -> totals.take(forEach(first, count, partitions::numberOf), count);
    }
    return (first, count) -> {
      List<FrameBounds.Run> runs = frames.runs(first, count);
      return aggregate.ofFrames(
          runs.stream().map(run -> forEach(first, count, run.first())).toList(),
          runs.stream().map(run -> forEach(first, count, run.end())).toList());
    };
  }

  /** The working type of a call's values. */
  static DataType typeOf(WindowCall call, BatchLayout layout, MemoryAccount memory) {
    if (call.call().function() instanceof AnalyticFunction function) {
      return function.is(FunctionTrait.RETURNS_ARGUMENT)
          ? ValueFunctions.typeOf(call.call(), layout)
          : function.resultType();
    }
    return FrameAggregate.typeOf(call.call(), layout, memory);
  }

  private static int[] forEach(int first, int count, IntUnaryOperator ofRow) {
    return IntStream.range(first, first + count).map(ofRow).toArray();
  }
}
