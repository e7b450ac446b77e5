package dev.coppice.planner.bind;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.planner.bind.scope.BoundRelation;
import dev.coppice.planner.bind.scope.FileCatalog;
import dev.coppice.planner.bind.scope.SystemTables;
import dev.coppice.planner.calcite.dml.ColumnValues;
import dev.coppice.planner.calcite.dml.DmlContext;
import dev.coppice.planner.calcite.dml.InsertBinder;
import dev.coppice.planner.calcite.dml.StoredExpressions;
import dev.coppice.planner.decorrelate.PendingProjection;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import java.util.List;
import java.util.OptionalInt;

/** Binds a table's defaults and checks outside any query. Thread-safe. */
public final class ColumnRuleBinder {
  private static final int CACHED_CHECKS = 1000;

  /** Everything that a bound CHECK depends on. */
  private record Check(String table, List<Column> columns, String text) {}

  private final FunctionLibrary functions;
  private final SystemTables systemTables;
  private final Cache<Check, Expression> checks =
      CacheBuilder.newBuilder().maximumSize(CACHED_CHECKS).build();

  public ColumnRuleBinder(FunctionLibrary functions, SystemTables systemTables) {
    this.functions = functions;
    this.systemTables = systemTables;
  }

  public Expression checkOf(Table table, String text, Snapshot snapshot) {
    return checks
        .asMap()
        .computeIfAbsent(
            new Check(table.name(), table.columns(), text),
            absent -> StoredExpressions.checkOf(table, text, newBinding(snapshot)));
  }

  public QueryPlan defaultsOf(Table table, List<Integer> positions, Snapshot snapshot) {
    DmlContext binding = newBinding(snapshot);
    ColumnValues values = new ColumnValues(table, binding);
    List<Column> columns = positions.stream().map(table.columns()::get).toList();
    List<Expression> defaults = columns.stream().map(values::defaultOf).toList();
    return planOf(
        new PendingProjection(values.withDraws(PendingProjection.ONE_ROW), defaults)
            .computeAs(binding.variablesFor(columns)));
  }

  public QueryPlan rowOf(Table table, List<Integer> given, Snapshot snapshot) {
    return planOf(new InsertBinder(table, newBinding(snapshot)).ofParameters(given));
  }

  private DmlContext newBinding(Snapshot snapshot) {
    return new Binder(0, snapshot, functions, systemTables, FileCatalog.NONE, null).binding();
  }

  private static QueryPlan planOf(BoundRelation row) {
    return new QueryPlan(row.plan(), Binder.columnsOf(row), OptionalInt.empty(), List.of());
  }
}
