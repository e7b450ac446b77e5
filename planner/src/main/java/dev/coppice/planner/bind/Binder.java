package dev.coppice.planner.bind;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Streams;
import dev.coppice.planner.calcite.CalciteBinder;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.parse.StatementParser;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.ProjectionBuilder;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.Query;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.planner.typing.Parameters;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the names and types of parsed statements, and makes their first plans. Thread-safe. */
public final class Binder {
  private static final int CACHED_CHECKS = 1000;

  /** Everything that a bound CHECK depends on. */
  private record Check(String table, List<Column> columns, String text) {}

  private final FunctionLibrary functions;
  private final SystemTables systemTables;
  private final Cache<Check, Expression> checks =
      CacheBuilder.newBuilder().maximumSize(CACHED_CHECKS).build();

  public Binder(FunctionLibrary functions, SystemTables systemTables) {
    this.functions = functions;
    this.systemTables = systemTables;
  }

  /** The types are those of the bound values, or null to infer them. */
  public BoundQuery bind(
      Statement.RowSource source,
      Snapshot snapshot,
      FileCatalog files,
      @Nullable List<DataType> parameterTypes) {
    BindContext context = contextOf(source.query(), parameterTypes);
    SnapshotCatalog catalog = catalogOf(snapshot, files, context);
    BoundRelation rows = rowsOf(source, context, catalog);
    return new BoundQuery(
        WrittenText.keptIn(rows.plan(), context.variables(), functions),
        columnsOf(rows),
        context.typing().parameters().types(),
        Set.copyOf(catalog.lookups()));
  }

  /** The plan of a materialized view's own query, which reads no stored rows of any view. */
  public BoundQuery bind(View view, Snapshot snapshot) {
    FileCatalog noFiles =
        file -> {
          throw new CoppiceException(
              ErrorCode.NOT_REPEATABLE,
              "materialized view %s cannot use the file %s, which changes while the tables do not; load it into a table"
                  .formatted(view.name(), file.path()));
        };
    ParsedQuery query = StatementParser.parseQuery(view.text(), view.schema());
    BindContext context = contextOf(query, List.of());
    SnapshotCatalog catalog = catalogOf(snapshot, noFiles, context).asSeenBy(view, false);
    BoundRelation rows = new CalciteBinder(context, catalog).query(query);
    return new BoundQuery(rows.plan(), columnsOf(rows), List.of(), Set.copyOf(catalog.lookups()));
  }

  private static BoundRelation rowsOf(
      Statement.RowSource source, BindContext context, SnapshotCatalog catalog) {
    ParsedQuery query = (ParsedQuery) source.query();
    CalciteBinder calcite = new CalciteBinder(context, catalog);
    if (source instanceof Statement.Insert insert) {
      Table table = catalog.userTable(insert.table());
      prepareToStore(table, context);
      catalog.partitionOf(table, insert.partition());
      return calcite.insert(table, insert.columns(), query);
    } else if (source instanceof Modification change) {
      Table table = catalog.userTable(change.table());
      if (change.verb() != Modification.Verb.DELETE) {
        prepareToStore(table, context);
      }
      return calcite.modification(change, table, catalog.partitionOf(table, change.partition()));
    } else if (!query.fillsNewTable()) {
      return calcite.query(query);
    }
    context.typing().computeForNumbers();
    return withColumnTypes(calcite.query(query), context);
  }

  private static void prepareToStore(Table table, BindContext context) {
    if (table.columns().stream().anyMatch(column -> column.type().isFloating())) {
      context.typing().computeForNumbers();
    }
  }

  /** The rows of CREATE TABLE AS, with each value converted as its new column will hold it. */
  private static BoundRelation withColumnTypes(BoundRelation rows, BindContext context) {
    TypeChecker typing = context.typing();
    ProjectionBuilder columns = new ProjectionBuilder(rows.plan(), context.variables());
    List<Variable> fields =
        rows.fields().stream()
            .map(field -> columns.of(typing.coerce(field.type().asColumn(), field), field.name()))
            .toList();
    return new BoundRelation(columns.plan(), fields, rows.names());
  }

  /** The condition of a CHECK, over variables whose ids are the positions of their columns. */
  public Expression checkOf(Table table, String text, Snapshot snapshot) {
    return checks
        .asMap()
        .computeIfAbsent(
            new Check(table.name(), table.columns(), text),
            absent -> withoutStatement(snapshot).check(table, text));
  }

  /** One row with the defaults of the columns at these positions. */
  public QueryPlan defaultsOf(Table table, List<Integer> columns, Snapshot snapshot) {
    return planOf(withoutStatement(snapshot).defaults(table, columns));
  }

  /** A new row: each given column is the parameter with its position, and the rest are defaults. */
  public QueryPlan rowOf(Table table, List<Integer> given, Snapshot snapshot) {
    return planOf(withoutStatement(snapshot).newRow(table, given));
  }

  /** An argument of a procedure, as an expression of literals, binds and the session's values. */
  public Expression argumentOf(Query argument, List<DataType> parameterTypes) {
    SourcePosition position = ((ParsedQuery) argument).position();
    return constantOf(argument, contextOf(argument, parameterTypes))
        .orElseThrow(
            () ->
                position.error(
                    ErrorCode.INVALID_PROCEDURE_CALL,
                    "an argument of a procedure cannot read a column or a query; put a name in single quotes"));
  }

  public PartitionBoundBinder partitions() {
    return new PartitionBoundBinder(this, functions);
  }

  /** The typed expression, unless it reads a column or a query. */
  Optional<Expression> constantOf(Query value, BindContext context) {
    SnapshotCatalog noTables = catalogOf(new Snapshot(0, Map.of()), FileCatalog.NONE, context);
    return new CalciteBinder(context, noTables).constant((ParsedQuery) value);
  }

  BindContext contextOf(Query query, @Nullable List<DataType> parameterTypes) {
    return contextOf(new Parameters(((ParsedQuery) query).parameterCount(), parameterTypes));
  }

  private BindContext contextOf(Parameters parameters) {
    return new BindContext(new TypeChecker(functions, parameters), new Variables());
  }

  private SnapshotCatalog catalogOf(Snapshot snapshot, FileCatalog files, BindContext context) {
    return new SnapshotCatalog(
        snapshot,
        systemTables,
        files,
        context.typing(),
        partitions(),
        new HashSet<>(),
        Map.of(),
        true);
  }

  private CalciteBinder withoutStatement(Snapshot snapshot) {
    BindContext context = contextOf(new Parameters(0, null));
    return new CalciteBinder(context, catalogOf(snapshot, FileCatalog.NONE, context));
  }

  private static QueryPlan planOf(BoundRelation row) {
    return new QueryPlan(row.plan(), columnsOf(row), OptionalInt.empty(), List.of());
  }

  private static List<QueryPlan.ResultColumn> columnsOf(BoundRelation rows) {
    return Streams.zip(rows.names().stream(), rows.fields().stream(), QueryPlan.ResultColumn::new)
        .toList();
  }
}
