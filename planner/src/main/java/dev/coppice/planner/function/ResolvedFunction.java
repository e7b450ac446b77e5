package dev.coppice.planner.function;

import java.util.Set;

/** The function that a call refers to. Its {@code toString} is its name. */
public sealed interface ResolvedFunction
    permits StandardFunction, AnalyticFunction, LibraryFunction {
  /** In upper case, or an operator's symbol. */
  String sqlName();

  /** Those that hold for all its overloads. */
  Set<FunctionTrait> traits();

  default boolean is(FunctionTrait trait) {
    return traits().contains(trait);
  }
}
