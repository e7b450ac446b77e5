package dev.coppice.planner.bind.clause;

import dev.coppice.planner.bind.scope.BoundRelation;
import dev.coppice.planner.bind.scope.NonScalarCall;
import dev.coppice.planner.decorrelate.Correlation;
import dev.coppice.planner.decorrelate.DependentJoin;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A {@link NonScalarCall} whose step is not yet in the plan. Meanwhile a variable stands for its
 * value.
 *
 * @param subquery for a {@link NonScalarCall.Subquery}
 * @param needsGuard whether it is a subquery that can fail for a row that does not reach it
 */
public record DeferredCall(
    NonScalarCall nonScalar,
    List<Expression> operands,
    @Nullable BoundRelation subquery,
    SqlParserPos position,
    boolean needsGuard) {
  public DeferredCall(
      NonScalarCall nonScalar,
      List<Expression> operands,
      @Nullable BoundRelation subquery,
      SqlParserPos position) {
    this(nonScalar, operands, subquery, position, canFail(nonScalar, operands, subquery));
  }

  private static boolean canFail(
      NonScalarCall nonScalar, List<Expression> operands, @Nullable BoundRelation subquery) {
    if (subquery == null) {
      return false;
    } else if (nonScalar instanceof NonScalarCall.Scalar) {
      // One that reads no outer column becomes a constant, which fails only where it is read.
      return DependentJoin.canFailAsValue(subquery.plan())
          && !Correlation.freeIn(subquery.plan()).isEmpty();
    }
    return FailureAnalysis.canFail(subquery.plan())
        || operands.stream().anyMatch(FailureAnalysis::canFail);
  }
}
