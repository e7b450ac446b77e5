package dev.coppice.planner.optimize.predicate;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.analysis.ExpressionTrait;
import dev.coppice.planner.plan.analysis.PlanTrait;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Makes an outer join inner where something above discards the rows that it would fill with NULLs.
 * {@code f LEFT JOIN d ON ... WHERE d.tag = 'x'} can then be reordered, and d can prune f.
 */
public record SimplifyOuterJoins(FoldConstants folder) {

  public Plan apply(Plan root) {
    boolean hasOuterJoin =
        root.nodesOf(Join.class).stream()
            .anyMatch(join -> join.kind().padsLeft() || join.kind().padsRight());
    return hasOuterJoin ? simplify(root, Set.of()) : root;
  }

  /** Rewrites a plan whose rows matter only if they have a value in each required column. */
  private Plan simplify(Plan plan, Set<Variable> required) {
    if (plan instanceof Join join) {
      return simplifyJoin(join, required);
    } else if (plan instanceof Filter filter) {
      Set<Variable> all = union(required, requiredBy(filter.condition()));
      Logical.conjuncts(filter.condition()).stream()
          .filter(this::rejectsNull)
          .forEach(term -> all.addAll(term.variables()));
      return new Filter(simplify(filter.input(), all), filter.condition());
    }
    // A column of an aggregate's input that is still visible above is one of its keys.
    boolean passes = PlanTrait.PASSES_FILTERS.holdsFor(plan);
    Set<Variable> visible = new HashSet<>(passes ? plan.outputs() : List.of());
    visible.retainAll(required);
    return Plans.mapInputs(plan, input -> simplify(input, visible));
  }

  private Plan simplifyJoin(Join join, Set<Variable> required) {
    JoinKind kind = join.kind();
    if (kind.padsLeft() && !Collections.disjoint(required, join.left().outputs())) {
      kind = kind == JoinKind.FULL ? JoinKind.LEFT : JoinKind.INNER;
    }
    if (kind.padsRight() && !Collections.disjoint(required, join.right().outputs())) {
      kind = kind == JoinKind.FULL ? JoinKind.RIGHT : JoinKind.INNER;
    }
    Set<Variable> toMatch = union(required, requiredBy(join.residual()));
    return Plans.join(
        kind,
        simplify(join.left(), kind.discardsUnmatchedLeft() ? toMatch : required),
        simplify(join.right(), kind.discardsUnmatchedRight() ? toMatch : required),
        join.residual(),
        join.mark());
  }

  /**
   * Whether a term on one column, such as {@code COALESCE(n, 0) > 0}, turns out not true for NULL.
   */
  private boolean rejectsNull(Expression term) {
    UnaryOperator<Expression> toNull =
        node -> node instanceof Variable ? new Literal(null, node.type()) : node;
    return term.variables().size() == 1
        && folder.fold(term.rewrite(toNull)) instanceof Literal truth
        && !truth.equals(Literal.TRUE);
  }

  /** The columns in which a NULL keeps the condition from being true. */
  static Set<Variable> requiredBy(Expression condition) {
    if (condition instanceof Recheck recheck) {
      return requiredBy(recheck.condition());
    } else if (condition instanceof Logical logical) {
      Set<Variable> required = new HashSet<>(requiredBy(logical.operands().get(0)));
      for (Expression term : logical.operands().subList(1, logical.operands().size())) {
        if (logical.connective() == Logical.Connective.AND) {
          required.addAll(requiredBy(term));
        } else {
          required.retainAll(requiredBy(term));
        }
      }
      return required;
    }
    return condition instanceof Not not && not.operand() instanceof IsNull test
        ? nullifying(test.operand())
        : nullifying(condition);
  }

  /** The columns in which a NULL makes the expression NULL. */
  private static Set<Variable> nullifying(Expression expression) {
    if (expression instanceof Variable variable) {
      return Set.of(variable);
    } else if (expression instanceof InList list) {
      return nullifying(list.value());
    }
    return ExpressionTrait.STRICT.holdsFor(expression)
        ? expression.operands().stream()
            .map(SimplifyOuterJoins::nullifying)
            .reduce(Set.of(), SimplifyOuterJoins::union)
        : Set.of();
  }

  private static Set<Variable> union(Set<Variable> some, Set<Variable> more) {
    Set<Variable> all = new HashSet<>(some);
    all.addAll(more);
    return all;
  }
}
