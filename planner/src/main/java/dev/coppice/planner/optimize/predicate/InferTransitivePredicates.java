package dev.coppice.planner.optimize.predicate;

import static dev.coppice.planner.list.ShortLists.filterList;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Copies conditions across a join's equalities. From {@code f.k = d.k AND d.k BETWEEN 1 AND 5}
 * follows {@code f.k BETWEEN 1 AND 5}, which prunes f whichever side is built.
 */
public record InferTransitivePredicates(PushFilters pusher) {

  public Plan apply(Plan plan) {
    if (!(plan instanceof Join join)) {
      return Plans.mapInputs(plan, this::apply);
    }
    Set<Expression> ofLeft = knownOf(join.left());
    Set<Expression> ofRight = knownOf(join.right());
    // f LEFT JOIN d ON f.k = d.k AND d.k < 5 keeps every row of f.
    Plan left =
        join.kind().discardsUnmatchedLeft()
            ? with(join.left(), carried(join, ofRight), ofLeft)
            : join.left();
    Plan right =
        join.kind().discardsUnmatchedRight()
            ? with(join.right(), carried(join, ofLeft), ofRight)
            : join.right();
    return join.withInputs(List.of(apply(left), apply(right)));
  }

  private Plan with(Plan side, List<Expression> conditions, Set<Expression> known) {
    List<Expression> fresh = filterList(conditions, each -> !known.contains(each));
    return fresh.isEmpty() ? side : pusher.push(side, fresh);
  }

  /** Conditions on single columns that all of a plan's rows satisfy. */
  private static Set<Expression> knownOf(Plan plan) {
    Set<Expression> known = new LinkedHashSet<>();
    if (plan instanceof Join join) {
      Set<Expression> ofLeft = join.kind().padsLeft() ? Set.of() : knownOf(join.left());
      Set<Expression> ofRight = join.kind().padsRight() ? Set.of() : knownOf(join.right());
      known.addAll(ofLeft);
      known.addAll(ofRight);
      if (join.kind().discardsUnmatchedLeft() && join.kind().discardsUnmatchedRight()) {
        known.addAll(carried(join, known));
      }
    } else if (plan instanceof Plan.Unary unary) {
      known.addAll(knownOf(unary.input()));
    }
    if (plan instanceof Filter filter) {
      for (Expression term : Logical.conjuncts(filter.condition())) {
        if (isOnColumn(term)) {
          known.add(FailureAnalysis.lenient(term));
        }
      }
    }
    known.removeIf(condition -> !Plans.covers(plan, condition));
    return known;
  }

  /** The conditions again, each on the columns of the other side that the join equates with its. */
  private static List<Expression> carried(Join join, Set<Expression> conditions) {
    List<Expression> carried = new ArrayList<>();
    for (JoinKey key :
        conditions.isEmpty() ? List.<JoinKey>of() : ExtractJoinKeys.apply(join).keys()) {
      // A BIGINT that equals a DOUBLE may lie on the other side of a bound.
      if (key.left() instanceof Variable left
          && key.right() instanceof Variable right
          && RuntimeFilterRoute.comparesExactly(left.type(), right.type())) {
        for (Expression condition : conditions) {
          Expression copy = Expressions.substitute(condition, Map.of(left, right, right, left));
          if (!copy.equals(condition) && isOnColumn(copy)) {
            carried.add(copy);
          }
        }
      }
    }
    return carried;
  }

  private static boolean isOnColumn(Expression term) {
    return ColumnConditions.columnOf(Lenient.conditionOf(term)).isPresent();
  }
}
