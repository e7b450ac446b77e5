package dev.coppice.engine.fusion;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Logical;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL's operators on terms: how each treats NULLs, and which rows' failures it passes on. A method
 * returns null for operands that need the kernels.
 */
public final class Terms {
  private Terms() {}

  /** A function that is NULL wherever an argument is. */
  public static @Nullable Term call(Formula formula, List<Term> operands, DataType type) {
    Register value = Term.computes(type) ? formula.apply(operands, type) : null;
    if (value == null) {
      return null;
    }
    Register isNull = value.program().zero();
    Register failed = isNull;
    for (Term operand : operands) {
      isNull = isNull.or(operand.isNull());
      failed = failed.or(operand.failed());
    }
    Quotient parts = value.parts();
    failed = parts == null ? failed : failed.or(unless(isNull, parts.isUndefined()));
    Term result = new Term(type, value, isNull, failed, null).checked();
    return type.isDiscrete()
        ? result
        : new Term(type, value, isNull, failed.or(result.isNotFinite()), null);
  }

  /** The time from one timestamp to another. */
  public static Term interval(Term start, Term end) {
    return new Term(
        DataType.TIME_INTERVAL,
        end.value().minus(start.value()),
        end.isNull().or(start.isNull()),
        end.failed().or(start.failed()),
        null);
  }

  public static @Nullable Term comparison(Term one, Comparison.Operator operator, Term other) {
    Register zero = one.value().program().zero();
    Term sign = one.comparedAsQuotient(other);
    if (sign != null) {
      return comparison(
          sign, operator, new Term(sign.type(), zero, other.isNull(), other.failed(), null));
    }
    DataType common = one.type().commonWith(other.type()).orElseThrow();
    common = common.isExactNumber() ? DataType.widestDecimal(common.scale()) : common;
    Term left = one.as(common);
    Term right = other.as(common);
    if (left == null || right == null || !Term.computes(common)) {
      return null;
    }
    Register isNull = left.isNull().or(right.isNull());
    Register truth =
        switch (operator) {
          case EQUAL -> left.isEqualTo(right);
          case NOT_EQUAL -> left.isEqualTo(right).not();
          case LESS -> left.isLessThan(right);
          case LESS_OR_EQUAL -> right.isLessThan(left).not();
          case GREATER -> right.isLessThan(left);
          case GREATER_OR_EQUAL -> left.isLessThan(right).not();
          case NOT_DISTINCT ->
              isNull.select(left.isNull().and(right.isNull()), left.isEqualTo(right));
        };
    boolean isKnown = operator == Comparison.Operator.NOT_DISTINCT;
    return condition(truth, isKnown ? zero : isNull, left.failed().or(right.failed()));
  }

  public static Term isNull(Term operand) {
    Register truth = operand.isNull().afterComputing(operand.value());
    return condition(truth, truth.program().zero(), operand.failed());
  }

  public static Term not(Term operand) {
    return condition(operand.value().not(), operand.isNull(), operand.failed());
  }

  /** An AND is the opposite of the OR of its operands' opposites. */
  public static Term logical(Logical.Connective connective, List<Term> operands) {
    boolean isOr = connective == Logical.Connective.OR;
    Register decided = operands.get(0).value().program().zero();
    Register anyNull = decided;
    Register failed = decided;
    for (Term term : operands) {
      failed = failed.or(unless(decided, term.failed()));
      decided = decided.or((isOr ? term.value() : term.value().not()).and(term.isNull().not()));
      anyNull = anyNull.or(term.isNull());
    }
    return condition(isOr ? decided : decided.not(), unless(decided, anyNull), failed);
  }

  /** A CASE. The parts are each condition followed by its result, and last the ELSE. */
  public static @Nullable Term choice(List<Term> parts, DataType declared) {
    int scale = 0;
    for (Term part : parts) {
      if (!Term.computes(part.type())) {
        return null;
      }
      scale = Math.max(scale, part.type().scale());
    }
    DataType type = declared.narrowedToScale(scale);
    Term result = parts.get(parts.size() - 1).as(type);
    for (int at = parts.size() - 3; at >= 0 && result != null; at -= 2) {
      Term when = parts.get(at);
      Term then = parts.get(at + 1).as(type);
      Register holds = when.isTrue();
      result =
          then == null
              ? null
              : new Term(
                  type,
                  holds.select(then.value(), result.value()),
                  either(holds, then.isNull(), result.isNull()),
                  when.failed().or(either(holds, then.failed(), result.failed())),
                  null);
    }
    return result;
  }

  private static Term condition(Register truth, Register isNull, Register failed) {
    return new Term(DataType.BOOLEAN, truth, isNull, failed, null);
  }

  private static Register either(Register condition, Register ifTrue, Register ifFalse) {
    return ifTrue.isZero() && ifFalse.isZero() ? ifTrue : condition.select(ifTrue, ifFalse);
  }

  private static Register unless(Register condition, Register truth) {
    return truth.isZero() ? truth : truth.and(condition.not());
  }
}
