package dev.coppice.planner.optimize.cte;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a join to a subquery of exactly one row into constants of the run. {@code k = (SELECT
 * MAX(...))} then restricts a scan as a bind would, whatever the operator. {@link HoistCtes} must
 * follow, since a value may be read above the step that computes it.
 */
public final class PrecomputeScalarSubqueries {
  /** The columns that are constants, as far up as the walk has come. */
  private final Map<Variable, Expression> constants = new HashMap<>();

  private int lastId;

  private PrecomputeScalarSubqueries(Plan root) {
    lastId = root.flatten().flatMapToInt(Plans::sharedIdOf).max().orElse(0);
  }

  public static Plan apply(Plan root) {
    return new PrecomputeScalarSubqueries(root).rewrite(root);
  }

  private Plan rewrite(Plan step) {
    Plan plan = withConstantsInlined(Plans.mapInputs(step, this::rewrite));
    if (!(plan instanceof Join join)) {
      return plan;
    }
    boolean inner = join.kind() == JoinKind.INNER;
    boolean alwaysMatches = join.kind() == JoinKind.LEFT && join.residual().equals(Literal.TRUE);
    if ((inner || alwaysMatches) && hasOneRow(join.right())) {
      return precompute(join.right(), join.left(), join.residual());
    }
    // An outer join can turn a constant into NULL.
    if (join.kind().padsLeft()) {
      join.left().outputs().forEach(constants::remove);
    }
    if (join.kind().padsRight()) {
      join.right().outputs().forEach(constants::remove);
    }
    return inner && hasOneRow(join.left())
        ? precompute(join.left(), join.right(), join.residual())
        : join;
  }

  /** A value is read where it is used, so that the CASE around it can keep it from failing. */
  private Plan withConstantsInlined(Plan plan) {
    return constants.isEmpty()
        ? plan
        : plan.mapExpressions(each -> Expressions.substitute(each, constants));
  }

  private static boolean hasOneRow(Plan plan) {
    if (plan instanceof With with) {
      return hasOneRow(with.body());
    }
    return plan instanceof Project project
        ? hasOneRow(project.input())
        : plan instanceof Aggregate aggregate && aggregate.keys().isEmpty();
  }

  private Plan precompute(Plan scalar, Plan rows, Expression condition) {
    int id = ++lastId;
    List<Variable> columns = scalar.outputs();
    List<Expression> values = new ArrayList<>();
    boolean canFail = FailureAnalysis.canFail(scalar);
    for (int at = 0; at < columns.size(); at++) {

      SharedValue value = new SharedValue(id, at, columns.get(at).type(), canFail);
      values.add(value);
      constants.put(columns.get(at), value);
    }
    Plan body = Plans.filter(Plans.extend(rows, columns, values), Logical.conjuncts(condition));
    String name = "SUBQUERY_" + id;
    if (scalar instanceof Aggregate only
        && !only.calls().isEmpty()
        && only.calls().stream()
            .allMatch(call -> call.function() == StandardFunction.SINGLE_VALUE)) {
      // A shared value checks for a second row itself, and only if some row needs the value.
      Plan twoRows = new Limit(only.input(), Literal.of(0L), Literal.of(2L));
      List<Variable> arguments =
          only.calls().stream().map(call -> call.arguments().get(0)).toList();
      return new With(id, name, twoRows, arguments, body);
    }
    return new With(id, name, scalar, columns, body);
  }
}
