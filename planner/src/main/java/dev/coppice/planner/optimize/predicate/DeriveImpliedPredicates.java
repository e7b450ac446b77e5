package dev.coppice.planner.optimize.predicate;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.prune.LikePrefix;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Adds the weaker conditions that a condition implies on one column or one table, because those can
 * go down to a scan where the whole cannot. The original stays.
 *
 * <pre>
 * (k = 3 AND shop = 1) OR (k = 15 AND shop = 2)    implies    k = 3 OR k = 15
 * name LIKE 'ab%z'                                 implies    name &gt;= 'ab' AND name &lt; 'ac'
 * </pre>
 */
public final class DeriveImpliedPredicates {
  private final List<Set<Variable>> tables;

  private DeriveImpliedPredicates(Plan root) {
    tables =
        root.flatten()
            .filter(step -> step instanceof RestrictedScan || step instanceof SharedScan)
            .map(scan -> Set.copyOf(scan.outputs()))
            .toList();
  }

  public static Plan apply(Plan root) {
    return new DeriveImpliedPredicates(root).rewrite(root);
  }

  /** The same for one condition on the rows of a plan. */
  public static Expression withImplied(Expression condition, Plan rows) {
    return new DeriveImpliedPredicates(rows).withImplied(condition);
  }

  private Plan rewrite(Plan step) {
    Plan plan = Plans.mapInputs(step, this::rewrite);

    // An implied term can turn unknown into false, and the mark of IN tells the two apart.
    return plan instanceof Filter || (plan instanceof Join join && join.kind() != JoinKind.MARK_IN)
        ? plan.mapExpressions(this::withImplied)
        : plan;
  }

  private Expression withImplied(Expression condition) {
    List<Expression> terms = new ArrayList<>();
    for (Expression conjunct : Logical.conjuncts(condition)) {
      Expression tested = Lenient.conditionOf(conjunct);
      boolean impliesMore = tested instanceof Logical || LikePrefix.of(tested).isPresent();
      if (impliesMore
          && !(conjunct instanceof Recheck)
          && ColumnConditions.columnOf(tested).isEmpty()) {
        // What is implied has lost some of its guards.
        impliedBy(tested).forEach(implied -> terms.add(FailureAnalysis.lenient(implied)));
      }
      terms.add(conjunct);
    }
    return Logical.and(Plans.distinct(terms));
  }

  private List<Expression> impliedBy(Expression conjunct) {
    Set<Variable> columns = conjunct.variables();
    List<Expression> implied = new ArrayList<>();
    for (Variable column : columns) {
      YieldPoint.pass();
      implied.add(weaken(conjunct, term -> onColumn(term, column)));
    }
    for (Set<Variable> table : tables) {
      if (!Collections.disjoint(table, columns) && !table.containsAll(columns)) {
        implied.add(
            weaken(conjunct, term -> table.containsAll(term.variables()) ? term : Literal.TRUE));
      }
    }
    return implied;
  }

  /** Replaces each term under the ANDs and ORs by one that it implies. */
  private static Expression weaken(Expression condition, UnaryOperator<Expression> implied) {
    return condition instanceof Logical logical
        ? SimplifyLogic.apply(logical.mapOperands(term -> weaken(term, implied)))
        : implied.apply(condition);
  }

  private static Expression onColumn(Expression term, Variable column) {
    if (term.isConstant() || ColumnConditions.columnOf(term).filter(column::equals).isPresent()) {
      return term;
    }
    return LikePrefix.of(term)
        .filter(prefix -> prefix.column().equals(column) && !prefix.text().isEmpty())
        .map(prefix -> Logical.and(prefix.impliedComparisons()))
        .orElse(Literal.TRUE);
  }
}
