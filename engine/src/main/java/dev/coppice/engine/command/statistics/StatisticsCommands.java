package dev.coppice.engine.command.statistics;

import dev.coppice.engine.command.CallArguments;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.dictionary.PartitionsRead;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.statistics.StatisticsCollector;
import dev.coppice.engine.statistics.preference.MethodOpt;
import dev.coppice.engine.statistics.preference.Preference;
import dev.coppice.engine.statistics.preference.ProcedureNames;
import dev.coppice.planner.statement.Routine;
import dev.coppice.storage.catalog.change.StatisticsChange.SetPreference;
import dev.coppice.storage.catalog.change.StatisticsChange.SetStatistics;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The procedures of DBMS_STATS. */
public record StatisticsCommands(
    CallArguments arguments, CommandContext context, PartitionsRead.Builder partitionsRead) {

  public void run(Routine routine) {
    String schema =
        ProcedureNames.schema(
            context.snapshot(), arguments.text("OWNNAME"), context.session().schema());
    checkArguments();
    // A materialized view's rows carry their own statistics, and have nothing to gather.
    if (ProcedureNames.isMaterializedView(context.snapshot(), schema, arguments.text("TABNAME"))) {
      return;
    }
    switch (routine) {
      case GATHER_TABLE_STATS -> gather(List.of(tableIn(schema)));
      case GATHER_SCHEMA_STATS ->
          gather(
              context.snapshot().tables().values().stream()
                  .filter(table -> QualifiedNames.schemaOf(table.name()).equals(schema))
                  .toList());
      case DELETE_TABLE_STATS -> delete(tableIn(schema));
      case SET_TABLE_PREFS -> setPreference(tableIn(schema));
      default -> throw new IllegalArgumentException(routine + " is no procedure of DBMS_STATS");
    }
  }

  private void checkArguments() {
    for (String parameter : List.of("STATTAB", "STATID", "STATOWN", "CONTEXT", "OBJ_FILTER_LIST")) {
      if (arguments.text(parameter) != null) {
        throw new CoppiceException(
            ErrorCode.UNSUPPORTED,
            "the argument %s is not supported; leave it out"
                .formatted(parameter.toLowerCase(Locale.ROOT)));
      }
    }
    List.of("BLOCK_SAMPLE", "FORCE", "CASCADE_INDEXES").forEach(arguments::isFalse);
    Stream.of(Preference.values()).forEach(this::given);
  }

  /** The argument of this name, or else what the table prefers. */
  private String orPreferred(Preference preference, Table table) {
    return given(preference).orElseGet(() -> preference.of(table));
  }

  /** As in Oracle, NULL asks for all rows as a percentage, and for no degree in particular. */
  private Optional<String> given(Preference preference) {
    String value = arguments.text(preference.name());
    if (value != null || !arguments.has(preference.name())) {
      return Optional.ofNullable(value).map(preference::checked);
    }
    return switch (preference) {
      case ESTIMATE_PERCENT -> Optional.of("100");
      case DEGREE -> Optional.of(preference.usual());
      default -> Optional.empty();
    };
  }

  private Table tableIn(String schema) {
    return ProcedureNames.table(context.snapshot(), schema, arguments.text("TABNAME"));
  }

  private List<Partition> leavesOf(Table table) {
    return ProcedureNames.leaves(table, arguments.text("PARTNAME"));
  }

  private void gather(List<Table> tables) {
    tables.stream()
        .flatMapToInt(table -> degreeFor(table).stream())
        .max()
        .ifPresent(context.control()::noteParallelRequest);
    for (Table table : tables) {
      YieldPoint.pass();
      StatisticsCollector gathering = new StatisticsCollector(table, requestFor(table));
      try (MemoryAccount memory = context.newMemoryAccount()) {
        int degree = degreeFor(table).orElse(Integer.MAX_VALUE);
        PipelineRunner runner = new PipelineRunner(context.control(), memory, degree);
        gathering
            .run(runner, context.dataFiles(), context.session().now())
            .ifPresent(context::apply);
      }
      partitionsRead.add(table, gathering.rowsRead());
    }
  }

  private OptionalInt degreeFor(Table table) {
    return Preference.degreeOf(orPreferred(Preference.DEGREE, table));
  }

  private StatisticsCollector.Request requestFor(Table table) {
    Predicate<Partition> isDue =
        switch (orPreferred(Preference.OPTIONS, table)) {
          case "GATHER EMPTY" -> leaf -> leaf.gathered() == null;
          case "GATHER STALE" ->
              leaf -> leaf.gathered() != null && Preference.isStale(table, List.of(leaf));
          case "GATHER AUTO" ->
              leaf -> leaf.gathered() == null || Preference.isStale(table, List.of(leaf));
          default -> leaf -> true;
        };
    return new StatisticsCollector.Request(
        leavesOf(table).stream().filter(isDue).toList(),
        new MethodOpt(orPreferred(Preference.METHOD_OPT, table)).sizesFor(table),
        Preference.percentOf(orPreferred(Preference.ESTIMATE_PERCENT, table)),
        Boolean.parseBoolean(Preference.INCREMENTAL.of(table)));
  }

  /** All that is gathered belongs to the columns of leaves, so sparing either spares it all. */
  private void delete(Table table) {
    boolean sparesLeaves =
        arguments.isFalse("CASCADE_PARTS")
            && table.isPartitioned()
            && arguments.text("PARTNAME") == null;
    Map<Long, Optional<PartitionStatistics>> forgotten = new HashMap<>();
    leavesOf(table).stream()
        .filter(leaf -> leaf.gathered() != null)
        .forEach(leaf -> forgotten.put(leaf.id(), Optional.empty()));
    if (!arguments.isFalse("CASCADE_COLUMNS") && !sparesLeaves && !forgotten.isEmpty()) {
      context.apply(SetStatistics.of(table, forgotten));
    }
  }

  private void setPreference(Table table) {
    Preference preference = Preference.named(arguments.text("PNAME"));
    String given = arguments.text("PVALUE");
    String value = given == null ? null : preference.checked(given);
    if (preference == Preference.METHOD_OPT && value != null) {
      new MethodOpt(value).sizesFor(table); // Checks the names.
    }
    context.apply(new SetPreference(table.id(), preference.name(), value));
  }
}
