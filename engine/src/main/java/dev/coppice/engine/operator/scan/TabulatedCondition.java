package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Fusion;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns any condition on one column into a set of values, by trying it on every value between the
 * column's least and greatest. That suits days and small numbers, as in {@code MONTH(day) = 12}.
 */
final class TabulatedCondition {
  private static final int MOST_VALUES = 1 << 14;
  private static final int ROWS_PER_VALUE = 32;

  private TabulatedCondition() {}

  /**
   * Null if the values are too many for the rows, or if the condition fails for one of them.
   *
   * @param type the column's working type in these segments
   * @param position the column's place in the table
   */
  static @Nullable ValueSet valuesOf(
      Expression condition,
      Variable column,
      DataType type,
      int position,
      List<Segment> segments,
      ExpressionCompiler compiler) {
    long rows = segments.stream().mapToLong(Segment::rowCount).sum();
    boolean isForced = Fusion.rowsToWait(compiler.bindings()) == 0;
    if (!(type.kind() == TypeKind.DATE || (type.isExactNumber() && !type.isFloating()))) {
      return null;
    }
    Vector values =
        allValues(
            type,
            position,
            segments,
            isForced ? MOST_VALUES : Math.min(MOST_VALUES, rows / ROWS_PER_VALUE));
    if (values == null) {
      return null;
    }
    int[] passing = new int[values.size()];
    try {
      int count =
          compiler
              .selector(condition, new BatchLayout(List.of(column), List.of(type)))
              .select(new Batch(List.of(values), values.size()), passing);
      return KeySet.of(values.take(passing, count), column.type(), /* nullsMatch= */ true);
    } catch (CoppiceException failure) {
      if (FailureAnalysis.isOfValue(failure) || failure.code() == ErrorCode.LIMIT_EXCEEDED) {
        return null;
      }
      throw failure;
    }
  }

  /** The last row is NULL. */
  private static @Nullable Vector allValues(
      DataType type, int position, List<Segment> segments, long most) {
    List<BigDecimal> ends =
        segments.stream()
            .flatMap(segment -> Stream.ofNullable(segment.column(position).statistics().range()))
            .flatMap(range -> Stream.of(requireNonNull(range.low()), requireNonNull(range.high())))
            .map(end -> Values.toNumber(end, type).movePointRight(type.scale()))
            .toList();
    if (ends.isEmpty()) {
      return null;
    }
    BigDecimal least = Collections.min(ends);
    BigDecimal span = Collections.max(ends).subtract(least);
    if (span.compareTo(BigDecimal.valueOf(most)) >= 0
        || least.toBigInteger().bitLength() >= LongVector.ALL_BITS) {
      return null;
    }
    long[] units = new long[span.intValue() + 2];
    long first = least.longValue();
    Arrays.setAll(units, at -> first + at);
    boolean[] nulls = new boolean[units.length];
    nulls[units.length - 1] = true;
    return new LongVector(type, units, units.length, nulls);
  }
}
