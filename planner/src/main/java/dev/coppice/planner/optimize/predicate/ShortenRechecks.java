package dev.coppice.planner.optimize.predicate;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
import dev.coppice.planner.plan.build.Plans;
import java.util.HashSet;
import java.util.Set;

/**
 * Where only a constant can fail, as in {@code day > :since - 30}, rechecks just the constant. The
 * lenient copy is exact unless that fails, so the column need not travel up through the joins, and
 * the run drops the recheck once it has the value.
 */
public final class ShortenRechecks {
  private final Set<Variable> stored = new HashSet<>();

  private ShortenRechecks(Plan root) {
    root.nodesOf(RestrictedScan.class).forEach(scan -> stored.addAll(scan.outputs()));
  }

  public static Plan apply(Plan root) {
    return new ShortenRechecks(root).rewrite(root);
  }

  private Plan rewrite(Plan step) {
    Plan plan = Plans.mapInputs(step, this::rewrite);
    return plan instanceof Filter || plan instanceof Join
        ? plan.mapExpressions(this::shortened)
        : plan;
  }

  private Expression shortened(Expression condition) {
    return Logical.and(Plans.distinct(mapList(Logical.conjuncts(condition), this::shortenedTerm)));
  }

  /** The copy of a test on a computed column may also have let a failure of that column through. */
  private Expression shortenedTerm(Expression term) {
    return term instanceof Recheck recheck
            && recheck.condition() instanceof Comparison comparison
            && comparison.operator() != Comparison.Operator.NOT_DISTINCT
            && stored.contains(comparison.left())
            && comparison.right().isConstant()
        ? new Recheck(Not.isNull(comparison.right()))
        : term;
  }
}
