package dev.coppice.engine.expression;

import dev.coppice.engine.kernel.Comparisons;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares numbers or dates with a constant. Longs are tested against a set, as a scan's are. */
final class RangeSelector implements Selector {
  private final Evaluator operand;
  private final Operator operator;
  private final ConstantEvaluator bound;
  private @Nullable LongSet passing;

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
    if (passing == null) {
      Object value = bound.evaluate(ConstantEvaluator.ONE_ROW).get(0);
      List<Range> ranges = value == null ? List.of() : rangesAround(value);
      passing = RangeSet.of(operand.type(), ranges).atScale(operand.type().scale());
    }
    int count = passing.keep(longs.values(), Selections.all(batch, rows), rows);
    return Selections.dropNulls(longs, rows, count);
  }

  private List<Range> rangesAround(Object value) {
    return switch (operator) {
      case LESS -> List.of(Range.lessThan(value));
      case LESS_OR_EQUAL -> List.of(Range.atMost(value));
      case GREATER -> List.of(Range.greaterThan(value));
      case GREATER_OR_EQUAL -> List.of(Range.atLeast(value));
      case EQUAL, NOT_DISTINCT -> List.of(Range.point(value));
      case NOT_EQUAL -> List.of(Range.lessThan(value), Range.greaterThan(value));
    };
  }
}
