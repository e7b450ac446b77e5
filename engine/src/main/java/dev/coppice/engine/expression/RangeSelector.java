package dev.coppice.engine.expression;

import dev.coppice.engine.kernel.Comparisons;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Compares numbers or dates with a constant. On longs every operator is one closed range, and one
 * unsigned comparison for a row; for {@code <>} the range wraps around the ends.
 */
final class RangeSelector implements Selector {
  private static final BigInteger LEAST = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger GREATEST = BigInteger.valueOf(Long.MAX_VALUE);

  private record Span(long first, long last) {}

  private final Evaluator operand;
  private final Operator operator;
  private final ConstantEvaluator bound;
  private boolean resolved;

  /** Null if no long passes. */
  private @Nullable Span span;

  RangeSelector(Evaluator operand, Operator operator, ConstantEvaluator bound) {
    this.operand = operand;
    this.operator = operator;
    this.bound = bound;
  }

  /** Whether values of the second type have a place on the number line of the first. */
  static boolean canCompare(DataType column, DataType constant) {
    return (column.isExactNumber() && constant.isExactNumber())
        || (column.isDatetime() && constant.isDatetime());
  }

  /** How many of the type's units the value is. It may fall between two. */
  static BigDecimal inUnitsOf(Object value, DataType type) {
    return Values.toNumber(value, type).movePointRight(type.scale());
  }

  @Override
  public int select(Batch batch, int[] rows) {
    if (batch.size() == 0) {
      return 0;
    }
    Vector values = operand.evaluate(batch);
    if (!(values instanceof LongVector longs)) {
      return Selections.trueRows(
          Comparisons.test(values, Evaluators.outcomes(operator), bound.evaluate(batch)), rows);
    }
    if (!resolved) {
      Object value = bound.evaluate(ConstantEvaluator.ONE_ROW).get(0);
      span = value == null ? null : spanAround(inUnitsOf(value, operand.type()));
      resolved = true;
    }
    return span == null
        ? 0
        : Selections.dropNulls(longs, rows, within(span, longs.values(), longs.size(), rows));
  }

  private static int within(Span span, long[] values, int size, int[] rows) {
    // Adding the least long to both sides makes a signed comparison act as an unsigned one.
    long origin = span.first + Long.MIN_VALUE;
    long limit = span.last - origin;
    int count = 0;
    for (int row = 0; row < size; row++) {
      rows[count] = row;
      count += values[row] - origin <= limit ? 1 : 0;
    }
    return count;
  }

  private @Nullable Span spanAround(BigDecimal units) {
    BigInteger floor = units.setScale(0, RoundingMode.FLOOR).toBigInteger();
    BigInteger ceiling = units.setScale(0, RoundingMode.CEILING).toBigInteger();
    return switch (operator) {
      case LESS -> between(LEAST, ceiling.subtract(BigInteger.ONE));
      case LESS_OR_EQUAL -> between(LEAST, floor);
      case GREATER -> between(floor.add(BigInteger.ONE), GREATEST);
      case GREATER_OR_EQUAL -> between(ceiling, GREATEST);
      case EQUAL, NOT_DISTINCT -> between(ceiling, floor);
      case NOT_EQUAL -> {
        Span equal = between(ceiling, floor);
        yield equal == null ? between(LEAST, GREATEST) : new Span(equal.last + 1, equal.first - 1);
      }
    };
  }

  private static @Nullable Span between(BigInteger first, BigInteger last) {
    BigInteger from = first.max(LEAST);
    BigInteger to = last.min(GREATEST);
    return from.compareTo(to) > 0 ? null : new Span(from.longValue(), to.longValue());
  }
}
