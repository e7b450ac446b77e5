package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.ProjectionBuilder;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A subquery whose correlated conditions have moved to its top, where they can be those of a join.
 * An equality passes a grouping or a window by becoming one more of its keys.
 *
 * <pre>
 * Group[s](Filter[k = outer.k](T))    becomes    Group[s, k](T)  where  k = outer.k
 * </pre>
 *
 * @param plan reads no outer variable
 */
record PulledUpPredicates(Plan plan, List<Expression> conditions) {
  /** Nothing, if a correlated node stands in the way. */
  static Optional<PulledUpPredicates> of(Plan node, Correlation outer, Variables variables) {
    if (!outer.isReadBy(node)) {
      return Optional.of(new PulledUpPredicates(node, List.of()));
    } else if (node instanceof Join join) {
      return ofJoin(join, outer, variables);
    } else if (node.inputs().size() != 1
        || (outer.isReadDirectlyBy(node) && !(node instanceof Filter))) {
      return Optional.empty();
    }
    return of(node.inputs().get(0), outer, variables)
        .flatMap(below -> below.through(node, outer, variables));
  }

  private Optional<PulledUpPredicates> through(Plan node, Correlation outer, Variables variables) {
    if (node instanceof Filter filter) {
      return Optional.of(filtered(filter.condition(), outer));
    } else if (FailureAnalysis.failsByItself(node)) {
      // It would meet the rows that no outer row asks about.
      return Optional.empty();
    } else if (node instanceof Project project) {
      return Optional.of(new PulledUpPredicates(Correlation.extending(project, plan), conditions));
    } else if (node instanceof Aggregate group && !group.keys().isEmpty()) {
      return groupedBy(group, outer, variables);
    } else if (node instanceof Window window) {
      return keyed(
          window.partitionBy(),
          (input, keys) -> new Window(input, keys, window.order(), window.calls()),
          outer,
          variables);
    }
    return Optional.empty();
  }

  /** These rows grouped. An outer row that has none of them gets no group. */
  Optional<PulledUpPredicates> groupedBy(Aggregate group, Correlation outer, Variables variables) {
    return keyed(group.keys(), group::withKeys, outer, variables);
  }

  private PulledUpPredicates filtered(Expression condition, Correlation outer) {
    List<Expression> local = new ArrayList<>();
    List<Expression> lifted = new ArrayList<>(conditions);
    List<Expression> failing = new ArrayList<>();
    for (Expression term : Logical.conjuncts(condition)) {
      (FailureAnalysis.canFail(term) ? failing : outer.isReadBy(term) ? lifted : local).add(term);
    }
    // What can fail comes after the terms that tie a row to an outer one.
    lifted.addAll(failing);
    return new PulledUpPredicates(Plans.filter(plan, local), lifted);
  }

  private static Optional<PulledUpPredicates> ofJoin(
      Join join, Correlation outer, Variables variables) {
    boolean inner = join.kind() == JoinKind.INNER;
    if (!inner
        && (join.kind().padsLeft()
            || outer.isReadBy(join.right())
            || outer.isReadBy(join.residual())
            || FailureAnalysis.canFail(join.residual()))) {
      return Optional.empty();
    }
    Optional<PulledUpPredicates> left = of(join.left(), outer, variables);
    Optional<PulledUpPredicates> right = of(join.right(), outer, variables);
    if (left.isEmpty() || right.isEmpty()) {
      return Optional.empty();
    }
    Expression kept = inner ? Literal.TRUE : join.residual();
    PulledUpPredicates joined =
        new PulledUpPredicates(
            Plans.join(join.kind(), left.get().plan, right.get().plan, kept, join.mark()),
            Plans.concat(left.get().conditions, right.get().conditions));
    return Optional.of(inner ? joined.filtered(join.residual(), outer) : joined);
  }

  private Optional<PulledUpPredicates> keyed(
      List<Variable> ownKeys,
      BiFunction<Plan, List<Variable>, Plan> node,
      Correlation outer,
      Variables variables) {
    ProjectionBuilder columns = new ProjectionBuilder(plan, variables);
    Set<Variable> keys = new LinkedHashSet<>(ownKeys);
    List<Expression> lifted = new ArrayList<>();
    for (Expression condition : conditions) {
      if (condition.variables().stream()
          .allMatch(each -> outer.isOuter(each) || ownKeys.contains(each))) {
        lifted.add(condition);
        continue;
      }
      Comparison equality = equalityOf(condition, outer);
      if (equality == null || FailureAnalysis.canFail(equality.left())) {
        return Optional.empty();
      }
      Variable key = columns.of(equality.left(), "KEY");
      keys.add(key);
      lifted.add(new Comparison(equality.operator(), key, equality.right()));
    }
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new PulledUpPredicates(node.apply(columns.plan(), List.copyOf(keys)), lifted));
  }

  /** The condition as {@code inner = outer}, if at most one inner value can satisfy it. */
  private static @Nullable Comparison equalityOf(Expression condition, Correlation outer) {
    if (!(condition instanceof Comparison given)
        || (given.operator() != Comparison.Operator.EQUAL
            && given.operator() != Comparison.Operator.NOT_DISTINCT)) {
      return null;
    }
    Comparison equality = outer.isReadBy(given.left()) ? given.mirrored() : given;
    // Many large BIGINTs equal one DOUBLE.
    boolean rounds =
        equality.left().type().isExactNumber() && equality.right().type().kind() == TypeKind.DOUBLE;
    boolean isApart =
        !outer.isReadBy(equality.left())
            && equality.right().variables().stream().allMatch(outer::isOuter);
    return isApart && !rounds ? equality : null;
  }
}
