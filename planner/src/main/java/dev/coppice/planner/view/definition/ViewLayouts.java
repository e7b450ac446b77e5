package dev.coppice.planner.view.definition;

import dev.coppice.planner.bind.BoundQuery;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.optimize.projection.PruneColumns;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a new materialized view stores, or refuses it.
 *
 * @param binds whether the view's text still makes sense in another catalog
 */
public record ViewLayouts(
    View view,
    BoundQuery query,
    Snapshot snapshot,
    FunctionLibrary functions,
    Predicate<Snapshot> binds) {
  public ViewLayout of(@Nullable Rollup rollup, List<String> partitionedBy) {
    query.root().flatten().forEach(this::requireRepeatable);
    Map<String, List<String>> needs = needs();
    List<Integer> leading = partitionedBy.stream().map(this::positionOf).distinct().toList();
    if (rollup == null) {
      List<String> tables =
          needs.keySet().stream().filter(name -> snapshot.findTable(name).isPresent()).toList();
      return new ViewLayout(
          wholeColumns(), null, Map.of(), tables, needs, leading, ViewLayout.REVISION);
    }
    return new ViewLayout(
        rollup.storedColumns(functions),
        rollup.fact().table(),
        rollup.factColumns(),
        rollup.tables().stream().skip(1).map(Scan::table).distinct().toList(),
        needs,
        leading.stream().flatMap(column -> keysOf(column, rollup).stream()).distinct().toList(),
        ViewLayout.REVISION);
  }

  private void requireRepeatable(Plan step) {
    if (step instanceof SystemScan scan) {
      throw notRepeatable(scan.name());
    } else if (step instanceof Generate generate && generate.source() != Generate.Source.ROWNUM) {
      throw notRepeatable(
          generate.sequence() == null
              ? generate.source().name()
              : "sequence " + generate.sequence());
    } else if (step instanceof Scan scan && scan.source().partition() != null) {
      throw new CoppiceException(
          ErrorCode.INVALID_DEFINITION,
          "materialized view %s cannot name a partition of %s, which may be dropped, split or renamed; choose its rows with WHERE"
              .formatted(view.name(), scan.table()));
    }
    for (Expression node : step.expressions().stream().flatMap(Expression::flatten).toList()) {
      if (node instanceof Call call && call.function().is(FunctionTrait.STABLE)) {
        throw notRepeatable(call.function().sqlName());
      }
    }
  }

  private CoppiceException notRepeatable(String source) {
    return new CoppiceException(
        ErrorCode.NOT_REPEATABLE,
        "materialized view %s cannot use %s, which changes while the tables do not; apply it in the queries that read the view"
            .formatted(view.name(), source));
  }

  private List<Column> wholeColumns() {
    List<Column> columns = new ArrayList<>();
    for (QueryPlan.ResultColumn column : query.columns()) {
      String name = view.columns().get(columns.size());
      DataType type = column.variable().type();
      if (!type.kind().isStorable()) {
        throw new CoppiceException(
            ErrorCode.INVALID_DEFINITION,
            "column %s of materialized view %s has the type %s, which cannot be stored; CAST it"
                .formatted(name, view.name(), type));
      }
      columns.add(new Column(name, type, true));
    }
    return columns;
  }

  private int positionOf(String column) {
    if (!view.columns().contains(column)) {
      throw new CoppiceException(
          ErrorCode.NO_SUCH_COLUMN,
          "materialized view %s has no column %s to be partitioned by"
              .formatted(view.name(), column));
    }
    return view.columns().indexOf(column);
  }

  /** The places of the keys that one of the view's columns is computed from. */
  private List<Integer> keysOf(int column, Rollup rollup) {
    Set<Variable> sources = new LinkedHashSet<>(Set.of(query.columns().get(column).variable()));
    Plan step = query.root();
    for (; !(step instanceof Plan.Grouping); step = step.inputs().get(0)) {
      if (step instanceof Project project) {
        sources = sourcesOf(sources, project.outputs(), project.expressions());
      }
    }
    if (step instanceof GroupingSets grouping) {
      sources = sourcesOf(sources, grouping.keyOutputs(), grouping.keys());
    }
    List<Integer> keys =
        sources.stream().map(rollup.block()::valueOf).map(rollup.keys()::indexOf).toList();
    if (keys.contains(-1)) {
      throw new CoppiceException(
          ErrorCode.INVALID_DEFINITION,
          "materialized view %s cannot be partitioned by %s; choose a column that it groups by"
              .formatted(view.name(), view.columns().get(column)));
    }
    return keys;
  }

  private static Set<Variable> sourcesOf(
      Set<Variable> columns, List<Variable> outputs, List<? extends Expression> values) {
    Set<Variable> sources = new LinkedHashSet<>();
    for (Variable column : columns) {
      int at = outputs.indexOf(column);
      sources.addAll(at < 0 ? Set.of(column) : values.get(at).variables());
    }
    return sources;
  }

  /** A column that no result depends on is still needed if the text names it. */
  private Map<String, List<String>> needs() {
    Map<String, List<String>> needs = new TreeMap<>();
    Plan trimmed = PruneColumns.apply(query.root(), query.results());
    for (String name : query.names()) {
      snapshot.findView(name).ifPresent(inner -> needs.put(name, List.of()));
      snapshot.findTable(name).ifPresent(table -> needs.put(name, neededOf(table, trimmed)));
    }
    return needs;
  }

  private List<String> neededOf(Table table, Plan trimmed) {
    List<Integer> all = IntStream.range(0, table.columns().size()).boxed().toList();
    Set<Integer> unread = new HashSet<>(all);
    for (Scan scan : trimmed.nodesOf(Scan.class)) {
      if (scan.table().equals(table.name())) {
        unread.removeAll(scan.positions().values());
      }
    }
    if (!binds.test(hiding(unread, table))) {
      unread.removeIf(position -> !binds.test(hiding(Set.of(position), table)));
    }
    return table.columnNames(all.stream().filter(at -> !unread.contains(at)).toList());
  }

  private Snapshot hiding(Set<Integer> positions, Table table) {
    List<Column> columns = new ArrayList<>(table.columns());
    positions.forEach(at -> columns.set(at, columns.get(at).withName("\0" + at)));
    return snapshot.with(table.withColumns(columns));
  }
}
