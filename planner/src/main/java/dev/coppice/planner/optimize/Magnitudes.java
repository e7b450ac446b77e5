package dev.coppice.planner.optimize;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.type.DataType;

/** Bounds exact arithmetic by its columns' types, to tell what can never overflow. */
final class Magnitudes {
  private Magnitudes() {}

  /**
   * Whether no row can make the expression fail, so that it may meet rows that a join would drop.
   */
  static boolean neverFails(Expression expression) {
    if (expression instanceof Call) {
      return Double.isFinite(of(expression));
    }
    return expression instanceof Variable
        || expression instanceof Literal
        || (!(expression instanceof Cast
                || expression instanceof SharedValue
                || expression instanceof Case)
            && expression.operands().stream().allMatch(Magnitudes::neverFails))
        || (expression instanceof Case && Double.isFinite(of(expression)));
  }

  /** A bound of the absolute value; infinite unless it is an exact number that never fails. */
  static double of(Expression expression) {
    if (expression instanceof Literal literal) {
      return literal.value() instanceof Number number && literal.type().isExactNumber()
          ? Math.abs(number.doubleValue())
          : literal.value() == null ? 0 : Double.POSITIVE_INFINITY;
    } else if (!expression.type().isExactNumber()) {
      return Double.POSITIVE_INFINITY;
    } else if (expression instanceof Variable || expression instanceof Parameter) {
      return limitOf(expression.type());
    }
    double bound = Double.POSITIVE_INFINITY;
    if (expression instanceof Call call && call.operands().size() == 2) {
      bound = ofOperator(call.function(), call.operands().get(0), call.operands().get(1));
    } else if (expression instanceof Case choice) {
      bound = of(choice.otherwise());
      for (Case.When branch : choice.branches()) {
        bound =
            neverFails(branch.condition())
                ? Math.max(bound, of(branch.result()))
                : Double.POSITIVE_INFINITY;
      }
    }
    // A type short of the greatest precision was made to hold every result.
    boolean holdsAll =
        expression.type().isDecimal() && expression.type().precision() < DataType.MAX_PRECISION;
    return holdsAll || bound < limitOf(expression.type()) / 2 ? bound : Double.POSITIVE_INFINITY;
  }

  private static double ofOperator(String operator, Expression left, Expression right) {
    double ofLeft = of(left);
    double ofRight = of(right);
    if (!Double.isFinite(ofLeft) || !Double.isFinite(ofRight)) {
      return Double.POSITIVE_INFINITY;
    }
    return switch (operator) {
      case "+", "-" -> ofLeft + ofRight;
      case "*" -> ofLeft * ofRight;
      case "/" ->
          right instanceof Literal && ofRight > 0 ? ofLeft / ofRight : Double.POSITIVE_INFINITY;
      default -> Double.POSITIVE_INFINITY;
    };
  }

  static double limitOf(DataType type) {
    return switch (type.kind()) {
      case SMALLINT -> 0x1p15;
      case INTEGER -> 0x1p31;
      case BIGINT -> 0x1p63;
      default -> Math.pow(10, type.precision() - type.scale());
    };
  }
}
