package dev.coppice.engine.session;

import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.PlanOptions.FusionMode;
import dev.coppice.planner.plan.PlanOptions.StarMode;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What ALTER SESSION and the connection's setters change. No rollback undoes it. */
final class SessionState {
  private final boolean openedReadOnly;
  private volatile boolean readOnly;
  private volatile String schema = QualifiedNames.MAIN;
  private volatile PlanOptions options = PlanOptions.DEFAULT;

  SessionState(Settings settings) {
    openedReadOnly = settings.readOnly();
  }

  /** For a statement that starts now. */
  SessionContext context() {
    return SessionContext.of(schema, options);
  }

  /** Takes the name as it is or, if no schema has that, in upper case. */
  void setSchema(String name, Snapshot snapshot) {
    String found = snapshot.schemas().contains(name) ? name : name.toUpperCase(Locale.ROOT);
    snapshot.requireSchema(found);
    schema = found;
  }

  boolean isReadOnly() {
    return readOnly || openedReadOnly;
  }

  void setReadOnly(boolean enabled) {
    readOnly = enabled;
  }

  void checkWritable() {
    if (isReadOnly()) {
      throw new CoppiceException(
          ErrorCode.READ_ONLY,
          "the connection is read-only; to change the database, "
              + (openedReadOnly ? "connect without read_only" : "call setReadOnly(false)"));
    }
  }

  /** Applies all the settings or none. */
  void alter(Statement.AlterSession alter, Supplier<Snapshot> catalog) {
    Map<String, String> switches = new LinkedHashMap<>(alter.settings());
    String newSchema = switches.remove(Statement.AlterSession.SCHEMA);
    PlanOptions next = optionsWith(switches);
    if (newSchema != null) {
      setSchema(newSchema, catalog.get());
    }
    options = next;
  }

  private PlanOptions optionsWith(Map<String, String> settings) {
    boolean pruning = options.partitionPruning();
    StarMode star = options.starTransformation();
    boolean rewrite = options.queryRewrite();
    FusionMode fusion = options.fusion();
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      String name = setting.getKey();
      String value = setting.getValue();
      switch (name) {
        case "PARTITION_PRUNING_ENABLED" -> pruning = Settings.parseSwitch(name, value);
        case "STAR_TRANSFORMATION_ENABLED" ->
            star = isStarEnabled(name, value) ? StarMode.ADAPTIVE : StarMode.OFF;
        case "QUERY_REWRITE_ENABLED" ->
            rewrite = value.equalsIgnoreCase("FORCE") || Settings.parseSwitch(name, value);
        case "FUSION_ENABLED" -> fusion = fusionOf(name, value);
        case "QUERY_REWRITE_INTEGRITY" -> requireIntegrityLevel(value);
        default ->
            throw new CoppiceException(
                ErrorCode.INVALID_SETTING,
                "there is no session setting %s; the settings are CURRENT_SCHEMA, STAR_TRANSFORMATION_ENABLED, PARTITION_PRUNING_ENABLED, FUSION_ENABLED, QUERY_REWRITE_ENABLED and QUERY_REWRITE_INTEGRITY"
                    .formatted(name));
      }
    }
    return new PlanOptions(
        pruning,
        star,
        options.fullScans(),
        options.maxThreads(),
        options.earlyAggregation(),
        rewrite,
        fusion);
  }

  private static FusionMode fusionOf(String name, String value) {
    if (value.equalsIgnoreCase("FORCE")) {
      return FusionMode.FORCED;
    }
    return Settings.parseSwitch(name, value) ? FusionMode.ADAPTIVE : FusionMode.OFF;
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
