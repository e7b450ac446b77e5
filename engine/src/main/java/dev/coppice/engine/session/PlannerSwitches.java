package dev.coppice.engine.session;

import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.PlanOptions.StarTransformation;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Map;
import java.util.stream.Stream;

/** What ALTER SESSION can set of the way that queries are planned. */
final class PlannerSwitches {
  private PlannerSwitches() {}

  static PlanOptions apply(Map<String, String> settings, PlanOptions options) {
    boolean pruning = options.partitionPruning();
    StarTransformation star = options.starTransformation();
    boolean rewrite = options.queryRewrite();
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      String name = setting.getKey();
      String value = setting.getValue();
      switch (name) {
        case "PARTITION_PRUNING_ENABLED" -> pruning = Settings.parseSwitch(name, value);
        case "STAR_TRANSFORMATION_ENABLED" ->
            star =
                isStarEnabled(name, value) ? StarTransformation.ADAPTIVE : StarTransformation.OFF;
        case "QUERY_REWRITE_ENABLED" ->
            rewrite = value.equalsIgnoreCase("FORCE") || Settings.parseSwitch(name, value);
        case "QUERY_REWRITE_INTEGRITY" -> requireIntegrityLevel(value);
        default ->
            throw new CoppiceException(
                ErrorCode.INVALID_SETTING,
                "there is no session setting %s; the settings are CURRENT_SCHEMA, STAR_TRANSFORMATION_ENABLED, PARTITION_PRUNING_ENABLED, QUERY_REWRITE_ENABLED and QUERY_REWRITE_INTEGRITY"
                    .formatted(name));
      }
    }
    return new PlanOptions(pruning, star, options.fullScans(), options.maxThreads(), rewrite);
  }

  /** Oracle's TEMP_DISABLE means on, without temporary tables. */
  private static boolean isStarEnabled(String name, String value) {
    return value.equalsIgnoreCase("TEMP_DISABLE") || Settings.parseSwitch(name, value);
  }

  /** No level changes anything, as no answer is ever stale. */
  private static void requireIntegrityLevel(String value) {
    if (Stream.of("ENFORCED", "TRUSTED", "STALE_TOLERATED").noneMatch(value::equalsIgnoreCase)) {
      throw new CoppiceException(
          ErrorCode.INVALID_SETTING,
          "QUERY_REWRITE_INTEGRITY cannot be %s; it must be ENFORCED, TRUSTED or STALE_TOLERATED"
              .formatted(value));
    }
  }
}
