package dev.coppice.planner.bind;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.planner.calcite.CalciteBinder;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.planner.typing.Parameters;
import dev.coppice.planner.typing.TypeChecker;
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
            absent -> newBinder(snapshot).check(table, text));
  }

  public QueryPlan defaultsOf(Table table, List<Integer> positions, Snapshot snapshot) {
    return planOf(newBinder(snapshot).defaults(table, positions));
  }

  public QueryPlan rowOf(Table table, List<Integer> given, Snapshot snapshot) {
    return planOf(newBinder(snapshot).newRow(table, given));
  }

  private CalciteBinder newBinder(Snapshot snapshot) {
    TypeChecker typing = new TypeChecker(functions, new Parameters(0, null));
    return new Binder(typing, snapshot, systemTables, FileCatalog.NONE).calcite();
  }

  private static QueryPlan planOf(BoundRelation row) {
    return new QueryPlan(row.plan(), Binder.columnsOf(row), OptionalInt.empty(), List.of());
  }
}
