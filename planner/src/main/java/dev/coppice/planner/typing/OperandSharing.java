package dev.coppice.planner.typing;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Let;
import java.util.function.UnaryOperator;

/** Lets an expression use an operand more than once, without copying a large one. */
final class OperandSharing {
  /** A smaller operand is copied, which keeps it in sight of pruning and of join keys. */
  private static final int MAX_COPIED_NODES = 64;

  private OperandSharing() {}

  static Expression of(Expression operand, UnaryOperator<Expression> body) {
    return isLarge(operand)
        ? new Let(operand, body.apply(new Let.Value(operand.type())))
        : body.apply(operand);
  }

  static boolean isLarge(Expression operand) {
    return sizeOf(operand, MAX_COPIED_NODES) > MAX_COPIED_NODES;
  }

  /** The number of nodes, or some number above the given one if it is greater. */
  static int sizeOf(Expression expression, int most) {
    int size = 1;
    for (Expression operand : expression.operands()) {
      if (size > most) {
        break;
      }
      size += sizeOf(operand, most - size);
    }
    return size;
  }
}
