package dev.coppice.planner.bind;

import dev.coppice.planner.bind.scope.BoundQuery;
import dev.coppice.planner.bind.scope.BoundRelation;
import dev.coppice.planner.bind.scope.FileCatalog;
import dev.coppice.planner.bind.scope.SnapshotCatalog;
import dev.coppice.planner.bind.scope.SystemTables;
import dev.coppice.planner.calcite.QueryBinder;
import dev.coppice.planner.calcite.dml.DmlContext;
import dev.coppice.planner.calcite.dml.InsertBinder;
import dev.coppice.planner.calcite.dml.ModificationBinder;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.decorrelate.ProjectionBuilder;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.parse.ParsedQuery;
import dev.coppice.planner.parse.StatementParser;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.typing.Parameters;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the plain plan of one statement. */
public final class Binder {
  private final QueryBinder queries;
  private final SqlNodes nodes;
  private final SnapshotCatalog catalog;
  private final Variables variables = new Variables();

  /** The types are those of the bound values, or null to infer them. */
  public Binder(
      ParsedQuery query,
      Snapshot snapshot,
      FunctionLibrary functions,
      SystemTables systemTables,
      FileCatalog files,
      @Nullable List<DataType> parameterTypes) {
    this(query.parameterCount(), snapshot, functions, systemTables, files, parameterTypes);
  }

  Binder(
      int parameterCount,
      Snapshot snapshot,
      FunctionLibrary functions,
      SystemTables systemTables,
      FileCatalog files,
      @Nullable List<DataType> parameterTypes) {
    TypeChecker typing = new TypeChecker(functions, new Parameters(parameterCount, parameterTypes));
    queries = new QueryBinder(typing, variables);
    nodes = queries.nodes();
    catalog = new SnapshotCatalog(snapshot, systemTables, files, typing);
  }

  public BoundQuery bind(Statement.RowSource source) {
    BoundRelation rows = rowsOf(source, (ParsedQuery) source.query());
    return new BoundQuery(
        WrittenText.keptIn(rows.plan(), variables, nodes.typing().library()),
        columnsOf(rows),
        nodes.typing().parameters().types(),
        catalog.lookups());
  }

  /** The plan of a materialized view's own query, which reads no stored rows of any view. */
  public static BoundQuery bind(
      View view, Snapshot snapshot, FunctionLibrary functions, SystemTables systemTables) {
    FileCatalog noFiles =
        file -> {
          throw new CoppiceException(
              ErrorCode.NOT_REPEATABLE,
              "materialized view %s cannot use the file %s, which changes while the tables do not; load it into a table"
                  .formatted(view.name(), file.path()));
        };
    Binder binder = new Binder(0, snapshot, functions, systemTables, noFiles, List.of());
    ParsedQuery query = StatementParser.parseQuery(view.text(), view.schema());
    BoundRelation rows =
        binder.queries.bind(query.toNode(binder.nodes, binder.catalog.overTablesFor(view)));
    return new BoundQuery(rows.plan(), columnsOf(rows), List.of(), binder.catalog.lookups());
  }

  private BoundRelation rowsOf(Statement.RowSource source, ParsedQuery query) {
    if (source instanceof Statement.Insert insert) {
      Table table = storedIn(insert.table());
      catalog.partitionOf(table, insert.partition());
      return new InsertBinder(table, binding()).bind(insert.columns(), query);
    } else if (source instanceof Modification change) {
      Table table =
          change.verb() == Modification.Verb.DELETE
              ? catalog.userTable(change.table())
              : storedIn(change.table());
      PartitionRef partition = catalog.partitionOf(table, change.partition());
      return new ModificationBinder(change, table, partition, binding()).bind(query);
    }
    return query.fillsNewTable() ? forNewTable(query) : queries.bind(query.toNode(nodes, catalog));
  }

  private Table storedIn(String name) {
    Table table = catalog.userTable(name);
    if (table.columns().stream().anyMatch(column -> column.type().isFloating())) {
      nodes.typing().computeForNumbers();
    }
    return table;
  }

  private BoundRelation forNewTable(ParsedQuery query) {
    TypeChecker typing = nodes.typing();
    typing.computeForNumbers();
    BoundRelation rows = queries.bind(query.toNode(nodes, catalog));
    ProjectionBuilder columns = new ProjectionBuilder(rows.plan(), variables);
    List<Variable> fields =
        rows.fields().stream()
            .map(field -> columns.of(typing.meeting(field.type().asColumn(), field), field.name()))
            .toList();
    return new BoundRelation(columns.plan(), fields, rows.names());
  }

  static List<QueryPlan.ResultColumn> columnsOf(BoundRelation rows) {
    return IntStream.range(0, rows.fields().size())
        .mapToObj(at -> new QueryPlan.ResultColumn(rows.names().get(at), rows.fields().get(at)))
        .toList();
  }

  DmlContext binding() {
    return new DmlContext(nodes, catalog, variables, queries::bind);
  }
}
