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
}
