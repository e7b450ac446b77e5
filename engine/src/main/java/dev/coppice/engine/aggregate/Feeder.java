package dev.coppice.engine.aggregate;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.kernel.Limits;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Rows;
import java.util.List;

/** Gives one aggregate call's accumulator the rows that count for it. */
final class Feeder {
  private final int[] argumentPositions;
  private final int filterPosition;
  private final boolean skipsNulls;
  private final Accumulator accumulator;

  Feeder(AggregateCall call, Layout input, MemoryAccount memory) {
    argumentPositions = input.positionsOf(call.arguments());
    filterPosition = call.filter() == null ? -1 : input.positionOf(call.filter());
    skipsNulls = !call.function().equals("SINGLE_VALUE");
    List<DataType> arguments = input.select(call.arguments()).types();
    Accumulator function =
        accumulatorFor(call, arguments.isEmpty() ? DataType.NULL : arguments.get(0));
    accumulator = call.distinct() ? new Distinct(function, arguments, memory) : function;
  }

  private static Accumulator accumulatorFor(AggregateCall call, DataType argument) {
    DataType declared = call.output().type();
    return switch (call.function()) {
      case "COUNT" -> new Count();
      case "SUM" ->
          declared.kind() == Kind.DOUBLE
              ? new DoubleSum()
              : new ExactSum(declared.narrowedToScale(argument.scale()));
      case "AVG" -> new Average(argument, declared);
      case "MIN" -> Extreme.min(argument);
      case "MAX" -> Extreme.max(argument);
      case "SINGLE_VALUE" ->
          new Survivors(
              argument,
              (values, challenger, holder) -> {
                throw Limits.moreThanOneRow();
              });
      default -> throw new IllegalArgumentException("no aggregate " + call.function());
    };
  }

  Accumulator accumulator() {
    return accumulator;
  }

  void add(Batch batch, Groups groups) {
    Batch arguments = batch.select(argumentPositions);
    boolean[] skipped =
        filterPosition < 0 ? null : notTrue((LongVector) batch.column(filterPosition));
    for (int at = 0; skipsNulls && at < argumentPositions.length; at++) {
      skipped = Rows.eitherNull(skipped, arguments.column(at).nulls(), batch.size());
    }
    if (skipped == null) {
      accumulator.add(groups, arguments.columns());
      return;
    }
    int[] rows = Rows.where(skipped, false, batch.size());
    if (rows.length > 0) {
      accumulator.add(groups.take(rows), arguments.take(rows, rows.length).columns());
    }
  }

  private static boolean[] notTrue(LongVector truths) {
    boolean[] notTrue = new boolean[truths.size()];
    for (int row = 0; row < notTrue.length; row++) {
      notTrue[row] = truths.values()[row] == 0 || truths.isNull(row);
    }
    return notTrue;
  }
}
