package dev.coppice.planner.function;

import static dev.coppice.planner.function.FunctionTrait.ADDITIVE;
import static dev.coppice.planner.function.FunctionTrait.AGGREGATE;
import static dev.coppice.planner.function.FunctionTrait.COMMUTATIVE;
import static dev.coppice.planner.function.FunctionTrait.FAILS_ON_ESCAPE;
import static dev.coppice.planner.function.FunctionTrait.FAILS_ON_OVERFLOW;
import static dev.coppice.planner.function.FunctionTrait.IGNORES_DUPLICATES;
import static dev.coppice.planner.function.FunctionTrait.IGNORES_ORDER;
import static dev.coppice.planner.function.FunctionTrait.INFIX;
import static dev.coppice.planner.function.FunctionTrait.KEEPS_NOT_NULL;
import static dev.coppice.planner.function.FunctionTrait.NEVER_FAILS;
import static dev.coppice.planner.function.FunctionTrait.NEVER_NULL;
import static dev.coppice.planner.function.FunctionTrait.RETURNS_ARGUMENT;
import static dev.coppice.planner.function.FunctionTrait.SELF_COMBINING;
import static dev.coppice.planner.function.FunctionTrait.SORTS_ROWS;
import static dev.coppice.planner.function.FunctionTrait.STRICT;
import static dev.coppice.planner.function.FunctionTrait.ZERO_FOR_NO_ROWS;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The functions that the planner writes into plans, or whose algebra it uses. Their traits are
 * declared here; their overloads and kernels are in the engine's registry, under the same name.
 */
public enum StandardFunction implements ResolvedFunction {
  PLUS("+", INFIX, STRICT, KEEPS_NOT_NULL, FAILS_ON_OVERFLOW, COMMUTATIVE),
  /** With one operand, negation. */
  MINUS("-", INFIX, STRICT, KEEPS_NOT_NULL, FAILS_ON_OVERFLOW),
  MULTIPLY("*", INFIX, STRICT, KEEPS_NOT_NULL, FAILS_ON_OVERFLOW, COMMUTATIVE),
  DIVIDE("/", INFIX, STRICT, KEEPS_NOT_NULL, FAILS_ON_OVERFLOW),
  /** A run of multiplications and divisions that rounds only at its end. */
  PRODUCT_CHAIN("*/", STRICT),
  ABS("ABS"),
  TRUNC("TRUNC"),
  FLOOR("FLOOR"),
  CEIL("CEIL"),
  DATEDIFF("DATEDIFF"),
  TIMESTAMPDIFF("TIMESTAMPDIFF"),
  RTRIM("RTRIM", NEVER_FAILS),
  LIKE("LIKE", STRICT, FAILS_ON_ESCAPE),

  /** With no argument, {@code COUNT(*)}. */
  COUNT("COUNT", AGGREGATE, NEVER_NULL, NEVER_FAILS, ZERO_FOR_NO_ROWS, IGNORES_ORDER, ADDITIVE),
  COUNT_IF("COUNT_IF", AGGREGATE, ZERO_FOR_NO_ROWS),
  SUM("SUM", AGGREGATE, KEEPS_NOT_NULL, FAILS_ON_OVERFLOW, ADDITIVE, SELF_COMBINING),
  AVG("AVG", AGGREGATE, KEEPS_NOT_NULL, FAILS_ON_OVERFLOW, ADDITIVE),
  /** A SUM of doubles that is not yet rounded, as text. A rounded one could not be added to. */
  PARTIAL_SUM("$PARTIAL_SUM", AGGREGATE),
  /** Adds up the results of {@link #PARTIAL_SUM}. */
  TOTAL_SUM("$TOTAL_SUM", AGGREGATE),
  MIN(
      "MIN",
      AGGREGATE,
      RETURNS_ARGUMENT,
      KEEPS_NOT_NULL,
      NEVER_FAILS,
      IGNORES_DUPLICATES,
      IGNORES_ORDER,
      SELF_COMBINING),
  MAX("MAX", MIN.traits),
  ANY_VALUE(
      "ANY_VALUE", AGGREGATE, RETURNS_ARGUMENT, NEVER_FAILS, IGNORES_DUPLICATES, SELF_COMBINING),
  /** ANY_VALUE with an ORDER BY. */
  FIRST("$FIRST", AGGREGATE, RETURNS_ARGUMENT, SORTS_ROWS),
  MIN_BY("MIN_BY", AGGREGATE, RETURNS_ARGUMENT),
  MAX_BY("MAX_BY", AGGREGATE, RETURNS_ARGUMENT),
  /** The value of a scalar subquery. It fails on a second row. */
  SINGLE_VALUE("SINGLE_VALUE", AGGREGATE, RETURNS_ARGUMENT, IGNORES_ORDER),

  /** This and GROUPING_ID have no kernel: the binder makes a CASE of them. */
  GROUPING("GROUPING"),
  GROUPING_ID("GROUPING_ID");

  private final String sqlName;
  private final ImmutableSet<FunctionTrait> traits;

  StandardFunction(String sqlName, FunctionTrait... traits) {
    this(sqlName, Sets.immutableEnumSet(List.of(traits)));
  }

  StandardFunction(String sqlName, ImmutableSet<FunctionTrait> traits) {
    this.sqlName = sqlName;
    this.traits = traits;
  }

  public static Optional<ResolvedFunction> named(String name) {
    return Stream.<ResolvedFunction>of(values())
        .filter(each -> each.sqlName().equals(name))
        .findAny();
  }

  @Override
  public String sqlName() {
    return sqlName;
  }

  @Override
  public Set<FunctionTrait> traits() {
    return traits;
  }

  @Override
  public String toString() {
    return sqlName;
  }
}
