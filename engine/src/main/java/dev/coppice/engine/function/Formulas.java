package dev.coppice.engine.function;

import dev.coppice.engine.fusion.Formula;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.storage.core.type.Decimals;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What the fused forms of functions on exact numbers have in common. */
final class Formulas {
  private Formulas() {}

  /** Brings all operands to the result's scale, and combines them from left to right. */
  static Formula atCommonScale(BinaryOperator<Register> operator) {
    return (operands, type) -> {
      Register result = null;
      for (Term operand : operands) {
        Register units = operand.atScale(type.scale(), Rounding.NEAREST);
        if (units == null) {
          return null;
        }
        result = result == null ? units : operator.apply(result, units);
      }
      return result;
    };
  }

  /** Java's operator on two doubles. */
  static Formula ofDoubles(String operator) {
    return (operands, type) -> operands.get(0).combined(operator, operands.get(1));
  }

  /** For a constant number of places. */
  static Formula rounding(Rounding rounding) {
    return (operands, type) -> {
      if (!(placesOf(operands) instanceof Long places) || places < -Decimals.LONG_DIGITS) {
        return null;
      }
      int kept = (int) Math.min(type.scale(), places);
      Register units = operands.get(0).atScale(kept, rounding);
      return units == null || type.scale() - kept > Decimals.LONG_DIGITS
          ? null
          : units.times(Decimals.powerOfTen(type.scale() - kept));
    };
  }

  static Formula roundingDoubles(Rounding rounding) {
    return (operands, type) ->
        placesOf(operands) instanceof Long places
            ? operands
                .get(0)
                .mapped(
                    "%s.%s.approximate(%%s, %sL)"
                        .formatted(Rounding.class.getName(), rounding, places))
            : null;
  }

  private static @Nullable Object placesOf(List<Term> operands) {
    return operands.size() == 1 ? (Object) 0L : operands.get(1).constant();
  }
}
