package dev.coppice.planner.expression;

import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the planner needs to know of functions. The engine implements it, with each function's name,
 * types and kernel in one place, so planning and running cannot disagree.
 *
 * <p>Names are in upper case. Operators go by their symbols: {@code + - * / ||}, where {@code -}
 * also takes one argument. Other special syntax is a call too: {@code LIKE(text, pattern[,
 * escape])}, {@code EXTRACT('YEAR', date)}, {@code TRIM(text[, characters])} with {@code LTRIM} and
 * {@code RTRIM}, {@code SUBSTRING(text, from[, count])}, {@code POSITION(needle, text)}, and {@code
 * SYSDATE()}, {@code CURRENT_DATE()}, {@code CURRENT_TIMESTAMP()} and {@code USER()}.
 */
public interface FunctionLibrary {
  /**
   * An argument, as far as types depend on it.
   *
   * @param literal its value if it is a literal, as the mask of TO_DATE is
   */
  record Argument(DataType type, @Nullable Object literal) {
    public static Argument of(Expression operand) {
      return new Argument(
          operand.type(), operand instanceof Literal literal ? literal.value() : null);
    }
  }

  /** What a result does as one argument rises and the others stay as they are. */
  enum Monotonicity {
    NEVER_FALLS,
    NEVER_RISES,
    /** It may do both, for all that is known. */
    NEITHER
  }

  /**
   * Says that a call has one value for all the times of a period.
   *
   * @param truncates whether that value is the period's start
   */
  record Granularity(CalendarPeriod period, boolean truncates) {}

  /** Every function that SQL can call, by name. */
  Map<String, ResolvedFunction> functions();

  /**
   * The declared type of a call.
   *
   * @throws CoppiceException if the function does not take such arguments
   */
  DataType resultType(ResolvedFunction function, List<Argument> arguments);

  /**
   * How a {@link Call} or {@link Cast} follows one of its operands; NEITHER for other expressions.
   * It holds for any fixed values of the operands that are not literals, and speaks only of values
   * for which the expression does not fail. Where it is not NEITHER, the result is NULL exactly if
   * an operand is.
   */
  default Monotonicity monotonicity(Expression expression, int operand) {
    return Monotonicity.NEITHER;
  }

  /** That of a call whose operands are one date or timestamp, and literals. */
  default Optional<Granularity> granularity(Call call) {
    return Optional.empty();
  }

  /** Whether a scalar function takes an operand as text, whatever type that has. */
  default boolean takesText(Call call, int operand) {
    return false;
  }

  /** Whether a value of the first type can be cast, or assigned, to the second. */
  boolean canCast(DataType from, DataType to);

  /**
   * The value of an expression of literals and pure functions, at its declared type.
   *
   * @throws CoppiceException if evaluating it fails
   */
  @Nullable Object fold(Expression constant);
}
