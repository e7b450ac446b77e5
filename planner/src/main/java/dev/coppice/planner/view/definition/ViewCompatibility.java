package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.optimize.aggregate.GroupingNode;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.Set;

/**
 * Tells whether rows that an earlier release stored for a view are those that this one would
 * compute. Revision 2 changed DOUBLE sums, rounding, CHAR and several functions, so only what is
 * known to be untouched is trusted.
 */
public final class ViewCompatibility {
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*");

  private ViewCompatibility() {}

  public static boolean agree(ViewLayout layout, Plan plan) {
    return layout.revision() == ViewLayout.REVISION
        || plan.flatten().allMatch(step -> isUntouched(step, layout.fact() != null));
  }

  private static boolean isUntouched(Plan step, boolean isRollup) {
    return !(step instanceof Window)
        && GroupingNode.of(step).stream()
            .flatMap(grouped -> grouped.calls().stream())
            .allMatch(call -> isUntouched(call, isRollup))
        && step.ownExpressions().stream()
            .flatMap(Expression::flatten)
            .allMatch(ViewCompatibility::isUntouched);
  }

  private static boolean isUntouched(AggregateCall call, boolean isRollup) {
    return switch (call.function()) {
      case "SUM" -> call.output().type().isExactNumber();
      // A rollup divides when it is read.
      case "AVG" -> isRollup && call.output().type().isExactNumber();
      case "ANY_VALUE", "LISTAGG", "STRING_AGG", "GROUP_CONCAT" -> false;
      default -> true;
    };
  }

  private static boolean isUntouched(Expression node) {
    DataType type = node.type();
    if (node instanceof Call call) {
      return ARITHMETIC.contains(call.function())
          ? type.kind() != TypeKind.NUMBER
              && call.operands().stream().allMatch(each -> each.type().isExactNumber())
          : call.operands().stream().allMatch(ViewCompatibility::isDateOrMask);
    } else if (node instanceof Cast cast) {
      DataType from = cast.operand().type();
      return type.isExactNumber() && from.isExactNumber() && type.scale() >= from.scale();
    }
    return type.kind() != TypeKind.CHAR;
  }

  private static boolean isDateOrMask(Expression operand) {
    return operand.type().kind() == TypeKind.DATE
        || (operand instanceof Literal literal && literal.value() instanceof String);
  }
}
