package dev.coppice.planner.plan.analysis;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.ProductChain;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.storage.core.type.DataType;

/** Bounds exact arithmetic by its columns' types, to tell what can never overflow. */
public final class Magnitudes {
  /** More rows than any group will have. */
  private static final double MOST_ROWS = 1e12;

  private Magnitudes() {}

  static boolean isArithmetic(Expression expression) {
    return expression instanceof Call call
        && ((call.operands().size() == 2 && call.function().is(FunctionTrait.FAILS_ON_OVERFLOW))
            || isPlainChain(call));
  }

  /** As single steps, a chain would lose sight of a divisor's divisor. */
  private static boolean isPlainChain(Call call) {
    return call.function() == StandardFunction.PRODUCT_CHAIN
        && call.operands().get(0) instanceof Literal operators
        && !String.valueOf(operators.value()).contains(":");
  }

  /** A bound of the absolute value; infinite unless it is an exact number that never fails. */
  public static double of(Expression expression) {
    if (expression instanceof Literal literal) {
      return literal.value() instanceof Number number && literal.type().isExactNumber()
          ? Math.abs(number.doubleValue())
          : literal.value() == null ? 0 : Double.POSITIVE_INFINITY;
    } else if (!expression.type().isExactNumber()) {
      return Double.POSITIVE_INFINITY;
    } else if (!isArithmetic(expression)) {
      return FailureAnalysis.canFail(expression)
          ? Double.POSITIVE_INFINITY
          : limitOf(expression.type());
    }
    Call call = (Call) expression;
    if (call.type().isFloating()) {
      return Double.POSITIVE_INFINITY;
    } else if (isPlainChain(call)) {
      return of(ProductChain.inSteps(call));
    }
    double bound = ofOperator(call.function(), call.operands().get(0), call.operands().get(1));
    // A type short of the greatest precision was made to hold every result.
    boolean holdsAll = call.type().isDecimal() && call.type().precision() < DataType.MAX_PRECISION;
    return holdsAll || bound < limitOf(call.type()) / 2 ? bound : Double.POSITIVE_INFINITY;
  }

  private static double ofOperator(ResolvedFunction operator, Expression left, Expression right) {
    double ofLeft = of(left);
    double ofRight = of(right);
    if (!Double.isFinite(ofLeft) || !Double.isFinite(ofRight)) {
      return Double.POSITIVE_INFINITY;
    }
    return switch ((StandardFunction) operator) {
      case PLUS, MINUS -> ofLeft + ofRight;
      case MULTIPLY -> ofLeft * ofRight;
      default ->
          right instanceof Literal && ofRight > 0 ? ofLeft / ofRight : Double.POSITIVE_INFINITY;
    };
  }

  /** Whether the result of a SUM or an AVG over these rows always fits its type. */
  static boolean hasRoom(AggregateCall call, Plan input) {
    Variable argument = call.arguments().get(0);
    if (!argument.type().isExactNumber()) {
      return false;
    }
    double bound = ofColumn(argument, input);
    double digits = Math.pow(10, DataType.MAX_PRECISION - argument.type().scale());
    // The sum of INTEGER is a BIGINT, which 2^32 rows can fill.
    double result = call.function() == StandardFunction.SUM ? bound * MOST_ROWS : bound;
    return bound * MOST_ROWS <= digits && result <= limitOf(call.output().type());
  }

  /** A sum has the widest type, but is no larger than its terms allow. */
  private static double ofColumn(Variable column, Plan step) {
    double limit = limitOf(column.type());
    for (Plan input : step.inputs()) {
      if (input.outputs().contains(column)) {
        return ofColumn(column, input);
      }
    }
    if (step instanceof Project project) {
      Expression value = project.expressions().get(project.outputs().indexOf(column));
      return Math.min(
          limit,
          value instanceof Variable source && project.input().outputs().contains(source)
              ? ofColumn(source, project.input())
              : of(value));
    } else if (step instanceof Aggregate group) {
      for (AggregateCall call : group.calls()) {
        if (call.output().equals(column) && call.function() == StandardFunction.SUM) {
          return Math.min(limit, MOST_ROWS * ofColumn(call.arguments().get(0), group.input()));
        }
      }
    }
    return limit;
  }

  static double limitOf(DataType type) {
    return type.isInteger()
        ? -(double) type.kind().least()
        : Math.pow(10, type.precision() - type.scale());
  }
}
