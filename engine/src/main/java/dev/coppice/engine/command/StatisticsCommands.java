package dev.coppice.engine.command;

import dev.coppice.engine.dictionary.PartitionsRead;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.preference.GivenNames;
import dev.coppice.engine.preference.MethodOpt;
import dev.coppice.engine.preference.Preference;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.engine.statistics.Gathering;
import dev.coppice.engine.statistics.Request;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ProcedureCall;
import dev.coppice.planner.statement.Routine;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Gathered;
import dev.coppice.storage.catalog.Names;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.SetGathered;
import dev.coppice.storage.catalog.SetPreference;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.file.DataFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** The procedures of DBMS_STATS. */
final class StatisticsCommands {
  private final CallArguments arguments;
  private final Context context;
  private final PartitionsRead.Builder partitionsRead;
  private final String schema;

  private StatisticsCommands(
      CallArguments arguments, Context context, PartitionsRead.Builder partitionsRead) {
    this.arguments = arguments;
    this.context = context;
    this.partitionsRead = partitionsRead;
    this.schema =
        GivenNames.schema(
            context.snapshot(), arguments.text("OWNNAME"), context.dictionary().schema());
  }

  /** Each call sees what those before it did. */
  static void run(Statement.Calls statement, List<Literal> binds, Context context) {
    PartitionsRead.Builder partitionsRead = new PartitionsRead.Builder();
    for (ProcedureCall call : statement.calls()) {
      context.control().check();
      new StatisticsCommands(new CallArguments(call, binds, context), context, partitionsRead)
          .run(call.routine());
    }
    context.dictionary().show(partitionsRead.build());
  }

  private void run(Routine routine) {
    switch (routine) {
      case GATHER_TABLE_STATS -> gather(List.of(table()));
      case GATHER_SCHEMA_STATS ->
          gather(
              context.snapshot().tables().values().stream()
                  .filter(table -> Names.schemaOf(table.name()).equals(schema))
                  .toList());
      case DELETE_TABLE_STATS -> delete(table());
      case SET_TABLE_PREFS -> setPreference(table());
      case GET_PREFS -> throw new IllegalArgumentException(routine + " is a function");
    }
  }

  private Table table() {
    return GivenNames.table(context.snapshot(), schema, arguments.text("TABNAME"));
  }

  private List<Partition> leavesOf(Table table) {
    return GivenNames.leaves(table, arguments.text("PARTNAME"));
  }

  private void gather(List<Table> tables) {
    tables.stream()
        .flatMapToInt(table -> degreeFor(table).stream())
        .max()
        .ifPresent(context.control()::noteParallelRequest);
    for (Table table : tables) {
      context.control().check();
      Gathering gathering = new Gathering(table, requestFor(table));
      DataFiles files = context.transaction().files();
      try (MemoryAccount memory = new MemoryAccount(context.control(), files::newScratchFile)) {
        gathering
            .run(
                new Runner(memory, degreeFor(table).orElse(Integer.MAX_VALUE)),
                files,
                Context.now())
            .ifPresent(context.transaction()::apply);
      }
      partitionsRead.add(table, gathering.rowsRead());
    }
  }

  private OptionalInt degreeFor(Table table) {
    return Preference.degreeOf(arguments.orPreferred(Preference.DEGREE, table));
  }

  private Request requestFor(Table table) {
    Predicate<Partition> isDue =
        switch (arguments.orPreferred(Preference.OPTIONS, table)) {
          case "GATHER EMPTY" -> leaf -> leaf.gathered() == null;
          case "GATHER STALE" ->
              leaf -> leaf.gathered() != null && Preference.isStale(table, List.of(leaf));
          case "GATHER AUTO" ->
              leaf -> leaf.gathered() == null || Preference.isStale(table, List.of(leaf));
          default -> leaf -> true;
        };
    return new Request(
        leavesOf(table).stream().filter(isDue).toList(),
        new MethodOpt(arguments.orPreferred(Preference.METHOD_OPT, table)).sizesFor(table),
        Preference.percentOf(arguments.orPreferred(Preference.ESTIMATE_PERCENT, table)),
        Boolean.parseBoolean(Preference.INCREMENTAL.of(table)));
  }

  /** All that is gathered belongs to the columns of leaves, so sparing either spares it all. */
  private void delete(Table table) {
    boolean sparesLeaves =
        arguments.isFalse("CASCADE_PARTS")
            && table.isPartitioned()
            && arguments.text("PARTNAME") == null;
    Map<Long, Optional<Gathered>> forgotten = new HashMap<>();
    leavesOf(table).stream()
        .filter(leaf -> leaf.gathered() != null)
        .forEach(leaf -> forgotten.put(leaf.id(), Optional.empty()));
    if (!arguments.isFalse("CASCADE_COLUMNS") && !sparesLeaves && !forgotten.isEmpty()) {
      context.transaction().apply(SetGathered.of(table, forgotten));
    }
  }

  private void setPreference(Table table) {
    Preference preference = Preference.named(arguments.text("PNAME"));
    String given = arguments.text("PVALUE");
    String value = given == null ? null : preference.checked(given);
    if (preference == Preference.METHOD_OPT && value != null) {
      new MethodOpt(value).requireColumnsIn(table);
    }
    context.transaction().apply(new SetPreference(table.id(), preference.name(), value));
  }
}
