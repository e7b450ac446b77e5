package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.storage.core.type.Values;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A plain plan on one line. A projection lists what it computes; a column is its name and its
 * variable's number.
 */
final class PlanText {
  private PlanText() {}

  static String of(Plan plan) {
    String inputs = plan.inputs().isEmpty() ? "" : "(" + join(plan.inputs(), PlanText::of) + ")";
    return step(plan) + inputs;
  }

  private static String step(Plan plan) {
    if (plan instanceof Scan scan) {
      return scan.table()
          + (scan.source().partition() == null ? "" : ":" + scan.source().partition().name());
    } else if (plan instanceof Filter filter) {
      return "Filter[" + of(filter.condition()) + "]";
    } else if (plan instanceof Project project) {
      return "Project"
          + list(
              project.expressions().stream()
                  .filter(each -> !project.outputs().contains(each))
                  .toList());
    } else if (plan instanceof Join join) {
      return join.kind() + "[" + of(join.residual()) + "]";
    } else if (plan instanceof Aggregate aggregate) {
      return "Group" + list(aggregate.keys()) + "[" + join(aggregate.calls(), PlanText::call) + "]";
    } else if (plan instanceof Sort sort) {
      return "Sort[" + join(sort.keys(), PlanText::key) + "]";
    } else if (plan instanceof Limit limit) {
      return "Limit"
          + list(
              Stream.concat(Stream.of(limit.offset()), Stream.ofNullable(limit.count())).toList());
    } else if (plan instanceof ValueRows values) {
      return "Values" + join(values.rows(), PlanText::list);
    } else if (plan instanceof Series series) {
      return "Series" + list(List.of(series.first(), series.last(), series.step()));
    }
    return plan instanceof SystemScan scan
        ? scan.name() + list(scan.arguments())
        : plan.getClass().getSimpleName();
  }

  private static String call(AggregateCall call) {
    return call.function()
        + (call.distinct() ? " DISTINCT" : "")
        + list(call.arguments())
        + (call.filter() == null ? "" : " IF " + of(call.filter()));
  }

  private static String key(Sort.Key key) {
    return of(key.column())
        + (key.descending() ? " DESC" : "")
        + (key.nullsFirst() ? " NULLS FIRST" : "");
  }

  static String of(Expression expression) {
    if (expression instanceof Variable variable) {
      return (variable.name().matches("[A-Z]+") ? variable.name() : "#") + variable.id();
    } else if (expression instanceof Literal literal) {
      return Values.toSql(literal.value());
    } else if (expression instanceof Parameter parameter) {
      return "?" + parameter.index();
    } else if (expression instanceof Comparison comparison) {
      return of(comparison.left())
          + " "
          + comparison.operator().symbol()
          + " "
          + of(comparison.right());
    } else if (expression instanceof Cast cast) {
      return of(cast.operand()) + "::" + (cast.column() == null ? cast.type() : cast.column());
    }
    String name = expression.getClass().getSimpleName();
    if (expression instanceof Call call) {
      name = call.function().sqlName();
    } else if (expression instanceof Logical logical) {
      name = logical.connective().name();
    }
    return name + "(" + join(expression.operands(), PlanText::of) + ")";
  }

  private static String list(List<? extends Expression> expressions) {
    return "[" + join(expressions, PlanText::of) + "]";
  }

  private static <T> String join(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", "));
  }
}
