package dev.coppice.planner.plan;

import java.util.OptionalInt;
import java.util.Set;

/**
 * The session's switches and the statement's hints. They change the plan, never the answer.
 *
 * @param fullScans the aliases of the tables that must not use an index
 * @param queryRewrite whether materialized views may answer for the tables that a query names
 */
public record PlanOptions(
    boolean partitionPruning,
    StarMode starTransformation,
    Set<String> fullScans,
    OptionalInt maxThreads,
    EarlyAggregation earlyAggregation,
    boolean queryRewrite,
    FusionMode fusion) {

  public static final PlanOptions DEFAULT =
      new PlanOptions(
          true,
          StarMode.ADAPTIVE,
          Set.of(),
          OptionalInt.empty(),
          EarlyAggregation.ESTIMATED,
          true,
          FusionMode.ADAPTIVE);

  /** Whether rows are grouped before the joins under their aggregate. */
  public enum EarlyAggregation {
    OFF,
    ESTIMATED,
    FORCED
  }

  /** Whether expressions run in loops that are compiled for them. */
  public enum FusionMode {
    OFF,
    /** Once a loop has had enough work to repay its compiling. */
    ADAPTIVE,
    /** From the first row, which waits for the compiler. */
    FORCED
  }

  /** Whether the keys of dimensions are looked up in the fact table's indexes. */
  public enum StarMode {
    OFF,
    /** Where they beat testing the column, decided for each segment as it is read. */
    ADAPTIVE,
    FORCED
  }
}
