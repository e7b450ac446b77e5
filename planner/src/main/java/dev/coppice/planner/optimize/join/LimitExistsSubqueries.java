package dev.coppice.planner.optimize.join;

import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.List;
import java.util.Set;

/** Stops an EXISTS that does not depend on the outer row at the first row that it finds. */
public final class LimitExistsSubqueries {
  private static final Set<JoinKind> TESTS =
      Set.of(JoinKind.LEFT_SEMI, JoinKind.LEFT_ANTI, JoinKind.MARK_EXISTS);

  private LimitExistsSubqueries() {}

  public static Plan apply(Plan root) {
    Plan plan = Plans.mapInputs(root, LimitExistsSubqueries::apply);
    if (plan instanceof Join join
        && TESTS.contains(join.kind())
        && join.keys().isEmpty()
        && Plans.covers(join.left(), join.residual())) {
      Plan firstRow = new Limit(join.right(), Literal.bigint(0), Literal.bigint(1));
      return join.withInputs(List.of(join.left(), firstRow));
    }
    return plan;
  }
}
