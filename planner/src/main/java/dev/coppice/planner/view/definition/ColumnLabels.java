package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.storage.core.type.Values;
import java.util.List;
import java.util.stream.Collectors;

/** Short names for what a view stores, as plans and notes show them. */
public final class ColumnLabels {
  private ColumnLabels() {}

  public static String of(PartialAggregate measure) {
    return "%s(%s)"
        .formatted(
            nameOf(measure), measure.equals(PartialAggregate.ROWS) ? "*" : of(measure.argument()));
  }

  /** With the cast of its argument, which may be all that tells it from a stored one. */
  public static String inFull(PartialAggregate measure) {
    return measure.argument() instanceof Cast cast
        ? "%s(CAST(%s AS %s))".formatted(nameOf(measure), of(cast), cast.type())
        : of(measure);
  }

  private static ResolvedFunction nameOf(PartialAggregate measure) {
    return measure.isSum() ? StandardFunction.SUM : measure.function();
  }

  public static String of(Expression expression) {
    if (expression instanceof Variable column) {
      return column.name();
    } else if (expression instanceof Literal literal) {
      return Values.toSql(literal.value());
    } else if (expression instanceof Cast cast) {
      return of(cast.operand());
    } else if (expression instanceof Call call) {
      List<String> operands = call.operands().stream().map(ColumnLabels::of).toList();
      return !call.function().is(FunctionTrait.INFIX) || operands.size() != 2
          ? "%s(%s)".formatted(call.function(), String.join(",", operands))
          : "(" + String.join(call.function().sqlName(), operands) + ")";
    }
    return expression.variables().stream()
        .map(Variable::name)
        .collect(Collectors.joining(",", expression instanceof Case ? "CASE(" : "EXPR(", ")"));
  }
}
