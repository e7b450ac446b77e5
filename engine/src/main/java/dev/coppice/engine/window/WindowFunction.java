package dev.coppice.engine.window;

import dev.coppice.engine.aggregate.FrameAggregate;
import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Vector;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** One call of a window function over some sorted partitions. */
interface WindowFunction {
  /** The values of the next batch of rows. */
  Vector values(int first, int count);

  static WindowFunction of(WindowCall call, SortedRows rows) {
    String name = call.call().function();
    if (Ranks.NAMES.contains(name)) {
      return Ranks.of(call.call(), rows);
    } else if (OtherRow.NAMES.contains(name)) {
      return new OtherRow(call, rows);
    }
    FrameAggregate aggregate =
        new FrameAggregate(call.call(), rows.layout(), rows.pages(), rows.memory());
    Frames frames = new Frames(rows, call.frame());
    if (frames.areWholePartitions()) {
      Spans partitions = rows.partitions();
      Vector totals =
          aggregate.ofGroups(
              partitions::numberOf, partitions.numberOf(rows.pages().size() - 1) + 1);
      return (first, count) -> totals.take(forEach(first, count, partitions::numberOf), count);
    }
    return (first, count) -> {
      List<Frames.Run> runs = frames.runs(first, count);
      return aggregate.ofFrames(
          runs.stream().map(run -> forEach(first, count, run.first())).toList(),
          runs.stream().map(run -> forEach(first, count, run.end())).toList());
    };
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

  private static int[] forEach(int first, int count, IntUnaryOperator ofRow) {
    return IntStream.range(first, first + count).map(ofRow).toArray();
  }
}
