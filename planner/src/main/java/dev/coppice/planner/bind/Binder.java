package dev.coppice.planner.bind;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    FileTypeAdvice advice = new FileTypeAdvice(files);
    SnapshotCatalog catalog = catalogOf(snapshot, advice, context, storesNumbers(source, snapshot));
    BoundRelation rows;
    try {
      rows = source.accept(new RowBinder(context, catalog, new CalciteBinder(context, catalog)));
    } catch (CoppiceException error) {
      throw advice.addedTo(error);
    }
    if (catalog.storesNumbers()) {
      rows = new StoredQuotients(context.variables(), context.typing()).keptIn(rows);
    }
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
    SnapshotCatalog catalog = catalogOf(snapshot, noFiles, context, false).asSeenBy(view, false);
    BoundRelation rows = new CalciteBinder(context, catalog).query(query);
    return new BoundQuery(rows.plan(), columnsOf(rows), List.of(), Set.copyOf(catalog.lookups()));
  }

  /** Binds the rows that each kind of statement returns or stores. */
  private record RowBinder(BindContext context, SnapshotCatalog catalog, CalciteBinder calcite)
      implements Statement.RowSourceVisitor<BoundRelation> {
    @Override
    public BoundRelation visit(Statement.Select select) {
      ParsedQuery query = (ParsedQuery) select.query();
      if (!query.fillsNewTable()) {
        return calcite.query(query);
      }
      // In CREATE TABLE AS, each value is converted as its new column will hold it.
      TypeChecker typing = context.typing();

      BoundRelation rows = calcite.query(query);
      ProjectionBuilder columns = new ProjectionBuilder(rows.plan(), context.variables());
      List<Variable> fields =
          mapList(
              rows.fields(),
              field -> columns.of(typing.coerce(field.type().asColumn(), field), field.name()));
      return new BoundRelation(columns.plan(), fields, rows.names());
    }

    @Override
    public BoundRelation visit(Statement.CopyTo copy) {
      return calcite.query((ParsedQuery) copy.query());
    }

    @Override
    public BoundRelation visit(Statement.Insert insert) {
      Table table = catalog.userTable(insert.table());
      catalog.partitionOf(table, insert.partition());
      return calcite.insert(table, insert.columns(), (ParsedQuery) insert.query());
    }

    @Override
    public BoundRelation visit(Modification change) {
      Table table = catalog.userTable(change.table());

      return calcite.modification(change, table, catalog.partitionOf(table, change.partition()));
    }
  }

  private static boolean storesNumbers(Statement.RowSource source, Snapshot snapshot) {
    if (source instanceof Modification change) {
      return change.verb() != Modification.Verb.DELETE && hasNumbers(change.table(), snapshot);
    }
    return source instanceof Statement.Insert insert
        ? hasNumbers(insert.table(), snapshot)
        : ((ParsedQuery) source.query()).fillsNewTable();
  }

  private static boolean hasNumbers(String table, Snapshot snapshot) {
    return anyMatch(
        snapshot.findTable(table).map(Table::columns).orElse(List.of()),
        column -> column.type().isFloating());
  }

  /** The condition of a CHECK, over variables whose ids are the positions of their columns. */
  public Expression checkOf(Table table, String text, Snapshot snapshot) {
    Check key = new Check(table.name(), table.columns(), text);
    return checks
        .asMap()
        .computeIfAbsent(key, absent -> withoutStatement(snapshot).check(table, text));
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
    SnapshotCatalog noTables =
        catalogOf(new Snapshot(0, Map.of()), FileCatalog.NONE, context, false);
    return new CalciteBinder(context, noTables).constant((ParsedQuery) value);
  }

  BindContext contextOf(Query query, @Nullable List<DataType> parameterTypes) {
    return contextOf(new Parameters(((ParsedQuery) query).parameterCount(), parameterTypes));
  }

  private BindContext contextOf(Parameters parameters) {
    return new BindContext(new TypeChecker(functions, parameters), new Variables());
  }

  private SnapshotCatalog catalogOf(
      Snapshot snapshot, FileCatalog files, BindContext context, boolean storesNumbers) {
    return new SnapshotCatalog(
        snapshot,
        systemTables,
        files,
        context.typing(),
        partitions(),
        new HashSet<>(),
        Map.of(),
        true,
        storesNumbers);
  }

  private CalciteBinder withoutStatement(Snapshot snapshot) {
    BindContext context = contextOf(new Parameters(0, null));
    return new CalciteBinder(context, catalogOf(snapshot, FileCatalog.NONE, context, false));
  }

  private static QueryPlan planOf(BoundRelation row) {
    return new QueryPlan(row.plan(), columnsOf(row));
  }

  private static List<QueryPlan.ResultColumn> columnsOf(BoundRelation rows) {
    List<QueryPlan.ResultColumn> columns = new ArrayList<>();
    for (Variable field : rows.fields()) {
      columns.add(new QueryPlan.ResultColumn(rows.names().get(columns.size()), field));
    }
    return List.copyOf(columns);
  }
}
