package dev.coppice.planner.function;

/**
 * A promise that a function makes to the planner. Without a trait the planner assumes the worst, so
 * a missing one can cost an optimization, and a false one gives wrong answers.
 */
public enum FunctionTrait {
  /** It makes one value of many rows. */
  AGGREGATE,
  /** It reads the clock or the session: constant for one run, but not while planning. */
  STABLE,
  /** It is stable, and returns the date or time at which the statement began. */
  READS_CLOCK,
  /** It is written between its operands. */
  INFIX,
  /** Two numbers may change places as its operands. */
  COMMUTATIVE,
  /** It takes any number of operands, and a call of it among them can give way to its own. */
  ASSOCIATIVE,
  /** It returns one of its arguments; an aggregate or window function, the first, from some row. */
  RETURNS_ARGUMENT,
  /** It returns a run of the characters of its first argument. */
  RETURNS_SUBSTRING,

  /** It is NULL if any argument is. */
  STRICT,
  /** It is not NULL unless an argument is, or an aggregate has no row. */
  KEEPS_NOT_NULL,
  /** It is not NULL, whatever the arguments. */
  NEVER_NULL,

  /** No values make it fail, short of the limit on the size of a text. */
  NEVER_FAILS,
  /** It adds, multiplies or divides, and fails only if the result is undefined or too large. */
  FAILS_ON_OVERFLOW,
  /** It fails only for a count or position that is huge or less than 1. */
  FAILS_ON_COUNT,
  /** It takes any date or timestamp, and fails only for an interval. */
  FAILS_ON_INTERVAL,
  /** It takes a LIKE pattern, and fails only if that misuses its escape character. */
  FAILS_ON_ESCAPE,
  /** It takes any integer, and fails only for a divisor less than 1. */
  FAILS_ON_DIVISOR,

  /** An aggregate that is 0 for no rows. The others are NULL. */
  ZERO_FOR_NO_ROWS,
  /** An aggregate that is the same however often a row comes. */
  IGNORES_DUPLICATES,
  /** An aggregate that is the same in whatever order the rows come. */
  IGNORES_ORDER,
  /** An aggregate that takes its rows in the order of its ORDER BY. */
  SORTS_ROWS,
  /** An aggregate whose last argument is the key of WITHIN GROUP, or else is sorted ascending. */
  SORTS_ARGUMENT,
  /** An aggregate that combines its own partial results: the MAX of some MAXes is the MAX. */
  SELF_COMBINING,
  /** An aggregate that needs only the sum and the count of its values. */
  ADDITIVE
}
