package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.accumulator.AlgebraicAccumulator;
import dev.coppice.engine.accumulator.AlgebraicAccumulator.Partial;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.Fusion;
import dev.coppice.engine.expression.TermBuilder;
import dev.coppice.engine.fusion.Loop;
import dev.coppice.engine.fusion.LoopBody;
import dev.coppice.engine.fusion.Quotient;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fused loop that computes the arguments of some aggregate calls, and keeps their partial
 * results. A group has a row of cells, all 0 at first. They are handed to the accumulators at the
 * end, or before a sum could overflow.
 */
final class PartialsLoop {
  /** MIN and MAX keep the greatest distance from an end of the range that this far spans. */
  private static final long FAR = 1L << 62;

  /** The most that an accumulator takes for a group: that of an AVG. */
  private static final long ACCUMULATOR_BYTES = 25;

  /** The sum or the greatest value of a register. */
  private record Cell(Register value, boolean isSum) {}

  /**
   * Where a call's results are.
   *
   * @param partials one cell, none for a count, or for a sum of quotients those of the whole parts
   *     and of the two halves of the fractions
   * @param skipped the cell that counts the rows which the call passed over
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Output(
      AlgebraicAccumulator accumulator, DataType type, int[] partials, int skipped) {}

  private final boolean hasKeys;
  private final Fusion fusion;
  private final MemoryAccount.Reservation reservation;

  /** The first counts the rows. */
  private final List<Cell> layout = new ArrayList<>();

  private final List<Output> outputs = new ArrayList<>();
  private long[] cells = new long[0];
  private int[] left = new int[0];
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
    if (accumulator.partial() == Partial.NONE) {
      return true;
    }
    DataType type = grouping.input().typeOf(call.arguments().get(0));
    if (type.kind() == TypeKind.DAYS) {
      return accumulator.partial() == Partial.SUM;
    }
    // The least or greatest of some quotients may need 128 bits, and would hold up the other calls.
    return Term.computes(type)
        && type.isDiscrete()
        && type.kind() != TypeKind.NULL
        && (type.scale() < DataType.QUOTIENT_PLACES || accumulator.partial() == Partial.SUM);
  }

  private LoopBody write(
      TermBuilder terms,
      List<AggregateCall> calls,
      List<AggregateInput> inputs,
      Projection projection) {
    Register zero = terms.program().zero();
    Register far = terms.program().literal(FAR);
    Register failed = zero;
    List<Register> proofs = new ArrayList<>();
    cellFor(zero.not(), true);
    for (AggregateCall call : calls) {
      AlgebraicAccumulator accumulator =
          (AlgebraicAccumulator) inputs.get(outputs.size()).accumulator();
      Register skipped = zero;
      Term term = terms.of(Literal.TRUE);
      if (call.filter() != null) {
        term = terms.of(projection.valueOf(call.filter()));
        skipped = term.isTrue().not();
        failed = failed.or(term.failed());
      }
      for (Variable argument : call.arguments()) {
        Expression value = projection.valueOf(argument);
        // Differences of timestamps add up as microseconds.
        boolean isDays =
            value.type().kind() == TypeKind.DAYS && accumulator.partial() == Partial.SUM;
        term = terms.of(isDays ? new Cast(value, DataType.TIME_INTERVAL, null) : value);
        skipped = skipped.or(term.isNull());
        failed = failed.or(term.failed());
        proofs.add(zero.afterComputing(term.value()));
      }
      List<Register> kept =
          switch (accumulator.partial()) {
            case NONE -> List.of();
            case SUM -> addends(term.value());
            case MIN -> List.of(far.minus(term.value()).within(0, Long.MAX_VALUE));
            case MAX -> List.of(far.plus(term.value()).within(0, Long.MAX_VALUE));
          };
      int[] partials = new int[kept.size()];
      for (int at = 0; at < partials.length; at++) {
        partials[at] =
            cellFor(skipped.select(zero, kept.get(at)), accumulator.partial() == Partial.SUM);
      }
      outputs.add(new Output(accumulator, term.type(), partials, cellFor(skipped, true)));
    }
    return body(failed, proofs);
  }

  private static List<Register> addends(Register value) {
    Quotient parts = value.parts();
    return parts == null
        ? List.of(value)
        : Stream.concat(Stream.of(parts.whole()), parts.fraction().halves().stream()).toList();
  }

  private int cellFor(Register value, boolean isSum) {
    Cell cell = new Cell(value, isSum);
    if (!layout.contains(cell)) {
      layout.add(cell);
    }
    return layout.indexOf(cell);
  }

  /** Without keys, the cells stay in local variables. */
  private LoopBody body(Register failed, List<Register> proofs) {
    StringBuilder before =
        new StringBuilder(
            "long[] cells = (long[]) outputs[0]; int[] groups = (int[]) outputs[1];\n");
    before.append("int[] left = (int[]) outputs[2]; int count = 0;\n");
    StringBuilder each =
        new StringBuilder("if (" + failed + " != 0) { left[count++] = row; continue; }\n");
    each.append(hasKeys ? "int first = groups[row] * " + layout.size() + ";\n" : "");
    StringBuilder after = new StringBuilder();
    for (int at = 0; at < layout.size(); at++) {
      String cell = hasKeys ? "cells[first + " + at + "]" : "cell" + at;
      Register value = layout.get(at).value;
      each.append(
          layout.get(at).isSum
              ? cell + " += "
              : "if (" + cell + " < " + value + ") " + cell + " = ");
      each.append(value).append(";\n");
      if (!hasKeys) {
        before.append("long " + cell + " = cells[" + at + "];\n");
        after.append("cells[" + at + "] = " + cell + ";\n");
      }
    }
    return new LoopBody(
        Stream.of(layout.stream().map(Cell::value).toList(), proofs, List.of(failed))
            .flatMap(List::stream)
            .toList(),
        before.toString(),
        each.toString(),
        after + "return count;");
  }

  /** Returns the rows that are left to the kernels, because they may fail; null for all. */
  int @Nullable [] add(Batch batch, GroupIds groups) {
    Loop.Prepared loop = fusion.prepare(batch);
    if (loop == null) {
      return null;
    }
    double largestValue = largestValue();
    // Handing over costs as much as the groups are many, so it must be seldom.
    if (largestValue * Math.max(batch.size(), 4.0 * groups.groupCount()) > FAR) {
      fusion.pause();
      return null;
    } else if (largestSum + largestValue * batch.size() > FAR) {
      handOver();
    }
    largestSum += largestValue * batch.size();
    groupCount = groups.groupCount();
    if (cells.length < groupCount * layout.size()) {
      int length = Math.max(groupCount * layout.size(), 2 * cells.length);
      // The accumulators grow only when the cells are handed over, too late to spill.
      reservation.resize(8L * length + ACCUMULATOR_BYTES * outputs.size() * length / layout.size());
      cells = Arrays.copyOf(cells, length);
    }
    left = left.length < batch.size() ? new int[batch.size()] : left;
    return Arrays.copyOf(left, (int) loop.run(cells, hasKeys ? groups.ids() : left, left));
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
    int[] groups =
        IntStream.range(0, groupCount).filter(group -> countOf(group, output) > 0).toArray();
    if (groups.length > 0) {
      long[] counts = Arrays.stream(groups).mapToLong(group -> countOf(group, output)).toArray();
      output.accumulator.addPartials(
          new GroupIds(groups, groupCount), partialsOf(groups, output), counts);
    }
  }

  private long countOf(int group, Output output) {
    return cell(group, 0) - cell(group, output.skipped);
  }

  private Vector partialsOf(int[] groups, Output output) {
    int[] parts = output.partials;
    if (parts.length > 1) {
      return ExactArithmetic.collect(
          DataType.widestDecimal(output.type.scale()),
          groups.length,
          null,
          at -> {
            BigInteger fractions =
                BigInteger.valueOf(cell(groups[at], parts[1]))
                    .shiftLeft(Integer.SIZE)
                    .add(BigInteger.valueOf(cell(groups[at], parts[2])));
            return new BigDecimal(fractions, output.type.scale())
                .add(BigDecimal.valueOf(cell(groups[at], parts[0])));
          });
    }
    long[] values = new long[groups.length];
    Arrays.setAll(
        values,
        at ->
            switch (output.accumulator.partial()) {
              case NONE -> 0;
              case SUM -> cell(groups[at], parts[0]);
              case MIN -> FAR - cell(groups[at], parts[0]);
              case MAX -> cell(groups[at], parts[0]) - FAR;
            });
    return new LongVector(output.type, values, values.length, null);
  }

  private long cell(int group, int position) {
    return cells[group * layout.size() + position];
  }
}
