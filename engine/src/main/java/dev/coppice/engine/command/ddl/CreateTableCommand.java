package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.QueryCursor;
import dev.coppice.engine.command.QueryRun;
import dev.coppice.engine.command.dml.TableLoad;
import dev.coppice.engine.command.partition.NewLeaves;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.ColumnDefinition;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** CREATE TABLE, empty or with the rows of a query. */
record CreateTableCommand(Definition.CreateTable create, CommandContext context) {

  long run() {
    if (create.ifPresent() == Definition.IfPresent.KEEP
        && context.snapshot().findTable(create.table()).isPresent()) {
      return 0;
    }

    if (create.model() != null) {
      defineLike(context.table(create.model()));
      return 0;
    }
    if (create.source() != null) {
      return defineAndFill(context.plan(create.source()));
    }
    if (create.columns().isEmpty()) {
      throw invalid("it needs a column, or AS and a query");
    }
    define(create.columns().stream().map(TableColumns::plain).toList());
    return 0;
  }

  private void defineLike(Table model) {
    if (create.source() != null || !create.columns().isEmpty()) {
      throw invalid(
          "FOR EXCHANGE takes its columns from table %s; give no others, and no query"
              .formatted(model.name()));
    }
    define(
        model.columns().stream()
            .map(column -> new Column(column.name(), column.type(), column.nullable()))
            .toList());
  }

  /** The query starts first, so that it reads the table that is being replaced. */
  private long defineAndFill(QueryPlan plan) {
    List<Column> columns = columnsFor(QueryCursor.columnsOf(plan));
    try (QueryRun source = QueryRun.start(plan, context);
        TableLoad load = new TableLoad(define(columns), null, context)) {
      source.forEach(load::add);
      return load.finish();
    }
  }

  private List<Column> columnsFor(List<Column> results) {
    List<ColumnDefinition> listed = create.columns();
    if (!listed.isEmpty() && listed.size() != results.size()) {
      throw invalid(
          "it lists %s columns and its query returns %s; give each column one name"
              .formatted(listed.size(), results.size()));
    }
    for (ColumnDefinition column : listed) {
      if (column.type() != null || column.identity() != null) {
        throw invalid(
            "column %s takes its type and values from the query; give only its name, and use CAST in the query"
                .formatted(column.name()));
      }
    }
    List<Column> columns = new ArrayList<>();
    for (Column result : results) {
      Column column =
          listed.isEmpty() ? result : result.withName(listed.get(columns.size()).name());
      if (!column.type().kind().isStorable()) {
        throw invalid(
            "column %s would have the type %s, which no table can hold; use CAST in the query"
                .formatted(column.name(), column.type()));
      }
      columns.add(column.withType(column.type().asColumn()));
    }
    return columns;
  }

  private Table define(List<Column> columns) {
    String name = create.table();
    if (create.ifPresent() == Definition.IfPresent.REPLACE
        && context.snapshot().findTable(name).isPresent()) {
      new DropCommand(context).dropTable(name, false);
    }
    context.apply(
        create.partitioning() == null
            ? Change.createTable(name, columns)
            : NewLeaves.creation(name, columns, create.partitioning(), context));
    new TableColumns(name, context).describe(create.columns());
    new TableConstraints(name, context)
        .add(
            Stream.concat(
                    create.columns().stream().flatMap(column -> column.constraints().stream()),
                    create.constraints().stream())
                .toList());
    if (create.clustering() != null) {
      new TableClustering(context.table(name), context)
          .change(new Alteration.Cluster(true, create.clustering()));
    }
    return context.table(name);
  }

  private CoppiceException invalid(String reason) {
    return new CoppiceException(
        ErrorCode.INVALID_DEFINITION,
        "cannot create table %s: %s".formatted(create.table(), reason));
  }
}
