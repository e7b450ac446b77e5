package dev.coppice.planner.estimate;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.filterList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.PlanTrait;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.CandidatePartitions;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the steps of one statement's plans, each step once. It takes a join's build side first,
 * as the engine does, so that the scans which its keys restrict are estimated with them.
 */
public final class Estimator {
  /** For rows that are known only when the query runs. */
  private static final double UNKNOWN_ROWS = 1000;

  private final Snapshot snapshot;
  private final IdentityHashMap<Plan, Estimate> estimates = new IdentityHashMap<>();
  private final Map<Integer, Keys> runtimeFilters = new HashMap<>();

  private final Map<Integer, Shared> shared = new HashMap<>();
  private final Rules rules = new Rules();

  /** The column is null for the filter of an inequality. */
  private record Keys(DataType type, @Nullable ColumnEstimate column, boolean isFiltered) {
    double distinct() {
      return column == null ? Double.POSITIVE_INFINITY : column.distinct();
    }
  }

  private record Shared(Estimate rows, List<Variable> columns, boolean isFiltered) {}

  public Estimator(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** For a plan whose runtime filters are its own, or were made known to this estimator. */
  public Estimate of(Plan plan) {
    Estimate estimate = estimates.get(plan);
    if (estimate == null) {
      estimate = plan.accept(rules);
      estimates.put(plan, estimate);
    }
    return estimate;
  }

  /**
   * Makes the runtime filters of a join known, before the scans that they restrict are estimated.
   */
  public void noteRuntimeFilters(Join join) {
    Plan build = join.right();
    for (JoinKey key : join.keys()) {
      if (key.runtimeFilter() != null) {
        runtimeFilters.put(
            key.runtimeFilter().id(),
            new Keys(key.right().type(), of(build).column(key.right()), isFiltered(build)));
      }
    }
    for (Inequality each : join.inequalities()) {
      if (each.runtimeFilter() != null) {
        runtimeFilters.put(each.runtimeFilter(), new Keys(DataType.NULL, null, isFiltered(build)));
      }
    }
  }

  /** Makes a shared subquery known, before its readers are estimated. */
  public void noteShared(With with, Plan definition) {
    shared.put(with.id(), new Shared(of(definition), with.columns(), isFiltered(definition)));
  }

  /** Whether the query picks out these rows, however many, as opposed to taking whole tables. */
  public boolean isFiltered(Plan plan) {
    if (plan instanceof Scan scan) {
      return scan.source().partition() != null
          || !scan.combinations().isEmpty()
          || anyMatch(scan.restrictions(), this::isFiltering);
    } else if (plan instanceof FileScan scan) {
      return anyMatch(scan.restrictions(), this::isFiltering);
    } else if (plan instanceof SharedScan scan && shared.containsKey(scan.id())) {
      return shared.get(scan.id()).isFiltered();
    }
    return PlanTrait.SELECTS_ROWS.holdsFor(plan) || anyMatch(plan.inputs(), this::isFiltered);
  }

  /** False only for the keys of a whole table. */
  public boolean isFiltering(Restriction restriction) {
    return restriction.match(by -> true, join -> keysOf(join).isFiltered());
  }

  /** The fraction of the table's rows that one of a scan's restrictions keeps, on its own. */
  public double selectivityOf(Scan scan, Restriction restriction) {
    Estimate input = unrestricted(scan);
    return matchOf(restriction, input)
        .map(JoinKeyEstimate::leftMatched)
        .orElseGet(() -> selectivityOf(restriction, input));
  }

  private Optional<JoinKeyEstimate> matchOf(Restriction restriction, Estimate input) {
    if (restriction instanceof Restriction.ByJoin join && join.joined().equals(join.column())) {
      Keys keys = keysOf(join);
      if (keys.column() != null) {
        return JoinKeyEstimate.of(
            join.column().type(), input.column(join.column()), keys.type(), keys.column());
      }
    }
    return Optional.empty();
  }

  private Estimate restricted(Estimate input, Restriction restriction) {
    Optional<JoinKeyEstimate> match = matchOf(restriction, input);
    if (match.isPresent()) {
      return input.matching(restriction.column(), match.get());
    }
    double fraction = selectivityOf(restriction, input);
    return restriction instanceof Restriction.ByCondition by
        ? input.narrowed(by.column(), by.condition(), fraction)
        : input.narrowed(restriction.column(), fraction);
  }

  private double selectivityOf(Restriction restriction, Estimate input) {
    // The keys of a function, like ranges, are left for the join to count.
    return restriction.match(
        by -> Selectivity.of(by.condition(), input),
        join ->
            join.joined().equals(join.column())
                ? Math.min(1, keysOf(join).distinct() / input.distinct(join.column()))
                : 1.0);
  }

  /** A filter's condition without the terms on a column that its scan is already restricted by. */
  private static Expression uncounted(Filter filter) {
    Set<Set<Variable>> counted = new HashSet<>();
    if (filter.input() instanceof RestrictedScan scan) {
      scan.restrictions().stream()
          .filter(Restriction.ByCondition.class::isInstance)
          .forEach(each -> counted.add(Set.of(each.column())));
    }
    return Logical.and(
        filterList(
            Logical.conjuncts(filter.condition()), each -> !counted.contains(each.variables())));
  }

  private Keys keysOf(Restriction.ByJoin restriction) {
    return requireNonNull(runtimeFilters.get(restriction.runtimeFilter()));
  }

  /** How the estimate of each kind of node follows from those of its inputs. */
  private final class Rules implements PlanVisitor<Estimate> {
    @Override
    public Estimate visitScan(Scan scan) {
      Estimate estimate = unrestricted(scan);
      for (Restriction restriction : scan.restrictions()) {
        estimate = restricted(estimate, restriction);
      }
      for (Expression condition : scan.combinations()) {
        estimate = estimate.sampled(Selectivity.of(condition, estimate));
      }
      return estimate;
    }

    @Override
    public Estimate visitSharedScan(SharedScan scan) {
      Shared source = shared.get(scan.id());
      return source == null
          ? new Estimate(UNKNOWN_ROWS, Map.of())
          : renamed(
              source.rows(),
              Lists.transform(scan.positions(), source.columns()::get),
              scan.outputs());
    }

    @Override
    public Estimate visitFileScan(FileScan scan) {
      double rows = (double) scan.files().estimatedCount();
      Map<Variable, ColumnEstimate> columns = new HashMap<>();
      scan.positions()
          .forEach(
              (column, at) ->
                  columns.put(column, ColumnEstimate.of(scan.files().statisticsOf(at), rows)));
      Estimate estimate = new Estimate(rows, columns);
      for (Restriction restriction : scan.restrictions()) {
        estimate = restricted(estimate, restriction);
      }
      return estimate;
    }

    @Override
    public Estimate visitSystemScan(SystemScan scan) {
      return new Estimate(UNKNOWN_ROWS, Map.of());
    }

    @Override
    public Estimate visitSeries(Series series) {
      double span = numberOr(Double.NaN, series.last()) - numberOr(Double.NaN, series.first());
      double count = Math.floor(span / numberOr(1, series.step())) + 1;
      return new Estimate(Double.isFinite(count) ? count : UNKNOWN_ROWS, Map.of());
    }

    @Override
    public Estimate visitValueRows(ValueRows values) {
      return new Estimate(values.rows().size(), Map.of());
    }

    @Override
    public Estimate visitFilter(Filter filter) {
      Estimate input = of(filter.input());
      Expression condition = uncounted(filter);
      return input.sampled(Selectivity.of(condition, input)).satisfying(condition);
    }

    @Override
    public Estimate visitProject(Project project) {
      return renamed(of(project.input()), project.expressions(), project.outputs());
    }

    @Override
    public Estimate visitJoin(Join join) {
      Estimate right = of(join.right());
      noteRuntimeFilters(join);
      Estimate left = of(join.left());
      Estimate pairs = left.crossedWith(right);
      double residual = Selectivity.of(join.residual(), pairs);
      double matches = pairs.rows() * Selectivity.ofKeys(join.keys(), left, right) * residual;
      double leftMatched = Math.min(1, matches / left.rows());
      double rightMatched = Math.min(1, matches / right.rows());
      for (JoinKey key : join.keys()) {
        double ratio = right.distinct(key.right()) / left.distinct(key.left());
        Optional<JoinKeyEstimate> match = JoinKeyEstimate.of(key, left, right);
        leftMatched = Math.min(leftMatched, match.map(JoinKeyEstimate::leftMatched).orElse(ratio));
        rightMatched =
            Math.min(rightMatched, match.map(JoinKeyEstimate::rightMatched).orElse(1 / ratio));
      }
      double leftAlone = left.rows() * (1 - leftMatched);
      double rightAlone = right.rows() * (1 - rightMatched);
      return switch (join.kind()) {
        case INNER ->
            withEqualKeys(left.sampled(leftMatched).crossedWith(right.sampled(rightMatched)), join)
                .withRows(matches);
        case LEFT -> pairs.withRows(matches + leftAlone);
        case RIGHT -> pairs.withRows(matches + rightAlone);
        case FULL -> pairs.withRows(matches + leftAlone + rightAlone);
        case LEFT_SEMI -> left.sampled(leftMatched);
        case RIGHT_SEMI -> right.sampled(rightMatched);
        case LEFT_ANTI -> left.sampled(unmatched(leftMatched));
        case RIGHT_ANTI -> right.sampled(unmatched(rightMatched));
        case MARK_EXISTS, MARK_IN -> left;
      };
    }

    @Override
    public Estimate visitAggregate(Aggregate aggregate) {
      Estimate input = of(aggregate.input());
      return input.grouped(input.combinations(aggregate.keys()));
    }

    @Override
    public Estimate visitGroupingSets(GroupingSets grouping) {
      Estimate input = of(grouping.input());
      return renamed(input, grouping.keys(), grouping.keyOutputs())
          .grouped(grouping.sets().stream().mapToDouble(input::combinations).sum());
    }

    @Override
    public Estimate visitWindow(Window window) {
      return of(window.input());
    }

    @Override
    public Estimate visitSort(Sort sort) {
      return of(sort.input());
    }

    @Override
    public Estimate visitLimit(Limit limit) {
      Estimate input = of(limit.input());
      double left = input.rows() - numberOr(0, limit.offset());
      return input.withRows(Math.min(left, numberOr(left, limit.count())));
    }

    @Override
    public Estimate visitGenerate(Generate generate) {
      return of(generate.input());
    }

    @Override
    public Estimate visitUnion(Union union) {
      Map<Variable, ColumnEstimate> columns = new HashMap<>();
      for (int at = 0; at < union.outputs().size(); at++) {
        double distinct = 0;
        for (int branch = 0; branch < union.inputs().size(); branch++) {
          distinct += of(union.inputs().get(branch)).distinct(union.columns().get(branch).get(at));
        }
        columns.put(union.outputs().get(at), ColumnEstimate.ofDistinct(distinct));
      }
      return new Estimate(
          union.inputs().stream().mapToDouble(each -> of(each).rows()).sum(), columns);
    }

    @Override
    public Estimate visitWith(With with) {
      noteShared(with, with.definition());
      return of(with.body());
    }

    @Override
    public Estimate visitRecursion(Recursion recursion) {
      return visitUnion(recursion.union());
    }
  }

  private Estimate unrestricted(Scan scan) {
    Table table = scan.tableIn(snapshot);
    Map<Variable, ColumnEstimate> columns = new HashMap<>();
    scan.positions()
        .forEach((column, at) -> columns.put(column, TableStatistics.column(table, at)));
    return new Estimate((double) CandidatePartitions.of(scan, snapshot).expectedRows(), columns);
  }

  private static Estimate renamed(
      Estimate input, List<? extends Expression> values, List<Variable> outputs) {
    Map<Variable, ColumnEstimate> columns = new HashMap<>();
    for (int at = 0; at < outputs.size(); at++) {
      columns.put(outputs.get(at), input.column(values.get(at)));
    }
    return new Estimate(input.rows(), columns);
  }

  /** A key keeps no more values than the other side has. */
  private static Estimate withEqualKeys(Estimate pairs, Join join) {
    Estimate joined = pairs;
    for (JoinKey key : join.keys()) {
      if (key.left() instanceof Variable left && key.right() instanceof Variable right) {
        Variable larger = pairs.distinct(left) > pairs.distinct(right) ? left : right;
        double common = Math.min(pairs.distinct(left), pairs.distinct(right));
        joined = joined.with(larger, joined.column(larger).withAtMost(common));
      }
    }
    return joined;
  }

  /** Counts of values often say that every row matches, but then nobody would ask for the rest. */
  private static double unmatched(double matched) {
    return Math.max(0.1, 1 - matched);
  }

  private static double numberOr(double unknown, @Nullable Expression constant) {
    return constant instanceof Literal literal && literal.value() instanceof Number number
        ? number.doubleValue()
        : unknown;
  }
}
