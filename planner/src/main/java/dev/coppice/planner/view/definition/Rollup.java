package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The aggregate of a view that keeps partial results for each leaf of a fact table: groups of the
 * rows of some joined tables. Whatever the view's query does above it is done when it is read.
 *
 * <p>Its variables have negative ids, which say the table and the position. So a query's
 * expressions can be restated in them, and compared with its own.
 *
 * @param tables the fact table, the others of inner joins, and those of left joins. A table's index
 *     here is called its place.
 * @param keys with the arguments of DISTINCT aggregates
 * @param measures {@link PartialAggregate#ROWS} first
 */
public record Rollup(
    List<Scan> tables, JoinBlock block, List<Expression> keys, List<PartialAggregate> measures) {
  private static final int IDS_PER_TABLE = 1 << 16;

  /**
   * The rollup of an aggregate, if it reads only tables and all its calls can be computed in parts.
   *
   * @param fact null to choose one
   */
  public static Optional<Rollup> of(
      Plan.Grouping grouped, @Nullable String fact, Snapshot snapshot) {
    JoinBlock block = JoinBlock.of(grouped.input());
    List<Scan> scans = block.tables();
    if (scans.size() < block.inputs().size() + block.attachments().size()) {
      return Optional.empty();
    }
    List<Expression> keys = new ArrayList<>(grouped.keys().stream().map(block::valueOf).toList());
    List<PartialAggregate> measures = new ArrayList<>(List.of(PartialAggregate.ROWS));
    for (AggregateCall call : grouped.calls()) {
      List<PartialAggregate> parts = PartialAggregate.partsOf(call, block::valueOf);
      if (PartialAggregate.needsValues(call)) {
        call.variables().map(block::valueOf).forEach(keys::add);
      } else if (parts.isEmpty()) {
        return Optional.empty();
      } else {
        measures.addAll(parts);
        if (call.function() == StandardFunction.SUM) {
          // With its count, a sum serves for an average too.
          measures.add(PartialAggregate.counting(parts.get(0).argument()));
        }
      }
    }
    keys.removeIf(Expression::isConstant);
    if (Stream.concat(keys.stream(), measures.stream().map(PartialAggregate::argument))
        .anyMatch(each -> !each.type().kind().isStorable())) {
      return Optional.empty();
    }
    List<Scan> ordered = new ArrayList<>(scans);
    String factName = fact == null ? likelyFact(block, measures, snapshot) : fact;
    Scan first =
        scans.stream().filter(scan -> scan.table().equals(factName)).findFirst().orElseThrow();
    ordered.remove(first);
    ordered.add(0, first);
    return Optional.of(new Rollup(ordered, block, keys, measures).inOwnVariables(snapshot));
  }

  private static String likelyFact(
      JoinBlock block, List<PartialAggregate> measures, Snapshot snapshot) {
    Set<Variable> measured = new HashSet<>();
    measures.forEach(measure -> measured.addAll(measure.argument().variables()));
    return block.inputs().stream()
        .map(Scan.class::cast)
        .max(
            Comparator.<Scan, Boolean>comparing(scan -> scan.tableIn(snapshot).isPartitioned())
                .thenComparing(scan -> !Collections.disjoint(measured, scan.outputs()))
                .thenComparingLong(scan -> scan.tableIn(snapshot).rowCount()))
        .orElseThrow()
        .table();
  }

  private Rollup inOwnVariables(Snapshot snapshot) {
    Map<Variable, Variable> own = new HashMap<>();
    for (int at = 0; at < tables.size(); at++) {
      own.putAll(variablesFor(tables.get(at), at, snapshot));
    }
    Renaming renaming = new Renaming(column -> own.getOrDefault(column, column));
    JoinBlock flat = JoinBlock.of(renaming.deep(block.toPlan()));
    Map<Variable, Expression> computed = new HashMap<>(own);
    block.computed().forEach((column, value) -> computed.put(column, renaming.of(value)));
    return new Rollup(
        tables.stream().map(scan -> (Scan) renaming.deep(scan)).toList(),
        new JoinBlock(flat.inputs(), flat.attachments(), flat.conjuncts(), computed),
        Plans.distinct(keys.stream().map(renaming::of).toList()),
        Plans.distinct(
            measures.stream().map(each -> each.over(renaming.of(each.argument()))).toList()));
  }

  /** For each column of a scan, its variable if the scan were the table at this place. */
  public static Map<Variable, Variable> variablesFor(Scan scan, int place, Snapshot snapshot) {
    List<Column> columns = scan.tableIn(snapshot).columns();
    Map<Variable, Variable> variables = new HashMap<>();
    for (Variable column : scan.positions().keySet()) {
      int position = scan.positionOf(column);
      String name = position == Scan.ROW_ID ? column.name() : columns.get(position).name();
      variables.put(
          column, new Variable(-(place * IDS_PER_TABLE + position + 2), name, column.type()));
    }
    return variables;
  }

  public static boolean owns(Variable column) {
    return column.id() < 0;
  }

  /** The place among the tables of the one that has this column. */
  public static int placeOf(Variable column) {
    return -column.id() / IDS_PER_TABLE;
  }

  /** The column's position in its table. */
  public static int positionOf(Variable column) {
    return -column.id() % IDS_PER_TABLE - 2;
  }

  static Set<Integer> placesOf(Expression expression) {
    return expression.variables().stream().map(Rollup::placeOf).collect(Collectors.toSet());
  }

  public Scan fact() {
    return tables.get(0);
  }

  /** The conditions by which a table's rows are joined, or left out. */
  public List<Expression> conditionsOf(int place) {
    return block.optionalOn(tables.get(place)).orElse(block.conjuncts());
  }

  /** Those of them that read no other table, and can be tested on any row. */
  public List<Expression> filtersOf(int place) {
    return conditionsOf(place).stream()
        .filter(each -> placesOf(each).equals(Set.of(place)) && !FailureAnalysis.canFail(each))
        .toList();
  }

  /** The columns of a table on which anything that is stored depends. */
  public List<Variable> columnsReadOf(int place) {
    return Stream.of(
            keys.stream(),
            measures.stream().map(PartialAggregate::argument),
            block.conjuncts().stream(),
            block.attachments().stream().flatMap(each -> each.on().stream()))
        .flatMap(each -> each)
        .flatMap(each -> each.variables().stream())
        .filter(column -> placeOf(column) == place)
        .distinct()
        .toList();
  }

  public boolean isOptional(int place) {
    return block.optionalOn(tables.get(place)).isPresent();
  }

  /** The keys and then the measures. */
  public List<Column> storedColumns(FunctionLibrary functions) {
    return Stream.concat(
            keys.stream().map(key -> new Column(ColumnLabels.of(key), key.type(), true)),
            measures.stream()
                .map(each -> new Column(ColumnLabels.of(each), each.type(functions), true)))
        .toList();
  }

  /** By name, the fact table's columns that a key is equal to, and that key's place. */
  Map<String, Integer> factColumns() {
    PredicateImplication implication = new PredicateImplication(block.conjuncts());
    Map<String, Integer> columns = new HashMap<>();
    for (int at = 0; at < keys.size(); at++) {
      if (keys.get(at) instanceof Variable key) {
        for (Variable equal : implication.equalTo(key)) {
          if (placeOf(equal) == 0 && equal.type().equals(key.type())) {
            columns.putIfAbsent(equal.name(), at);
          }
        }
      }
    }
    return columns;
  }
}
