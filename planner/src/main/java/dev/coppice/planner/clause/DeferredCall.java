package dev.coppice.planner.clause;

import dev.coppice.planner.decorrelate.Correlation;
import dev.coppice.planner.decorrelate.DependentJoin;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.statement.SourcePosition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A {@link NonScalarCall} whose node is not yet in the plan. Meanwhile a variable stands for its
 * value.
 *
 * @param subquery for a {@link NonScalarCall.Subquery}
 * @param needsGuard whether it is a subquery that can fail for a row that does not reach it
 */
public record DeferredCall(
    NonScalarCall nonScalar,
    List<Expression> operands,
    @Nullable BoundRelation subquery,
    SourcePosition position,
    boolean needsGuard) {
  public DeferredCall(
      NonScalarCall nonScalar,
      List<Expression> operands,
      @Nullable BoundRelation subquery,
      SourcePosition position) {
    this(nonScalar, operands, subquery, position, canFail(nonScalar, operands, subquery));
  }

  NonScalarCall.Kind kind() {
    return nonScalar.kind();
  }

  /** The variables of the calls that pass a test, in some values or in their calls' operands. */
  static List<Variable> find(
      List<? extends Expression> values,
      Map<Variable, DeferredCall> deferred,
      Predicate<DeferredCall> test) {
    Set<Variable> found = new LinkedHashSet<>();
    for (Expression value : values) {
      for (Variable variable : value.variables()) {
        DeferredCall call = deferred.get(variable);
        if (call != null) {
          found.addAll(test.test(call) ? List.of(variable) : find(call.operands, deferred, test));
        }
      }
    }
    return List.copyOf(found);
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
