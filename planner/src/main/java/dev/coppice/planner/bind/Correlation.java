package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.typing.Form;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The variables of an outer query, as seen from the steps of a subquery. */
final class Correlation {
  private final Set<Variable> outer;
  private final IdentityHashMap<Plan, Boolean> correlated = new IdentityHashMap<>();

  Correlation(Plan outerQuery) {
    outer = new HashSet<>(outerQuery.outputs());
  }

  boolean isOuter(Variable variable) {
    return outer.contains(variable);
  }

  boolean reaches(Expression expression) {
    return expression.variables().stream().anyMatch(outer::contains);
  }

  /** Whether this step, or one below it, reads an outer variable. */
  boolean reaches(Plan step) {
    Boolean known = correlated.get(step);
    if (known == null) {
      known = step.inputs().stream().anyMatch(this::reaches) || reachesOwn(step);
      correlated.put(step, known);
    }
    return known;
  }

  boolean reachesOwn(Plan step) {
    return Renaming.mentionsOf(step).stream().anyMatch(outer::contains);
  }

  List<Variable> usedIn(Plan subquery) {
    return subquery
        .flatten()
        .flatMap(step -> Renaming.mentionsOf(step).stream())
        .filter(outer::contains)
        .distinct()
        .toList();
  }

  /**
   * The subquery with windows for its limits and its ROWNUMs, which count the rows of each outer
   * row apart. Its sorts then have nothing left to do.
   */
  Plan withoutOrder(Plan step, Context context) {
    if (!reaches(step)) {
      return step;
    }
    List<Plan> inputs = step.inputs().stream().map(each -> withoutOrder(each, context)).toList();
    if (step instanceof Sort) {
      return inputs.get(0);
    } else if (step instanceof Generate generate && generate.source() == Generate.Source.ROWNUM) {
      return Steps.number(inputs.get(0), generate.output(), "ROW_NUMBER", List.of(), orderOf(step));
    } else if (step instanceof Limit limit) {
      Variable number = context.counter("ROW_NUMBER");
      Plan numbered = Steps.number(inputs.get(0), number, "ROW_NUMBER", List.of(), orderOf(step));
      return Steps.filter(numbered, within(limit, number, context));
    }
    return step instanceof Join join
        ? Steps.join(join.kind(), inputs.get(0), inputs.get(1), join.residual(), join.mark())
        : step instanceof Project project
            ? extending(project, inputs.get(0))
            : step.withInputs(inputs);
  }

  /** A projection that lets the columns through that its input has gained. */
  static Project extending(Project project, Plan input) {
    Set<Variable> known = new HashSet<>(project.input().outputs());
    List<Variable> gained = input.outputs().stream().filter(each -> !known.contains(each)).toList();
    return new Project(
        input,
        Steps.concat(project.outputs(), gained),
        Steps.concat(project.expressions(), gained));
  }

  private static List<Expression> within(Limit limit, Variable number, Context context) {
    List<Expression> terms = new ArrayList<>();
    Expression place = number;
    if (!limit.offset().equals(RowLimits.NO_OFFSET)) {
      Expression skipped =
          Form.Syntax.COALESCE.apply(context.typing(), List.of(limit.offset(), Literal.of(0L)));
      place = context.call("-", number, skipped);
      terms.add(new Comparison(Comparison.Operator.GREATER, number, skipped));
    }
    Expression count = limit.count();
    if (count != null) {
      Expression kept = new Comparison(Comparison.Operator.LESS_OR_EQUAL, place, count);
      terms.add(Logical.or(List.of(new IsNull(count), kept)));
    }
    return terms;
  }

  private static List<Sort.Key> orderOf(Plan step) {
    if (step instanceof Sort sort) {
      return sort.keys();
    }
    boolean keepsOrder =
        step instanceof Project
            || step instanceof Filter
            || step instanceof Limit
            || step instanceof Generate;
    return keepsOrder ? orderOf(step.inputs().get(0)) : List.of();
  }
}
