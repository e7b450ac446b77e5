package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.accumulator.AlgebraicAccumulator;
import dev.coppice.engine.accumulator.AlgebraicAccumulator.Partial;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.Fusion;
import dev.coppice.engine.expression.TermBuilder;
import dev.coppice.engine.fusion.Loop;
import dev.coppice.engine.fusion.LoopBody;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A fused loop that computes the arguments of some aggregate calls, and keeps their partial
 * results. A group has a row of cells, all 0 at first. They are handed to the accumulators at the
 * end, or before a sum could overflow.
 */
final class PartialsLoop {
  /** Values with more places are quotients, which seldom add up in a long. */
  private static final int MOST_PLACES = 12;

  /** MIN and MAX keep the greatest distance from an end of the range that this far spans. */
  private static final long FAR = 1L << 62;

  /** The sum or the greatest value of a register. */
  private record Cell(Register value, boolean isSum) {}

  /** Where a call's partial result is, and the number of rows that it passed over. */
  private record Output(
      AlgebraicAccumulator accumulator, DataType type, int partial, int skipped) {}

  private final boolean hasKeys;
  private final Fusion fusion;
  private final MemoryAccount.Reservation reservation;

  /** The first counts the rows. */
  private final List<Cell> layout = new ArrayList<>();

  private final List<Output> outputs = new ArrayList<>();
  private long[] cells = new long[0];
  private int groupCount;

  /** No sum in the cells is larger. */
  private double largestSum;

  PartialsLoop(
      List<AggregateCall> calls,
      List<AggregateInput> inputs,
      AggregationSpec grouping,
      Projection projection,
      MemoryAccount memory) {
    hasKeys = !grouping.keys().isEmpty();
    reservation = memory.reserveFor(GroupTable.PURPOSE);
    fusion =
        projection
            .compiler()
            .fusion(projection.input().layout(), terms -> write(terms, calls, inputs, projection));
  }

  static boolean suits(
      AggregateCall call, AggregateInput input, AggregationSpec grouping, Projection projection) {
    if (!(input.accumulator() instanceof AlgebraicAccumulator accumulator)
        || !call.order().isEmpty()) {
      return false;
    }
    // A scan may have added these up already.
    boolean isPlain =
        input.columns().stream().allMatch(each -> projection.valueOf(each) instanceof Variable);
    if (grouping.keys().isEmpty()
        && isPlain
        && call.filter() == null
        && call.function().is(FunctionTrait.ADDITIVE)) {
      return false;
    }
    return accumulator.partial() == Partial.NONE
        || isTotalledInLongs(grouping.input().typeOf(call.arguments().get(0)));
  }

  private static boolean isTotalledInLongs(DataType type) {
    return Term.computes(type)
        && type.isDiscrete()
        && type.kind() != TypeKind.NULL
        && type.scale() <= MOST_PLACES;
  }

  private LoopBody write(
      TermBuilder terms,
      List<AggregateCall> calls,
      List<AggregateInput> inputs,
      Projection projection) {
    Register zero = terms.program().literal(0);
    Register far = terms.program().literal(FAR);
    cellFor(zero.not(), true);
    for (AggregateCall call : calls) {
      AlgebraicAccumulator accumulator =
          (AlgebraicAccumulator) inputs.get(outputs.size()).accumulator();
      Register skipped =
          call.filter() == null
              ? zero
              : terms.infallible(projection.valueOf(call.filter())).isTrue().not();
      Register value = zero;
      DataType type = DataType.BIGINT;
      for (Variable argument : call.arguments()) {
        Term term = terms.infallible(projection.valueOf(argument));
        skipped = skipped.or(term.isNull()).after(term.value());
        value = term.value();
        type = term.type();
      }
      Register kept =
          switch (accumulator.partial()) {
            case NONE -> zero;
            case SUM -> value;
            case MIN -> far.minus(value).within(0, Long.MAX_VALUE);
            case MAX -> far.plus(value).within(0, Long.MAX_VALUE);
          };
      int partial =
          kept.isZero()
              ? -1
              : cellFor(skipped.select(zero, kept), accumulator.partial() == Partial.SUM);
      outputs.add(new Output(accumulator, type, partial, cellFor(skipped, true)));
    }
    return body();
  }

  private int cellFor(Register value, boolean isSum) {
    Cell cell = new Cell(value, isSum);
    if (!layout.contains(cell)) {
      layout.add(cell);
    }
    return layout.indexOf(cell);
  }

  /** Without keys, the cells stay in local variables. */
  private LoopBody body() {
    StringBuilder before =
        new StringBuilder(
            "long[] cells = (long[]) outputs[0]; int[] groups = (int[]) outputs[1];\n");
    StringBuilder each =
        new StringBuilder(
            hasKeys ? "int first = groups[row] * %s;\n".formatted(layout.size()) : "");
    StringBuilder after = new StringBuilder();
    for (int at = 0; at < layout.size(); at++) {
      String cell = (hasKeys ? "cells[first + %s]" : "cell%s").formatted(at);
      String update = layout.get(at).isSum ? "%s += %s;\n" : "if (%s < %s) %1$s = %2$s;\n";
      each.append(update.formatted(cell, layout.get(at).value));
      if (!hasKeys) {
        before.append("long %s = cells[%s];\n".formatted(cell, at));
        after.append("cells[%s] = %s;\n".formatted(at, cell));
      }
    }
    return new LoopBody(
        layout.stream().map(Cell::value).toList(),
        before.toString(),
        each.toString(),
        after + "return 0;");
  }

  /** Returns false, having added nothing, if the batch is left to the kernels. */
  boolean add(Batch batch, GroupIds groups) {
    Loop.Prepared loop = fusion.prepare(batch);
    if (loop == null) {
      return false;
    }
    double largestValue = largestValue();
    // Handing over costs as much as the groups are many, so it must be seldom.
    if (largestValue * Math.max(batch.size(), 4.0 * groups.groupCount()) > FAR) {
      fusion.pause();
      return false;
    } else if (largestSum + largestValue * batch.size() > FAR) {
      handOver();
    }
    largestSum += largestValue * batch.size();
    groupCount = groups.groupCount();
    if (cells.length < groupCount * layout.size()) {
      int length = Math.max(groupCount * layout.size(), 2 * cells.length);
      reservation.resize(8L * length);
      cells = Arrays.copyOf(cells, length);
    }
    loop.run(cells, groups.ids());
    return true;
  }

  void close() {
    handOver();
    reservation.resize(0);
  }

  private double largestValue() {
    double largest = 0;
    for (Cell cell : layout) {
      if (cell.isSum) {
        LongBounds bounds = fusion.boundsOf(cell.value);
        largest = Math.max(largest, Math.max(-(double) bounds.least(), (double) bounds.greatest()));
      }
    }
    return largest;
  }

  private void handOver() {
    if (groupCount > 0) {
      outputs.forEach(this::handOver);
      Arrays.fill(cells, 0);
      largestSum = 0;
    }
  }

  private void handOver(Output output) {
    int[] groups = new int[groupCount];
    long[] partials = new long[groupCount];
    long[] counts = new long[groupCount];
    int size = 0;
    for (int group = 0; group < groupCount; group++) {
      int first = group * layout.size();
      long kept = output.partial < 0 ? 0 : cells[first + output.partial];
      groups[size] = group;
      counts[size] = cells[first] - cells[first + output.skipped];
      partials[size] =
          switch (output.accumulator.partial()) {
            case NONE, SUM -> kept;
            case MIN -> FAR - kept;
            case MAX -> kept - FAR;
          };
      size += counts[size] > 0 ? 1 : 0;
    }
    if (size > 0) {
      output.accumulator.addPartials(
          new GroupIds(Arrays.copyOf(groups, size), groupCount),
          new LongVector(output.type, partials, size, null),
          counts);
    }
  }
}
