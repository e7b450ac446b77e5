package dev.coppice.planner.expression;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scalar expression whose names are resolved and whose types are checked.
 *
 * <p>Operands that must agree (of a comparison, an IN list, the branches of a CASE) need only
 * <em>mix</em>, in the sense of {@link DataType#commonWith}. The engine widens them, so no cast
 * hides a column from pruning, and nothing is narrowed.
 */
public sealed interface Expression
    permits Expression.Leaf, Expression.Condition, Call, Cast, Case, Let {
  DataType type();

  List<Expression> operands();

  /** The same expression over other operands, given in the order of {@link #operands}. */
  Expression withOperands(List<Expression> operands);

  <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor);

  /** The same expression with each direct operand rewritten. */
  default Expression mapOperands(UnaryOperator<Expression> rewrite) {
    return withOperands(mapList(operands(), rewrite));
  }

  /** This expression and all those inside it. */
  default Stream<Expression> flatten() {
    List<Expression> nodes = new ArrayList<>();
    addNodes(this, nodes);
    return nodes.stream();
  }

  private static void addNodes(Expression expression, List<Expression> nodes) {
    nodes.add(expression);
    for (Expression operand : operandsToWalk(expression)) {
      addNodes(operand, nodes);
    }
  }

  /** Whether this expression, or one inside it, passes a test. */
  default boolean contains(Predicate<Expression> test) {
    if (test.test(this)) {
      return true;
    }
    for (Expression operand : operands()) {
      if (operand.contains(test)) {
        return true;
      }
    }
    return false;
  }

  /** The variables that it reads, in order of first use. With none it is constant for one run. */
  default Set<Variable> variables() {
    Set<Variable> variables = new LinkedHashSet<>();
    addVariables(this, variables);
    return variables;
  }

  private static void addVariables(Expression expression, Set<Variable> variables) {
    if (expression instanceof Variable variable) {
      variables.add(variable);
      return;
    }
    for (Expression operand : operandsToWalk(expression)) {
      addVariables(operand, variables);
    }
  }

  /** Whether it reads no variable, and so has one value for a whole run. */
  default boolean isConstant() {
    return !contains(node -> node instanceof Variable);
  }

  /** A pass may walk a long list once for each of its items, and must then be able to stop. */
  private static List<Expression> operandsToWalk(Expression expression) {
    List<Expression> operands = expression.operands();
    if (operands.size() > 64) {
      YieldPoint.pass();
    }
    return operands;
  }

  /** Applies a rewrite to every node, operands first. What it leaves alone is not copied. */
  @SuppressWarnings("ReferenceEquality")
  default Expression rewrite(UnaryOperator<Expression> rewrite) {
    List<Expression> operands = operandsToWalk(this);
    Expression[] rewritten = null;
    for (int at = 0; at < operands.size(); at++) {
      Expression operand = operands.get(at).rewrite(rewrite);
      if (operand != operands.get(at)) {
        rewritten = rewritten == null ? operands.toArray(new Expression[0]) : rewritten;
        rewritten[at] = operand;
      }
    }
    return rewrite.apply(rewritten == null ? this : withOperands(List.of(rewritten)));
  }

  /** An expression with no operand. */
  sealed interface Leaf extends Expression
      permits Variable, Literal, Parameter, SharedValue, Let.Value {
    @Override
    default List<Expression> operands() {
      return List.of();
    }

    @Override
    default Expression withOperands(List<Expression> operands) {
      return this;
    }
  }

  /** An expression that is always a BOOLEAN. */
  sealed interface Condition extends Expression
      permits Comparison, InList, IsNull, Not, Logical, Lenient, Recheck {
    @Override
    default DataType type() {
      return DataType.BOOLEAN;
    }
  }
}
