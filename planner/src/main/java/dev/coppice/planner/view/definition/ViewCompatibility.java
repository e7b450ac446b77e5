package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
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
  private static final Set<ResolvedFunction> ARITHMETIC =
      Set.of(StandardFunction.PLUS, StandardFunction.MINUS, StandardFunction.MULTIPLY);

  private ViewCompatibility() {}

  public static boolean agree(ViewLayout layout, Plan plan) {
    return layout.revision() == ViewLayout.REVISION
        || plan.flatten().allMatch(step -> isUntouched(step, layout.fact() != null));
  }

  private static boolean isUntouched(Plan step, boolean isRollup) {
    return !(step instanceof Window)
        && (!(step instanceof Plan.Grouping grouped)
            || grouped.calls().stream().allMatch(call -> isUntouched(call, isRollup)))
        && step.expressions().stream()
            .flatMap(Expression::flatten)
            .allMatch(ViewCompatibility::isUntouched);
  }

  private static boolean isUntouched(AggregateCall call, boolean isRollup) {
    ResolvedFunction function = call.function();
    if (function == StandardFunction.SUM || function == StandardFunction.AVG) {
      // A rollup divides when it is read.
      return call.output().type().isExactNumber() && (isRollup || function == StandardFunction.SUM);
    }
    boolean joinsTexts =
        function.is(FunctionTrait.SORTS_ROWS) && function != StandardFunction.FIRST;
    return function != StandardFunction.ANY_VALUE && !joinsTexts;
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
