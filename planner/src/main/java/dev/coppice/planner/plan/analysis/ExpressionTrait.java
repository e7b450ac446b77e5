package dev.coppice.planner.plan.analysis;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.ExpressionVisitor;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.function.FunctionTrait;
import java.util.EnumSet;
import java.util.Set;

/** A yes-or-no property of one expression node, whatever its operands are. */
public enum ExpressionTrait {
  /** It is NULL if any operand is. */
  STRICT,
  /** It is not NULL unless an operand is. */
  KEEPS_NOT_NULL,
  NEVER_NULL,
  /** Only its first operand is sure to be evaluated for every row. */
  SHORT_CIRCUITS;

  private static final Traits TRAITS = new Traits();

  public boolean holdsFor(Expression node) {
    return node.accept(TRAITS).contains(this);
  }

  private static final class Traits implements ExpressionVisitor.LeavesAlike<Set<ExpressionTrait>> {
    @Override
    public Set<ExpressionTrait> visitLeaf(Expression.Leaf leaf) {
      return Set.of();
    }

    @Override
    public Set<ExpressionTrait> visitCall(Call call) {
      Set<ExpressionTrait> traits = EnumSet.noneOf(ExpressionTrait.class);
      if (call.function().is(FunctionTrait.STRICT)) {
        traits.add(STRICT);
      }
      if (call.function().is(FunctionTrait.KEEPS_NOT_NULL)) {
        traits.add(KEEPS_NOT_NULL);
      }
      return traits;
    }

    @Override
    public Set<ExpressionTrait> visitCast(Cast cast) {
      return Set.of(STRICT, KEEPS_NOT_NULL);
    }

    @Override
    public Set<ExpressionTrait> visitComparison(Comparison comparison) {
      return comparison.operator() == Comparison.Operator.NOT_DISTINCT
          ? Set.of(NEVER_NULL)
          : Set.of(STRICT, KEEPS_NOT_NULL);
    }

    @Override
    public Set<ExpressionTrait> visitInList(InList list) {
      return Set.of(KEEPS_NOT_NULL, SHORT_CIRCUITS);
    }

    @Override
    public Set<ExpressionTrait> visitIsNull(IsNull test) {
      return Set.of(NEVER_NULL);
    }

    @Override
    public Set<ExpressionTrait> visitNot(Not not) {
      return Set.of(STRICT, KEEPS_NOT_NULL);
    }

    @Override
    public Set<ExpressionTrait> visitLogical(Logical logical) {
      return Set.of(KEEPS_NOT_NULL, SHORT_CIRCUITS);
    }

    @Override
    public Set<ExpressionTrait> visitCase(Case choice) {
      return Set.of(SHORT_CIRCUITS);
    }

    @Override
    public Set<ExpressionTrait> visitLet(Let let) {
      return Set.of(SHORT_CIRCUITS);
    }

    @Override
    public Set<ExpressionTrait> visitLenient(Lenient lenient) {
      return Set.of();
    }

    @Override
    public Set<ExpressionTrait> visitRecheck(Recheck recheck) {
      return Set.of();
    }
  }
}
