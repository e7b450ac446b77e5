package dev.coppice.planner.function;

import com.google.common.collect.Sets;
import java.util.Set;

/** A function that the planner knows only by its traits. */
public record LibraryFunction(String sqlName, Set<FunctionTrait> traits)
    implements ResolvedFunction {
  public LibraryFunction {
    traits = Sets.immutableEnumSet(traits);
  }

  @Override
  public String toString() {
    return sqlName;
  }
}
