package dev.coppice.engine.cluster;

import dev.coppice.engine.operator.Execution;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.Planner;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.DataFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs queries over tables that are in no catalog. Their columns are called C0, C1 and so on. */
record ScratchQueries(
    Planner planner, DataFiles files, StatementControl control, Map<List<?>, QueryPlan> plans) {
  ScratchQueries(Planner planner, DataFiles files, StatementControl control) {
    this(planner, files, control, new HashMap<>());
  }

  /** Texts are read as they are stored: a CHAR key of format 1 was placed with its blanks. */
  static Table table(String name, List<DataType> types, List<Segment> rows) {
    List<Column> columns = new ArrayList<>();
    for (DataType type : types) {
      columns.add(new Column("C" + columns.size(), type.isText() ? DataType.TEXT : type, true));
    }
    return Table.plain(TableDefinition.of(0, name, columns), rows);
  }

  static List<DataType> typesOf(Table table) {
    return table.columns().stream().map(Column::type).toList();
  }

  /** So many terms, with commas between. */
  static String listOf(int count, IntFunction<String> term) {
    return IntStream.range(0, count).mapToObj(term).collect(Collectors.joining(", "));
  }

  /** The lookups are planned as if empty, so that joins build on them and wide rows only stream. */
  void run(String sql, Table source, List<Table> lookups, Consumer<Batch> consumer) {
    Snapshot catalog = new Snapshot(0, Map.of(source.name(), source));
    Snapshot planned = catalog;
    for (Table lookup : lookups) {
      catalog = catalog.with(lookup);
      planned = planned.with(lookup.holding(List.of()));
    }
    // Planning costs more than sorting a small leaf, so leaves of like size share a plan.
    List<?> key = List.of(sql, source.columns(), Long.highestOneBit(source.rowCount()));
    QueryPlan plan = plans.get(key);
    if (plan == null) {
      SessionContext session = SessionContext.defaults();
      Statement.RowSource query = (Statement.RowSource) planner.parse(sql, session).statement();
      plan = planner.plan(query, planned, session, List.of(), FileCatalog.NONE).plan();
      plans.put(key, plan);
    }
    try (Execution rows = Execution.overTables(plan, catalog, files, control)) {
      files
          .verification()
          .verifying(
              () -> {
                rows.forEach(consumer);
                return rows;
              });
    }
  }
}
