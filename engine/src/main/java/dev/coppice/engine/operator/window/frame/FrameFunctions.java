package dev.coppice.engine.operator.window.frame;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.ordered.OrderStatistic;
import dev.coppice.engine.accumulator.ordered.Percentile;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.operator.aggregate.FrameAggregate;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the {@link FrameFunction} for a call. */
public final class FrameFunctions {
  static final String PURPOSE = "a window function";

  private FrameFunctions() {}

  /** Nothing, if the call must merge states. */
  public static Optional<FrameFunction> of(
      AggregateCall call, BatchLayout layout, PagedRows rows, MemoryAccount memory) {
    ResolvedFunction function = call.function();
    List<Variable> operands = new ArrayList<>(call.arguments());
    if (function.is(FunctionTrait.SORTS_ARGUMENT)) {
      call.order().forEach(key -> operands.add(key.column()));
    }
    List<Variable> read = operands.isEmpty() ? Stream.ofNullable(call.filter()).toList() : operands;
    if (read.isEmpty()) {
      return Optional.of(frames -> FrameSums.counts(FrameRuns.lengths(frames)));
    }
    PagedRows values = counted(read, call.filter(), layout, rows);
    DataType argument = layout.typeOf(read.get(read.size() - 1));
    Accumulator state = FrameAggregate.stateOf(call, layout, memory);
    DataType type = state.type();
    boolean counts = function == StandardFunction.COUNT;
    boolean sums = !counts && function.is(FunctionTrait.ADDITIVE);
    if (state instanceof OrderStatistic statistic) {
      return ordered(call, statistic, layout.select(operands), values, layout, rows, memory);
    } else if (call.distinct()) {
      return read.size() == 1 && (counts || (sums && FrameSums.fitsLongs(argument)))
          ? Optional.of(new DistinctTotals(values, function, type, memory))
          : Optional.empty();
    } else if (counts) {
      PrefixSums present = PrefixSums.counting(values);
      return Optional.of(frames -> FrameSums.counts(present.of(frames)));
    } else if (sums && (FrameSums.fitsLongs(argument) || argument.kind() == TypeKind.DOUBLE)) {
      return Optional.of(new FrameSums(values, argument, function == StandardFunction.AVG, type));
    } else if ((function == StandardFunction.MIN || function == StandardFunction.MAX)
        && !argument.isText()) {
      return Optional.of(new FrameExtremes(values, function == StandardFunction.MIN, type, memory));
    }
    return Optional.empty();
  }

  private static Optional<FrameFunction> ordered(
      AggregateCall call,
      OrderStatistic statistic,
      BatchLayout operands,
      PagedRows counted,
      BatchLayout layout,
      PagedRows rows,
      MemoryAccount memory) {
    OrderStatistic.Kind kind = statistic.kind();
    boolean interpolates =
        kind == OrderStatistic.Kind.MEDIAN || kind == OrderStatistic.Kind.CONTINUOUS;
    boolean descending = !call.order().isEmpty() && call.order().get(0).descending();
    List<DataType> types = operands.types();
    boolean hasFraction = types.size() > 1;
    if ((interpolates && types.get(types.size() - 1).isText())
        || (hasFraction && types.get(0).isText())) {
      return Optional.empty();
    }
    Fractions fractions = new Fractions();
    PagedRows values =
        counted.withPages(
            page -> {
              if (hasFraction) {
                fractions.add(
                    rows.page(page).column(layout.positionOf(operands.variables().get(0))));
              }
              Vector own = asOperand(counted.page(page).column(0), interpolates);
              return new Batch(List.of(own), own.size());
            });
    if (kind == OrderStatistic.Kind.MODE) {
      return Optional.of(new FrameModes(values, call.distinct(), descending, memory));
    }
    Supplier<@Nullable Percentile> asked =
        () -> fractions.only().map(each -> kind.percentile(statistic.type(), each)).orElse(null);
    return Optional.of(new FramePercentiles(values, call.distinct(), descending, asked, memory));
  }

  /** The values as an order statistic gives them back. It knows no negative zero. */
  private static Vector asOperand(Vector values, boolean interpolates) {
    if (values instanceof DoubleVector doubles) {
      double[] plain = new double[values.size()];
      Arrays.setAll(plain, row -> doubles.values()[row] + 0.0);
      return new DoubleVector(plain, plain.length, values.nulls());
    }
    return interpolates && values.type().kind() == TypeKind.DATE
        ? Conversions.widen(values, DataType.TIMESTAMP)
        : values;
  }

  /** The fractions that rows have asked a percentile for. */
  private static final class Fractions {
    private @Nullable Vector first;
    private boolean differ;

    void add(Vector page) {
      Vector given = page.withoutNulls();
      first = first == null && given.size() > 0 ? given : first;
      for (int row = 0; first != null && row < given.size(); row++) {
        differ |= given.compare(row, first, 0) != 0;
      }
    }

    /** Nothing if they differ or are out of range, which the accumulator may have to report. */
    Optional<BigDecimal> only() {
      if (first == null) {
        return Optional.of(BigDecimal.ZERO);
      }
      Object value = requireNonNull(first.get(0));
      return differ || Values.compare(value, 0L) < 0 || Values.compare(value, 1L) > 0
          ? Optional.empty()
          : Optional.of(Percentile.fractionAt(first, 0));
    }
  }

  /** The last of some columns, which is NULL wherever a row does not count. */
  private static PagedRows counted(
      List<Variable> columns, @Nullable Variable filter, BatchLayout layout, PagedRows rows) {
    int[] positions = layout.positionsOf(columns);
    return rows.map(
        page -> {
          boolean[] skipped =
              filter == null
                  ? null
                  : ((LongVector) page.column(layout.positionOf(filter))).notTrue();
          for (int position : positions) {
            skipped = RowNumbers.eitherNull(skipped, page.column(position).nulls(), page.size());
          }
          return page.column(positions[positions.length - 1]).withNulls(skipped);
        });
  }
}
