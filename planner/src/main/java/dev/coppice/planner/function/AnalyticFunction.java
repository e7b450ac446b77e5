package dev.coppice.planner.function;

import static dev.coppice.planner.function.FunctionTrait.NEVER_FAILS;
import static dev.coppice.planner.function.FunctionTrait.NEVER_NULL;
import static dev.coppice.planner.function.FunctionTrait.RETURNS_ARGUMENT;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Set;

/** The functions that have a meaning only over a window. */
public enum AnalyticFunction implements ResolvedFunction {
  ROW_NUMBER(0, 0, NEVER_NULL, NEVER_FAILS),
  RANK(0, 0, NEVER_NULL, NEVER_FAILS),
  DENSE_RANK(0, 0, NEVER_NULL, NEVER_FAILS),
  PERCENT_RANK(0, 0, NEVER_NULL),
  CUME_DIST(0, 0, NEVER_NULL),
  NTILE(1, 1),
  /** This and LEAD take a value, an offset and a default. */
  LAG(1, 3, RETURNS_ARGUMENT),
  LEAD(1, 3, RETURNS_ARGUMENT),
  FIRST_VALUE(1, 1, RETURNS_ARGUMENT),
  LAST_VALUE(1, 1, RETURNS_ARGUMENT),
  NTH_VALUE(2, 2, RETURNS_ARGUMENT);

  public final int fewestArguments;
  public final int mostArguments;
  private final ImmutableSet<FunctionTrait> traits;

  AnalyticFunction(int fewestArguments, int mostArguments, FunctionTrait... traits) {
    this.fewestArguments = fewestArguments;
    this.mostArguments = mostArguments;
    this.traits = Sets.immutableEnumSet(List.of(traits));
  }

  /** NULL for those that have the type of their argument. */
  public DataType resultType() {
    return switch (this) {
      case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> DataType.BIGINT;
      case PERCENT_RANK, CUME_DIST -> DataType.DOUBLE;
      case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> DataType.NULL;
    };
  }

  @Override
  public String sqlName() {
    return name();
  }

  @Override
  public Set<FunctionTrait> traits() {
    return traits;
  }
}
