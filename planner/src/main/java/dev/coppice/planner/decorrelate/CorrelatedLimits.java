package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.analysis.PlanTrait;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Puts windows in place of the limits and the ROWNUMs of a correlated subquery, so that the rows of
 * each outer row can be counted apart. Its sorts then have nothing left to do.
 */
record CorrelatedLimits(Correlation outer, BindContext context) {
  private static final Literal NO_OFFSET = Literal.bigint(0);

  Plan asWindows(Plan subquery) {
    return outer.isReadBy(subquery) ? rewrite(subquery).plan() : subquery;
  }

  private OrderedPlan rewrite(Plan node) {
    if (!outer.isReadBy(node)) {
      return OrderedPlan.of(node, context);
    } else if (node instanceof Sort sort) {
      return new OrderedPlan(asWindows(sort.input()), sort.keys());
    } else if (!PlanTrait.KEEPS_ORDER.holdsFor(node)) {
      List<Plan> inputs = node.inputs().stream().map(this::asWindows).toList();
      return new OrderedPlan(
          node instanceof Join join
              ? Plans.join(join.kind(), inputs.get(0), inputs.get(1), join.residual(), join.mark())
              : node.withInputs(inputs),
          List.of());
    }
    OrderedPlan input = rewrite(node.inputs().get(0));
    return new OrderedPlan(over(input, node), input.keys());
  }

  private Plan over(OrderedPlan input, Plan node) {
    if (node instanceof Generate generate && generate.source() == Generate.Source.ROWNUM) {
      return Plans.number(
          input.plan(), generate.output(), AnalyticFunction.ROW_NUMBER, List.of(), input.keys());
    } else if (node instanceof Limit limit) {
      Variable number = context.counter(AnalyticFunction.ROW_NUMBER.sqlName());
      return Plans.filter(
          Plans.number(input.plan(), number, AnalyticFunction.ROW_NUMBER, List.of(), input.keys()),
          within(limit, number));
    }
    return node instanceof Project project
        ? Correlation.extending(project, input.plan())
        : node.withInputs(List.of(input.plan()));
  }

  private List<Expression> within(Limit limit, Variable number) {
    List<Expression> terms = new ArrayList<>();
    Expression count = limit.count();
    Expression place = number;
    if (!limit.offset().equals(NO_OFFSET)) {
      Expression skipped =
          SpecialForm.COALESCE.apply(context.typing(), List.of(limit.offset(), NO_OFFSET));
      place = context.call(StandardFunction.MINUS, number, skipped);
      terms.add(new Comparison(Comparison.Operator.GREATER, number, skipped));
    } else if (count instanceof Literal rows && Objects.equals(rows.value(), 1L)) {
      return List.of(Expressions.isFirst(number));
    }
    if (count != null) {
      Expression kept = new Comparison(Comparison.Operator.LESS_OR_EQUAL, place, count);
      terms.add(Logical.or(new IsNull(count), kept));
    }
    return terms;
  }
}
