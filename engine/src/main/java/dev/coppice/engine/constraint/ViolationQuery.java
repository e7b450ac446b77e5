package dev.coppice.engine.constraint;

import com.google.common.collect.Iterables;
import dev.coppice.engine.operator.Execution;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.DataFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One search for offending rows, laid out by hand: the changed rows are always the build side, and
 * their keys restrict the scan of the table, so that the cost follows the size of the change.
 */
final class ViolationQuery {
  /** A plan, and the columns that it is about. */
  record Keyed(Plan plan, List<Variable> keys) {}

  private final DataFiles files;
  private final StatementControl control;

  /** What the scans read, under names of its own. */
  private final Map<String, Table> tables = new HashMap<>();

  private int ids;

  ViolationQuery(DataFiles files, StatementControl control) {
    this.files = files;
    this.control = control;
  }

  /** Some columns of some of a table's rows. */
  Keyed rows(Table table, List<Segment> segments, List<Integer> columns) {
    Scan scan = scan(table.holding(segments), columns);
    return new Keyed(scan, scan.outputs());
  }

  /** The same, without the rows that have a NULL among those columns. */
  Keyed completeKeys(Table table, List<Segment> segments, List<Integer> columns) {
    Keyed rows = rows(table, segments, columns);
    List<Expression> present =
        rows.keys().stream().<Expression>map(key -> new Not(new IsNull(key))).toList();
    return new Keyed(new Filter(rows.plan(), Logical.and(present)), rows.keys());
  }

  Keyed distinct(Keyed rows) {
    return new Keyed(Aggregate.of(rows.plan(), rows.keys(), List.of()), rows.keys());
  }

  /** The keys that occur more than once. */
  Keyed repeated(Keyed rows) {
    Variable count = new Variable(ids++, "COUNT(*)", DataType.BIGINT);
    AggregateCall call = AggregateCall.of(count, StandardFunction.COUNT, List.of());
    return new Keyed(
        new Filter(
            Aggregate.of(rows.plan(), rows.keys(), List.of(call)),
            new Comparison(Comparison.Operator.GREATER, count, new Literal(1L, DataType.BIGINT))),
        rows.keys());
  }

  /** The keys that no row of the table has in these columns. */
  Keyed absentFrom(Table table, List<Integer> columns, Keyed keys) {
    return new Keyed(
        join(JoinKind.RIGHT_ANTI, table, scan(table, columns), columns, keys, keys.keys()),
        keys.keys());
  }

  /**
   * The rows of the table that have one of the keys in these columns.
   *
   * @param wanted the positions to return, among which are those columns
   */
  Keyed matching(Table table, List<Integer> columns, Keyed keys, List<Integer> wanted) {
    Scan scan = scan(table, wanted);
    return new Keyed(
        join(JoinKind.LEFT_SEMI, table, scan, columns, keys, scan.outputs()), scan.outputs());
  }

  private Scan scan(Table table, List<Integer> columns) {
    String name = "rows " + tables.size();
    tables.put(name, table);
    Map<Variable, Integer> positions = new LinkedHashMap<>();
    for (int position : columns) {
      Column column =
          position == Scan.ROW_ID
              ? new Column("ROWID", DataType.BIGINT, false)
              : table.columns().get(position);
      positions.put(new Variable(ids++, column.name(), column.type()), position);
    }
    return Scan.full(ScanSource.ofTable(name, name, null), positions);
  }

  private Join join(
      JoinKind kind,
      Table table,
      Scan scan,
      List<Integer> columns,
      Keyed build,
      List<Variable> outputs) {
    List<JoinKey> keys = new ArrayList<>();
    List<Restriction> restrictions = new ArrayList<>();
    for (int position : columns) {
      Variable column = Iterables.find(scan.outputs(), each -> scan.positionOf(each) == position);
      Variable key = build.keys().get(keys.size());
      JoinKey.RuntimeFilter runtimeFilter = null;
      if (RuntimeFilterRoute.comparesExactly(column.type(), key.type())) {
        runtimeFilter = new JoinKey.RuntimeFilter(ids++, columns.size() == 1);
        String index = table.indexOn(position).map(Index::name).orElse(null);
        restrictions.add(new Restriction.ByJoin(column, runtimeFilter.id(), index, column));
      }
      keys.add(new JoinKey(column, key, false, runtimeFilter));
    }
    Scan fed = scan.withRestrictions(restrictions);
    return new Join(kind, fed, build.plan(), keys, Literal.TRUE, null, outputs, List.of());
  }

  /** The first row, if there is one, as {@code (A, B) = (1, 'x')}. */
  Optional<String> first(Keyed rows) {
    try (Execution run = run(rows)) {
      return Optional.ofNullable(run.nextWithRows()).map(batch -> describe(rows.keys(), batch));
    }
  }

  Execution run(Keyed rows) {
    QueryPlan plan = QueryPlan.of(rows.plan(), rows.keys());
    return Execution.overTables(plan, new Snapshot(0, tables), files, control);
  }

  private static String describe(List<Variable> columns, Batch batch) {
    if (columns.isEmpty()) {
      return "any values";
    }
    List<String> values = new ArrayList<>();
    for (Variable column : columns) {
      Object value = batch.column(values.size()).get(0);
      values.add(Values.toSql(value == null ? null : Values.asDeclared(value, column.type())));
    }
    return (columns.size() == 1 ? "%s = %s" : "(%s) = (%s)")
        .formatted(
            columns.stream().map(Variable::name).collect(Collectors.joining(", ")),
            String.join(", ", values));
  }
}
