package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A searched CASE. Each part is evaluated only for the rows that reach it. */
public record Case(List<When> branches, Expression otherwise, DataType type) implements Expression {
  /** One {@code WHEN condition THEN result}. */
  public record When(Expression condition, Expression result) {}

  /** A CASE of one branch. */
  public static Case of(
      Expression condition, Expression result, Expression otherwise, DataType type) {
    return new Case(List.of(new When(condition, result)), otherwise, type);
  }

  /** True where a filter would keep the row, and otherwise false. */
  public static Case truthOf(Expression condition) {
    return of(condition, Literal.TRUE, Literal.FALSE, DataType.BOOLEAN);
  }

  /** The result of each branch, and then the ELSE. */
  public List<Expression> results() {
    return Stream.concat(branches.stream().map(When::result), Stream.of(otherwise)).toList();
  }

  @Override
  public List<Expression> operands() {
    List<Expression> operands = new ArrayList<>();
    for (When branch : branches) {
      operands.add(branch.condition());
      operands.add(branch.result());
    }
    operands.add(otherwise);
    return operands;
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    List<When> replaced =
        IntStream.range(0, branches.size())
            .mapToObj(branch -> new When(operands.get(2 * branch), operands.get(2 * branch + 1)))
            .toList();
    return new Case(replaced, operands.get(operands.size() - 1), type);
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitCase(this);
  }
}
