package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A hash join, or a nested loop when it has no keys. The right input is the build side: it is read
 * whole before anything in the left input starts, so its keys can restrict any scan there.
 *
 * @param residual the rest of the condition, over both inputs
 * @param mark the column that a mark join adds
 * @param outputs those of the inputs' columns, and the mark, that are needed above
 * @param inequalities terms of the residual that restrict scans, as keys do
 */
public record Join(
    JoinKind kind,
    Plan left,
    Plan right,
    List<JoinKey> keys,
    Expression residual,
    @Nullable Variable mark,
    List<Variable> outputs,
    List<Inequality> inequalities)
    implements Plan {

  public Join withCondition(
      List<JoinKey> keys, Expression residual, List<Inequality> inequalities) {
    return new Join(kind, left, right, keys, residual, mark, outputs, inequalities);
  }

  public Join withResidual(Expression residual) {
    return withCondition(keys, residual, inequalities);
  }

  public Join withOutputs(List<Variable> outputs) {
    return new Join(kind, left, right, keys, residual, mark, outputs, inequalities);
  }

  /** The ids of the runtime filters that its build side gives. */
  public Set<Integer> runtimeFilters() {
    Set<Integer> ids = new HashSet<>();
    for (JoinKey key : keys) {
      Stream.ofNullable(key.runtimeFilter()).forEach(filter -> ids.add(filter.id()));
    }
    inequalities.forEach(each -> Stream.ofNullable(each.runtimeFilter()).forEach(ids::add));
    return ids;
  }

  @Override
  public List<Plan> inputs() {
    return List.of(left, right);
  }

  @Override
  public Join withInputs(List<Plan> inputs) {
    return new Join(
        kind, inputs.get(0), inputs.get(1), keys, residual, mark, outputs, inequalities);
  }

  @Override
  public List<Expression> expressions() {
    List<Expression> all = new ArrayList<>(List.of(residual));
    keys.forEach(key -> Collections.addAll(all, key.left(), key.right()));
    return all;
  }

  @Override
  public Join mapExpressions(UnaryOperator<Expression> rewrite) {
    if (keys.isEmpty() && inequalities.isEmpty()) {
      return withResidual(rewrite.apply(residual));
    }
    return withCondition(
        keys.stream().map(key -> key.map(rewrite)).toList(),
        rewrite.apply(residual),
        inequalities.stream().map(bound -> bound.map(rewrite)).toList());
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitJoin(this);
  }
}
