package dev.coppice.planner.expression;

import org.jspecify.annotations.Nullable;

/**
 * An operation whose meaning depends on the kind of expression. It has no fallback, so a new kind
 * does not compile until every operation handles it.
 */
public interface ExpressionVisitor<R extends @Nullable Object> {
  R visitVariable(Variable variable);

  R visitLiteral(Literal literal);

  R visitParameter(Parameter parameter);

  R visitSharedValue(SharedValue value);

  R visitCall(Call call);

  R visitCast(Cast cast);

  R visitComparison(Comparison comparison);

  R visitInList(InList list);

  R visitIsNull(IsNull test);

  R visitNot(Not not);

  R visitLogical(Logical logical);

  R visitCase(Case choice);

  R visitLet(Let let);

  R visitLetValue(Let.Value value);

  R visitLenient(Lenient lenient);

  R visitRecheck(Recheck recheck);

  /** A visitor that treats today's leaves alike, but for those whose methods it overrides. */
  interface LeavesAlike<R extends @Nullable Object> extends ExpressionVisitor<R> {
    R visitLeaf(Expression.Leaf leaf);

    @Override
    default R visitVariable(Variable variable) {
      return visitLeaf(variable);
    }

    @Override
    default R visitLiteral(Literal literal) {
      return visitLeaf(literal);
    }

    @Override
    default R visitParameter(Parameter parameter) {
      return visitLeaf(parameter);
    }

    @Override
    default R visitSharedValue(SharedValue value) {
      return visitLeaf(value);
    }

    @Override
    default R visitLetValue(Let.Value value) {
      return visitLeaf(value);
    }
  }
}
