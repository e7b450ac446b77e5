package dev.coppice.planner.prune;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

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
 * subquery, which has other readers, or any other step that this class does not name, so a new kind
 * of step costs pruning, and never an answer.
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
  public record Target(Scan scan, Variable column, Expression joined, boolean isBuilt) {
    public boolean isPartitionKey(Snapshot snapshot) {
      return scan.isPartitionKey(column, scan.tableIn(snapshot));
    }

    public boolean isIndexed(Snapshot snapshot) {
      return scan.tableIn(snapshot).indexOn(scan.positionOf(column)).isPresent();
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
      } else if (plan instanceof Scan scan) {
        return scan.positionOf(column) == Scan.ROW_ID
            ? NONE
            : new RuntimeFilterRoute(
                List.of(new Target(scan, column, value, false)), value.equals(column));
      } else if (plan instanceof Filter || plan instanceof Sort) {
        return follow(value, plan.inputs().get(0));
      } else if (plan instanceof Project project) {
        Expression source = project.expressions().get(project.outputs().indexOf(column));
        return followAs(source, value, project.input());
      } else if (plan instanceof Aggregate aggregate) {
        // SELECT shop, MAX(k) AS k ... GROUP BY shop would find another maximum among fewer rows.
        return aggregate.keys().contains(column) ? follow(value, aggregate.input()) : NONE;
      } else if (plan instanceof GroupingSets grouping) {
        // The grand total of ROLLUP (k) counts the rows of every k.
        Variable source = grouping.keysInEverySet().get(column);
        return source == null ? NONE : followAs(source, value, grouping.input());
      } else if (plan instanceof Window window) {
        // RANK() OVER (ORDER BY v) would rank a row among fewer others.
        return window.partitionBy().contains(column) ? follow(value, window.input()) : NONE;
      } else if (plan instanceof Union union) {
        return throughUnion(value, union.outputs().indexOf(column), union);
      } else if (plan instanceof Join join) {
        return throughJoin(value, column, join);
      }
      // SELECT ... ORDER BY v LIMIT 4 would fill up with rows that come later.
      return NONE;
    }

    /** Follows a value into a plan in which its column is something else. */
    private RuntimeFilterRoute followAs(Expression source, Expression value, Plan plan) {
      // A comparison is blind to an exact widening, but a function's type and rounding are not.
      return value instanceof Variable
              || value.variables().stream().allMatch(column -> column.type().equals(source.type()))
          ? follow(value.rewrite(node -> node instanceof Variable ? source : node), plan)
          : NONE;
    }

    private RuntimeFilterRoute throughUnion(Expression value, int position, Union union) {
      List<RuntimeFilterRoute> branches =
          IntStream.range(0, union.inputs().size())
              .mapToObj(
                  at ->
                      followAs(
                          union.columns().get(at).get(position), value, union.inputs().get(at)))
              .toList();
      return new RuntimeFilterRoute(
          targetsOf(branches), branches.stream().allMatch(RuntimeFilterRoute::isComplete));
    }

    private RuntimeFilterRoute throughJoin(Expression value, Variable column, Join join) {
      // A mark says whether the right side has a match, so it depends on all of that side's rows.
      if (column.equals(join.mark())) {
        return NONE;
      }
      boolean onLeft = join.left().outputs().contains(column);
      RuntimeFilterRoute direct = intoSide(column, value, join, onLeft);
      if (onLeft ? join.kind().padsLeft() : join.kind().padsRight()) {
        // (a LEFT JOIN b) JOIN d ON b.k IS NOT DISTINCT FROM d.k: a row of a that loses its match
        // would come back with a NULL key, and join d's NULL. Such a row could also make a step
        // fail.
        return key.nullsMatch() || isBelowFailure
            ? NONE
            : new RuntimeFilterRoute(direct.targets, false);
      }
      List<RuntimeFilterRoute> forks = new ArrayList<>(List.of(direct));
      // k NOT IN (SELECT ...) depends on a NULL in the subquery, which K would remove.
      if (join.kind().discardsUnmatchedLeft() && join.kind().discardsUnmatchedRight()) {
        for (JoinKey equality : join.keys()) {
          JoinKey facing = onLeft ? equality : equality.mirrored();
          if (facing.left().equals(column)) {
            forks.add(intoSide(facing.right(), value, join, !onLeft));
          }
        }
      }
      return new RuntimeFilterRoute(
          targetsOf(forks), forks.stream().anyMatch(RuntimeFilterRoute::isComplete));
    }

    private RuntimeFilterRoute intoSide(
        Expression source, Expression value, Join join, boolean left) {
      if (left) {
        return followAs(source, value, join.left());
      }
      RuntimeFilterRoute route = followAs(source, value, join.right());
      return new RuntimeFilterRoute(
          route.targets.stream()
              .map(each -> new Target(each.scan, each.column, each.joined, true))
              .toList(),
          route.isComplete);
    }
  }
}
