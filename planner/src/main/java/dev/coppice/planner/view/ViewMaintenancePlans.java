package dev.coppice.planner.view;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.optimize.Optimizer;
import dev.coppice.planner.optimize.aggregate.AggregateCalls;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.QueryPlan.ResultColumn;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.planner.view.definition.DimensionJoin;
import dev.coppice.planner.view.definition.Rollup;
import dev.coppice.planner.view.definition.ViewDefinition;
import dev.coppice.planner.view.rewrite.RewriteContext;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The queries that keep one materialized view. They run on a scratch catalog, in which the caller
 * has put {@link #LEAVES} and {@link #CHANGED}.
 */
public record ViewMaintenancePlans(ViewDefinition view, FunctionLibrary functions) {
  /**
   * The fact table with only some leaves filled, and a last column that has each leaf's position.
   */
  public static final String LEAVES = "\0leaves";

  /** A dimension with only the rows that have come or gone, and a last column that has 1 or -1. */
  public static final String CHANGED = "\0changed";

  /** The rows of a view that is kept whole. */
  public QueryPlan wholeRows(Snapshot snapshot) {
    List<Variable> order = mapList(view.layout().orderedBy(), view.columns()::get);
    return optimized(sorted(view.plan(), order), view.columns(), snapshot);
  }

  /** The stored columns and then the leaf's position, leaf by leaf, in the order to store them. */
  public QueryPlan viewPartitions(Snapshot scratch) {
    Rollup rollup = rollup();
    RewriteContext context = newContext(scratch);
    Scan leaves = leaves(context);
    Plan rows = Plans.replace(rollup.block().toPlan(), rollup.fact(), leaves);
    BoundRelation groups =
        context.group(
            rows, Plans.concat(List.of(lastColumnOf(leaves)), rollup.keys()), rollup.measures());
    List<Variable> stored = groups.fields().subList(1, groups.fields().size());
    List<Variable> position = groups.fields().subList(0, 1);
    List<Variable> order = mapList(keyOrder(scratch, leaves), stored::get);
    return optimized(
        sorted(groups.plan(), Plans.concat(position, order)),
        Plans.concat(stored, position),
        scratch);
  }

  /** The place among the stored columns of the count of each group's rows. */
  public int countColumn() {
    return rollup().keys().size();
  }

  /**
   * The places of the keys, in the order of the stored rows: those of PARTITION BY, and then the
   * dense before the sparse. Few values make long runs, so a filter on them skips whole blocks.
   */
  public List<Integer> keyOrder(Snapshot snapshot) {
    return keyOrder(snapshot, rollup().fact());
  }

  private List<Integer> keyOrder(Snapshot snapshot, Scan facts) {
    Estimator estimator = new Estimator(snapshot);
    List<Scan> tables = new ArrayList<>(rollup().tables());
    tables.set(0, facts);
    List<Expression> keys = rollup().keys();
    ToDoubleFunction<Variable> valuesOf =
        column -> estimator.of(tables.get(Rollup.placeOf(column))).distinct(column);
    List<Double> distinct =
        mapList(
            keys, key -> key.variables().stream().mapToDouble(valuesOf).reduce(1, (a, b) -> a * b));
    return Stream.concat(
            view.layout().orderedBy().stream(),
            IntStream.range(0, keys.size()).boxed().sorted(Comparator.comparing(distinct::get)))
        .distinct()
        .toList();
  }

  /**
   * For each dimension, a query that has a row if a fact could meet two of its rows. Empty if one
   * is joined in such a way that no query could tell.
   */
  public Optional<List<QueryPlan>> duplicateKeys(Snapshot snapshot) {
    List<QueryPlan> plans = new ArrayList<>();
    for (int place = 1; place < rollup().tables().size(); place++) {
      DimensionJoin join = view.joins().get(place);
      if (join == null) {
        return Optional.empty();
      } else if (!hasEnforcedKey(place, join, snapshot)) {
        plans.add(duplicateKeys(place, join, snapshot));
      }
    }
    return Optional.of(plans);
  }

  private boolean hasEnforcedKey(int place, DimensionJoin join, Snapshot snapshot) {
    List<Integer> joinedOn = mapList(join.columns(), Rollup::positionOf);
    return anyMatch(
        rollup().tables().get(place).tableIn(snapshot).keys(),
        key -> key.enforced() && joinedOn.containsAll(key.columns()));
  }

  private QueryPlan duplicateKeys(int place, DimensionJoin join, Snapshot snapshot) {
    List<Expression> kept = new ArrayList<>(rollup().filtersOf(place));
    join.columns().forEach(column -> kept.add(Not.isNull(column)));
    Plan rows = Plans.filter(rollup().tables().get(place), kept);
    BoundRelation groups =
        newContext(snapshot).group(rows, join.columns(), List.of(PartialAggregate.ROWS));
    Variable count = groups.fields().get(join.columns().size());
    Expression repeated = new Comparison(Comparison.Operator.GREATER, count, Literal.of(1L));
    return optimized(new Filter(groups.plan(), repeated), List.of(count), snapshot);
  }

  /**
   * For each place at which the view joins a table, a query for the positions of the leaves that
   * hold a key of its changed rows. Empty if it is joined in such a way that any leaf may change.
   */
  public Optional<List<QueryPlan>> leavesHolding(String table, Snapshot scratch) {
    List<QueryPlan> plans = new ArrayList<>();
    for (int place = 1; place < rollup().tables().size(); place++) {
      if (rollup().tables().get(place).table().equals(table)) {
        if (!view.joins().containsKey(place)) {
          return Optional.empty();
        }
        plans.add(leavesHolding(place, scratch));
      }
    }
    return Optional.of(plans);
  }

  private QueryPlan leavesHolding(int place, Snapshot scratch) {
    RewriteContext context = newContext(scratch);
    Scan leaves = leaves(context);
    Plan rows = changesAt(place, context);
    for (int child = place; child > 0; ) {
      DimensionJoin join = requireNonNull(view.joins().get(child));
      child = join.parent();
      Plan parent = child == 0 ? leaves : rollup().tables().get(child);
      rows = Plans.join(JoinKind.LEFT_SEMI, parent, rows, join.condition(), null);
    }
    List<Variable> position = List.of(lastColumnOf(leaves));
    return optimized(Aggregate.of(rows, position, List.of()), position, scratch);
  }

  /** A row that has gone cancels one that has come, if they agree in all that the view reads. */
  private Plan changesAt(int place, RewriteContext context) {
    Scan changed = scratchScan(CHANGED, rollup().tables().get(place), context);
    List<Variable> read = rollup().columnsReadOf(place);
    if (anyMatch(read, column -> column.type().kind() == TypeKind.DOUBLE)) {
      // 0 and -0 would cancel.
      return changed;
    }
    AggregateCalls calls = context.newCalls();
    Variable net = calls.add(StandardFunction.SUM, List.of(lastColumnOf(changed)), null);
    return new Filter(
        Aggregate.of(changed, read, calls.list()),
        new Comparison(Comparison.Operator.NOT_EQUAL, net, Literal.of(0L)));
  }

  private Rollup rollup() {
    return requireNonNull(view.rollup());
  }

  RewriteContext newContext(Snapshot snapshot) {
    return new RewriteContext(snapshot, functions, Variables.after(view.plan()));
  }

  Scan leaves(RewriteContext context) {
    return scratchScan(LEAVES, rollup().fact(), context);
  }

  /** Reads the columns of one of the view's tables from a scratch table, and that one's own. */
  private static Scan scratchScan(String table, Scan original, RewriteContext context) {
    List<Column> columns = context.snapshot().table(table).columns();
    Column last = columns.get(columns.size() - 1);
    Map<Variable, Integer> positions = new LinkedHashMap<>(original.positions());
    positions.put(context.variables().create(last.name(), last.type()), columns.size() - 1);
    return Scan.full(ScanSource.ofTable(table, original.alias(), null), positions);
  }

  static Variable lastColumnOf(Scan scratch) {
    return scratch.outputs().get(scratch.outputs().size() - 1);
  }

  private static Plan sorted(Plan rows, List<Variable> order) {
    return order.isEmpty()
        ? rows
        : new Sort(
            rows, order.stream().distinct().map(key -> new Sort.Key(key, false, false)).toList());
  }

  /** Numbered anew, as the optimizer counts on from the highest id. */
  QueryPlan optimized(Plan plan, List<Variable> columns, Snapshot snapshot) {
    return PlanningBudget.guarded(
        () -> {
          Renaming copy = newContext(snapshot).newCopy();
          Plan root = copy.deep(plan);
          List<ResultColumn> results =
              mapList(copy.of(columns), each -> new ResultColumn(each.name(), each));
          return new Optimizer(snapshot, PlanOptions.DEFAULT, functions)
              .optimize(root, results, Optimizer.UNTRACED);
        });
  }
}
