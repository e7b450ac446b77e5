package dev.coppice.planner.bind;

import dev.coppice.planner.calcite.CalciteBinder;
import dev.coppice.planner.decorrelate.BindContext;
import dev.coppice.planner.decorrelate.ProjectionBuilder;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.parse.StatementParser;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.Query;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.typing.Parameters;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the plain plan of one statement. */
public final class Binder {
  private final TypeChecker typing;
  private final Variables variables = new Variables();
  private final SnapshotCatalog catalog;

  /** The types are those of the bound values, or null to infer them. */
  public Binder(
      ParsedQuery query,
      Snapshot snapshot,
      FunctionLibrary functions,
      SystemTables systemTables,
      FileCatalog files,
      @Nullable List<DataType> parameterTypes) {
    this(
        new TypeChecker(functions, new Parameters(query.parameterCount(), parameterTypes)),
        snapshot,
        systemTables,
        files);
  }

  Binder(TypeChecker typing, Snapshot snapshot, SystemTables systemTables, FileCatalog files) {
    this.typing = typing;
    catalog = new SnapshotCatalog(snapshot, systemTables, files, typing);
  }

  CalciteBinder calcite() {
    return calcite(catalog);
  }

  private CalciteBinder calcite(NameResolver names) {
    return new CalciteBinder(new BindContext(typing, variables), names);
  }

  /** The typed expression, unless it reads a column or a query. */
  static Optional<Expression> constantOf(
      Query value, TypeChecker typing, SystemTables systemTables) {
    return new Binder(typing, new Snapshot(0, Map.of()), systemTables, FileCatalog.NONE)
        .calcite()
        .constant((ParsedQuery) value);
  }

  public BoundQuery bind(Statement.RowSource source) {
    BoundRelation rows = rowsOf(source, (ParsedQuery) source.query());
    return new BoundQuery(
        WrittenText.keptIn(rows.plan(), variables, typing.library()),
        columnsOf(rows),
        typing.parameters().types(),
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
    ParsedQuery query = StatementParser.parseQuery(view.text(), view.schema());
    Binder binder = new Binder(query, snapshot, functions, systemTables, noFiles, List.of());
    BoundRelation rows = binder.calcite(binder.catalog.overTablesFor(view)).query(query);
    return new BoundQuery(rows.plan(), columnsOf(rows), List.of(), binder.catalog.lookups());
  }

  private BoundRelation rowsOf(Statement.RowSource source, ParsedQuery query) {
    if (source instanceof Statement.Insert insert) {
      Table table = storedIn(insert.table());
      catalog.partitionOf(table, insert.partition());
      return calcite().insert(table, insert.columns(), query);
    } else if (source instanceof Modification change) {
      Table table =
          change.verb() == Modification.Verb.DELETE
              ? catalog.userTable(change.table())
              : storedIn(change.table());
      return calcite().modification(change, table, catalog.partitionOf(table, change.partition()));
    }
    return query.fillsNewTable() ? forNewTable(query) : calcite().query(query);
  }

  private Table storedIn(String name) {
    Table table = catalog.userTable(name);
    if (table.columns().stream().anyMatch(column -> column.type().isFloating())) {
      typing.computeForNumbers();
    }
    return table;
  }

  private BoundRelation forNewTable(ParsedQuery query) {

    typing.computeForNumbers();
    BoundRelation rows = calcite().query(query);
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
}
