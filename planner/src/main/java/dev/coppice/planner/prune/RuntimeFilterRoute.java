package dev.coppice.planner.prune;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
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
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * The scans that a join's build keys may restrict, found by following the key's column down the
 * join's streaming input.
 *
 * <h2>Why it is safe</h2>
 *
 * <p>Let K be the build side's keys. The join discards each streaming row whose key is not in K, so
 * its input may change in any way as long as <em>the rows whose key is in K stay exactly the
 * same</em>. Other rows may vanish, change or appear. That is the promise that each step on the
 * route makes to the one above. A scan keeps it by dropping the other rows. Any other step is on
 * the route only if it can keep the promise whenever its input does:
 *
 * <ul>
 *   <li>A filter, a sort, a union and a projection that passes the column through judge each row on
 *       its own.
 *   <li>An aggregate that groups by the column makes each group from the rows of one key. So do
 *       grouping sets that all have the column, and a window that is partitioned by it.
 *   <li>A join makes the rows that carry a value of the column from the input rows with that value,
 *       and from its other input. Taking rows from the optional side of an outer join can also make
 *       new rows, filled with NULLs; that is within the promise only if NULL is not in K.
 *   <li>Where an inner or semi join equates the column with one of its other input, rows in K meet
 *       only rows in K, so the route forks.
 * </ul>
 *
 * <p>A limit is not on the list: which rows it keeps depends on all the others. Nor is a shared
 * subquery, which has other readers.
 *
 * <p>K may also be the ranges of an inequality, and the key a function of the column that {@link
 * Preimage} can undo; all that the argument needs is that the column alone decides.
 *
 * <p>The keys are always ready in time. A join reads its build side before anything in its
 * streaming input starts, the build sides of the joins down there included. That is how a filter
 * crosses a snowflake: the season restricts the days, and the days that remain restrict the facts.
 *
 * @param isComplete whether, with every target restricted, only rows in K reach the join
 */
public record RuntimeFilterRoute(List<Target> targets, boolean isComplete) {
  private static final RuntimeFilterRoute NONE = new RuntimeFilterRoute(List.of(), false);

  /**
   * A column of a scan that the keys may restrict.
   *
   * @param joined what must be among the keys: the column, or a function of it
   * @param isBuilt whether the scan is on the build side of a join along the route
   */
  public record Target(RestrictedScan scan, Variable column, Expression joined, boolean isBuilt) {
    public boolean isPartitionKey(Snapshot snapshot) {
      return scan instanceof Scan table
          ? table.isPartitionKey(column, table.tableIn(snapshot))
          : ((FileScan) scan).isPartitionKey(column);
    }

    public boolean isIndexed(Snapshot snapshot) {
      return scan instanceof Scan table
          && table.tableIn(snapshot).indexOn(scan.positionOf(column)).isPresent();
    }
  }

  /** The route of a key down the input that its left expression reads. */
  public static RuntimeFilterRoute of(JoinKey key, Plan input, FunctionLibrary functions) {
    return new Walk(key, new MonotonicFunctions(functions), false).follow(key.left(), input);
  }

  /** Whether values of two types are compared with no rounding, as {@link KeySet} needs. */
  public static boolean comparesExactly(DataType one, DataType other) {
    return (one.kind() == other.kind() && one.kind() != TypeKind.NULL)
        || (one.isExactNumber() && other.isExactNumber())
        || (one.isText() && other.isText())
        || (one.isDatetime() && other.isDatetime());
  }

  private static List<Target> targetsOf(List<RuntimeFilterRoute> routes) {
    return routes.stream().flatMap(route -> route.targets.stream()).toList();
  }

  /** {@code isBelowFailure}: whether a step that it has passed can fail. */
  private record Walk(JoinKey key, MonotonicFunctions monotonic, boolean isBelowFailure) {
    RuntimeFilterRoute follow(Expression value, Plan plan) {
      if (!isBelowFailure && FailureAnalysis.failsByItself(plan)) {
        return new Walk(key, monotonic, true).follow(value, plan);
      }
      Variable column = monotonic.columnOf(value).orElse(null);
      // Asked at every step: a UNION may widen a BIGINT to DOUBLE, where 2^53 + 1 equals 2^53.
      if (column == null || !comparesExactly(value.type(), key.right().type())) {
        return NONE;
      }
      return plan.accept(new Descent(this, value, column));
    }

    /** Follows a value into a plan in which its column is something else. */
    RuntimeFilterRoute followAs(Expression source, Expression value, Plan plan) {
      // A comparison is blind to an exact widening, but a function's type and rounding are not.
      return value instanceof Variable
              || allMatch(value.variables(), column -> column.type().equals(source.type()))
          ? follow(value.rewrite(node -> node instanceof Variable ? source : node), plan)
          : NONE;
    }
  }

  /** Takes a value, which is the column or a function of it, through one node. */
  private record Descent(Walk walk, Expression value, Variable column)
      implements PlanVisitor.LeavesAlike<RuntimeFilterRoute> {
    @Override
    public RuntimeFilterRoute visitLeaf(Plan.Leaf leaf) {
      return NONE;
    }

    @Override
    public RuntimeFilterRoute visitScan(Scan scan) {
      return scan.positionOf(column) == Scan.ROW_ID ? NONE : endingAt(scan);
    }

    @Override
    public RuntimeFilterRoute visitFileScan(FileScan scan) {
      return endingAt(scan);
    }

    private RuntimeFilterRoute endingAt(RestrictedScan scan) {
      return new RuntimeFilterRoute(
          List.of(new Target(scan, column, value, false)), value.equals(column));
    }

    @Override
    public RuntimeFilterRoute visitFilter(Filter filter) {
      return walk.follow(value, filter.input());
    }

    @Override
    public RuntimeFilterRoute visitSort(Sort sort) {
      return walk.follow(value, sort.input());
    }

    @Override
    public RuntimeFilterRoute visitProject(Project project) {
      Expression source = project.expressions().get(project.outputs().indexOf(column));
      return walk.followAs(source, value, project.input());
    }

    /**
     * {@code SELECT shop, MAX(k) ... GROUP BY shop} would find another maximum among fewer rows.
     */
    @Override
    public RuntimeFilterRoute visitAggregate(Aggregate aggregate) {
      return aggregate.keys().contains(column) ? walk.follow(value, aggregate.input()) : NONE;
    }

    /** The grand total of {@code ROLLUP (k)} counts the rows of every k. */
    @Override
    public RuntimeFilterRoute visitGroupingSets(GroupingSets grouping) {
      Variable source = grouping.keysInEverySet().get(column);
      return source == null ? NONE : walk.followAs(source, value, grouping.input());
    }

    /** {@code RANK() OVER (ORDER BY v)} would rank a row among fewer others. */
    @Override
    public RuntimeFilterRoute visitWindow(Window window) {
      return window.partitionBy().contains(column) ? walk.follow(value, window.input()) : NONE;
    }

    /** {@code ORDER BY v LIMIT 4} would fill up with rows that come later. */
    @Override
    public RuntimeFilterRoute visitLimit(Limit limit) {
      return NONE;
    }

    @Override
    public RuntimeFilterRoute visitGenerate(Generate generate) {
      return NONE;
    }

    @Override
    public RuntimeFilterRoute visitWith(With with) {
      return NONE;
    }

    @Override
    public RuntimeFilterRoute visitRecursion(Recursion recursion) {
      return NONE;
    }

    @Override
    public RuntimeFilterRoute visitUnion(Union union) {
      int position = union.outputs().indexOf(column);
      List<RuntimeFilterRoute> branches = new ArrayList<>();
      for (Plan input : union.inputs()) {
        branches.add(
            walk.followAs(union.columns().get(branches.size()).get(position), value, input));
      }
      return new RuntimeFilterRoute(
          targetsOf(branches), allMatch(branches, RuntimeFilterRoute::isComplete));
    }

    @Override
    public RuntimeFilterRoute visitJoin(Join join) {
      // A mark says whether the right side has a match, so it depends on all of that side's rows.
      if (column.equals(join.mark())) {
        return NONE;
      }
      boolean onLeft = join.left().outputs().contains(column);
      RuntimeFilterRoute direct = intoSide(column, join, onLeft);
      if (onLeft ? join.kind().padsLeft() : join.kind().padsRight()) {
        // (a LEFT JOIN b) JOIN d ON b.k IS NOT DISTINCT FROM d.k: a row of a that loses its match
        // would come back with a NULL key, and join d's NULL. Such a row could also make a step
        // fail.
        return walk.key.nullsMatch() || walk.isBelowFailure
            ? NONE
            : new RuntimeFilterRoute(direct.targets, false);
      }
      List<RuntimeFilterRoute> forks = new ArrayList<>(List.of(direct));
      // k NOT IN (SELECT ...) depends on a NULL in the subquery, which K would remove.
      if (join.kind().discardsUnmatchedLeft() && join.kind().discardsUnmatchedRight()) {
        for (JoinKey equality : join.keys()) {
          JoinKey facing = onLeft ? equality : equality.mirrored();
          if (facing.left().equals(column)) {
            forks.add(intoSide(facing.right(), join, !onLeft));
          }
        }
      }
      return new RuntimeFilterRoute(
          targetsOf(forks), anyMatch(forks, RuntimeFilterRoute::isComplete));
    }

    private RuntimeFilterRoute intoSide(Expression source, Join join, boolean left) {
      if (left) {
        return walk.followAs(source, value, join.left());
      }
      RuntimeFilterRoute route = walk.followAs(source, value, join.right());
      return new RuntimeFilterRoute(
          mapList(route.targets, each -> new Target(each.scan, each.column, each.joined, true)),
          route.isComplete);
    }
  }
}
