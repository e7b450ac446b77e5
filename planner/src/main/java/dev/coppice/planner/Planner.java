package dev.coppice.planner;

import static dev.coppice.planner.budget.PlanningBudget.guarded;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.base.Throwables;
import dev.coppice.planner.bind.Binder;
import dev.coppice.planner.bind.BoundQuery;
import dev.coppice.planner.budget.DeepStack;
import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.explain.PassTrace;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.optimize.Optimizer;
import dev.coppice.planner.parse.StatementParser;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.analysis.Lineage;
import dev.coppice.planner.plan.analysis.PlanSize;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.PartitionBoundDefinition;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.statement.Query;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.view.ViewPlanner;
import dev.coppice.planner.view.rewrite.ViewRewriter;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionInterval;
import dev.coppice.storage.partition.PartitionScheme;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Parses and plans the statements of one database, and remembers its plans. Thread-safe. */
public final class Planner {

  private final FunctionLibrary functions;
  private final Binder binder;
  private final ViewPlanner views;
  private final PlanCache cache = new PlanCache();

  public Planner(FunctionLibrary functions, SystemTables systemTables) {
    this.functions = functions;
    binder = new Binder(functions, systemTables);
    views = new ViewPlanner(functions, binder);
  }

  public ViewPlanner views() {
    return views;
  }

  /** Parses one statement. A text that was seen lately in an equal context is not parsed again. */
  public ParsedStatement parse(String sql, SessionContext session) {
    return cache.statementOf(
        sql, session, () -> guarded(() -> StatementParser.parse(sql, session)));
  }

  /**
   * Plans a query, or the rows of an INSERT: all the table's columns in order, cast to their types.
   *
   * @param session the statement keeps the schema that it was parsed in, and its hints override the
   *     options
   * @param parameterTypes the types of the bound values, {@link DataType#NULL} for a null; or null
   *     when nothing is bound and the plan is only to be described
   */
  public PlannedQuery plan(
      Statement.RowSource source,
      Snapshot snapshot,
      SessionContext session,
      @Nullable List<DataType> parameterTypes,
      FileCatalog files) {
    PlanCache.Key key = keyOf(source, session, parameterTypes);
    PlannedQuery planned =
        cache
            .findPlan(key, snapshot, files)
            .orElseGet(
                () -> guarded(() -> planAnew(source, snapshot, key, files, Optimizer.UNTRACED)));
    DeepStack.requireRoomFor(planned.size().depth());
    return planned;
  }

  /**
   * Plans a statement anew, and returns the lines of EXPLAIN PASSES, also if a pass has a fault.
   */
  public List<String> tracePasses(
      Statement.RowSource source,
      Snapshot snapshot,
      SessionContext session,
      @Nullable List<DataType> parameterTypes,
      FileCatalog files) {
    PassTrace trace = new PassTrace(snapshot);
    PlanCache.Key key = keyOf(source, session, parameterTypes);
    try {
      guarded(() -> planAnew(source, snapshot, key, files, trace.restart()::add));
    } catch (CoppiceException failure) {
      if (failure.code() != ErrorCode.INTERNAL || trace.lines().isEmpty()) {
        throw failure;
      }
      trace.addFailure(Throwables.getRootCause(failure));
    }
    return trace.lines();
  }

  private static PlanCache.Key keyOf(
      Statement.RowSource source, SessionContext session, @Nullable List<DataType> parameterTypes) {
    return new PlanCache.Key(
        source.query().statementText(),
        session.withSchema(source.query().schema()),
        parameterTypes == null ? null : List.copyOf(parameterTypes));
  }

  private PlannedQuery planAnew(
      Statement.RowSource source,
      Snapshot snapshot,
      PlanCache.Key key,
      FileCatalog files,
      BiConsumer<String, Plan> trace) {
    ParsedQuery query = (ParsedQuery) source.query();
    List<FileRows> found = new ArrayList<>();
    FileCatalog watched =
        file -> {
          FileRows rows = files.find(file);
          found.add(rows);
          return rows;
        };
    BoundQuery bound = binder.bind(source, snapshot, watched, key.parameterTypes());
    PlanningBudget.descend(PlanSize.of(bound.root()).depth() / 6);
    PlanOptions options = query.text().withHints(key.session().options());
    trace.accept(Binder.class.getSimpleName(), bound.root());
    ViewRewriter.Result rewritten = views.rewrite(bound, snapshot, options);
    trace.accept(ViewRewriter.class.getSimpleName(), rewritten.root());
    List<QueryPlan.ResultColumn> columns = Lineage.trace(bound.root(), bound.columns(), snapshot);
    QueryPlan plan =
        new Optimizer(snapshot, options, functions)
            .optimize(rewritten.root(), columns, trace)
            .withNotes(rewritten.notes());
    PlanSize size = PlanSize.of(plan.root());
    ProductLimit.PLAN_DEPTH.check(size.depth());
    PlannedQuery planned = new PlannedQuery(plan, bound.parameterTypes(), bound.names(), size);
    cache.putPlan(key, planned, bound.lookups(), found, snapshot);
    return planned;
  }

  /** The bound of a partition or a subpartition of a table with these columns. */
  public PartitionBound boundOf(
      String name, PartitionBoundDefinition bound, List<Column> columns, PartitionScheme scheme) {
    return guarded(() -> binder.partitions().boundOf(name, bound, columns, scheme));
  }

  /** The value of an INTERVAL clause on a table with these columns. */
  public PartitionInterval intervalOf(Query width, List<Column> columns, PartitionScheme scheme) {
    List<Column> key = mapList(scheme.columns(), columns::get);
    return guarded(() -> binder.partitions().intervalOf(width, key));
  }

  /** An argument of a procedure, for binds of these types. */
  public Expression argumentOf(Query argument, List<DataType> parameterTypes) {
    return guarded(() -> binder.argumentOf(argument, parameterTypes));
  }

  /** A PARTITION or SUBPARTITION clause, with the values after FOR evaluated. */
  public PartitionRef resolve(PartitionName partition, Table table) {
    return guarded(() -> binder.partitions().resolve(partition, table));
  }

  /** The condition of a CHECK, over variables whose ids are the positions of their columns. */
  public Expression checkOf(Table table, String text, Snapshot snapshot) {
    return guarded(() -> binder.checkOf(table, text, snapshot));
  }

  /** One row with the defaults of these columns. */
  public QueryPlan defaultsOf(Table table, List<Integer> columns, Snapshot snapshot) {
    return guarded(() -> binder.defaultsOf(table, columns, snapshot));
  }

  /** A new row: each given column is the parameter with its position, and the rest are defaults. */
  public QueryPlan rowOf(Table table, List<Integer> given, Snapshot snapshot) {
    return guarded(() -> binder.rowOf(table, given, snapshot));
  }
}
