package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.Failures;
import dev.coppice.planner.tree.Special;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Special} whose step is not yet in the plan. Meanwhile a variable stands for its value.
 *
 * @param subquery for a {@link Special.Subquery}
 * @param needsGuard whether it is a subquery that can fail for a row that does not reach it
 */
record Deferred(
    Special special,
    List<Expression> operands,
    @Nullable Relation subquery,
    SqlParserPos position,
    boolean needsGuard) {
  Deferred(
      Special special,
      List<Expression> operands,
      @Nullable Relation subquery,
      SqlParserPos position) {
    this(special, operands, subquery, position, canFail(special, operands, subquery));
  }

  private static boolean canFail(
      Special special, List<Expression> operands, @Nullable Relation subquery) {
    if (subquery == null) {
      return false;
    } else if (special instanceof Special.Scalar) {
      // One that reads no outer column becomes a constant, which fails only where it is read.
      return DependentJoin.canFailAsValue(subquery.plan())
          && !Correlation.freeIn(subquery.plan()).isEmpty();
    }
    return Failures.canFail(subquery.plan()) || operands.stream().anyMatch(Failures::canFail);
  }
}
