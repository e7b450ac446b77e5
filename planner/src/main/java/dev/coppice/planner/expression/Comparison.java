package dev.coppice.planner.expression;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares two values in the wider of their types. */
public record Comparison(Operator operator, Expression left, Expression right)
    implements Expression.Condition {
  /** The ways to compare. Only {@link #NOT_DISTINCT} is never NULL. */
  public enum Operator {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    NOT_DISTINCT("IS NOT DISTINCT FROM");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }

    /** The operator that means the same with its operands swapped. */
    public Operator mirrored() {
      return switch (this) {
        case LESS -> GREATER;
        case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
        case GREATER -> LESS;
        case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        case EQUAL, NOT_EQUAL, NOT_DISTINCT -> this;
      };
    }

    /** The operator that means NOT this one, if there is one. */
    public Optional<Operator> negated() {
      return switch (this) {
        case EQUAL -> Optional.of(NOT_EQUAL);
        case NOT_EQUAL -> Optional.of(EQUAL);
        case LESS -> Optional.of(GREATER_OR_EQUAL);
        case LESS_OR_EQUAL -> Optional.of(GREATER);
        case GREATER -> Optional.of(LESS_OR_EQUAL);
        case GREATER_OR_EQUAL -> Optional.of(LESS);
        case NOT_DISTINCT -> Optional.empty();
      };
    }
  }

  public static Comparison equal(Expression left, Expression right) {
    return new Comparison(Operator.EQUAL, left, right);
  }

  public Comparison mirrored() {
    return new Comparison(operator.mirrored(), /* left= */ right, /* right= */ left);
  }

  @Override
  public List<Expression> operands() {
    return List.of(left, right);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Comparison(operator, operands.get(0), operands.get(1));
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitComparison(this);
  }
}
