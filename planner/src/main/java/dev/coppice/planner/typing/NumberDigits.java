package dev.coppice.planner.typing;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.ProductChain;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.List;
import java.util.Map;

/** Gives what would round at fixed places the digits of a NUMBER, where it meets one. */
public record NumberDigits(TypeChecker typing) {
  /** Gives a value the precision of a NUMBER, so that in n = 2 / 30 it rounds as n would. */
  static Expression withPrecisionOf(DataType type, Expression value) {
    if (!type.isFloating()) {
      return value;
    }
    return value.type().kind() == TypeKind.DAYS
        ? OperandSharing.of(value, ProductChain::floatingDays)
        : floating(value);
  }

  /** Only the last rounding of a quotient or a product. Any other value stays as it is. */
  private static Expression floating(Expression value) {
    if (!(value instanceof Call call)
        || call.type().kind() == TypeKind.DAYS
        || !ProductChain.rounds(call)) {
      return value;
    }
    return asNumber(
        call,
        ProductChain.isNegation(call)
            ? List.of(floating(call.operands().get(0)))
            : call.operands());
  }

  private static Call asNumber(Call call, List<Expression> operands) {
    return new Call(call.function(), operands, DataType.NUMBER);
  }

  /**
   * A value for a NUMBER column, in which whatever would round at fixed places keeps the digits of
   * a NUMBER. Its conditions stay as they are, so that it takes the branch that a query would.
   *
   * @param precise the columns that have such a form
   */
  public Expression withAllDigits(Expression value, Map<Variable, Variable> precise) {
    DataType type = value.type();
    if (value instanceof Variable column) {
      return precise.getOrDefault(column, column);
    } else if (!type.isDecimal() || type.scale() == 0 || type.kind() == TypeKind.DAYS) {
      return value;
    } else if (value instanceof Let let) {
      Expression body = let.bodyOver(let.value());
      Expression widened = withAllDigits(body, precise);
      return widened.equals(body) ? value : widened;
    }
    boolean rounds =
        value instanceof Call call && !type.isFloating() && ProductChain.roundsAtFixedPlaces(call);
    if (!rounds && !type.asColumn().isFloating()) {
      return value;
    }
    // Conditions are no decimals, and so come back unchanged.
    List<Expression> operands = mapList(value.operands(), each -> withAllDigits(each, precise));
    if (!rounds && operands.equals(value.operands())) {
      return value;
    } else if (value instanceof Call call) {
      return rounds || type.isFloating()
          ? asNumber(call, operands)
          : typing.call(call.function(), operands);
    } else if (value instanceof Case choice) {
      return new Case(choice.branches(), choice.otherwise(), DataType.NUMBER)
          .withOperands(mapList(operands, each -> withPrecisionOf(DataType.NUMBER, each)));
    }
    return type.isFloating() ? value.withOperands(operands) : value;
  }
}
