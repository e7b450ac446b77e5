package dev.coppice.planner.expression;

import dev.coppice.storage.type.DataType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A scalar expression whose names are resolved and whose types are checked.
 *
 * <p>Operands that must agree (of a comparison, an IN list, the branches of a CASE) need only
 * <em>mix</em>, in the sense of {@link DataType#commonWith}. The engine widens them, so no cast
 * hides a column from pruning, and nothing is narrowed.
 */
public sealed interface Expression
    permits Variable,
        Literal,
        Parameter,
        Call,
        Cast,
        Comparison,
        InList,
        IsNull,
        Not,
        Logical,
        Case,
        SharedValue {
  DataType type();

  default List<Expression> operands() {
    return List.of();
  }

  /** The same expression over other operands, given in the order of {@link #operands}. */
  default Expression withOperands(List<Expression> operands) {
    return this;
  }

  /** This expression and all those inside it. */
  default Stream<Expression> flatten() {
    return Stream.concat(Stream.of(this), operands().stream().flatMap(Expression::flatten));
  }

  /** The variables that it reads, in order of first use. With none it is constant for one run. */
  default Set<Variable> variables() {
    Set<Variable> variables = new LinkedHashSet<>();
    flatten().filter(Variable.class::isInstance).forEach(each -> variables.add((Variable) each));
    return variables;
  }

  /** Whether it reads no variable, and so has one value for a whole run. */
  default boolean isConstant() {
    return !(this instanceof Variable) && operands().stream().allMatch(Expression::isConstant);
  }

  /** Applies a rewrite to every node, operands first. */
  default Expression rewrite(UnaryOperator<Expression> rewrite) {
    return rewrite.apply(
        withOperands(operands().stream().map(each -> each.rewrite(rewrite)).toList()));
  }
}
