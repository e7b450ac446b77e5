package dev.coppice.planner.optimize.scan;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;
import static dev.coppice.planner.list.ShortLists.noneMatch;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.optimize.predicate.ExtractJoinKeys;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets the keys of each join's build side restrict the scans below it: dynamic pruning, KEY(SQ).
 * {@link RuntimeFilterRoute} says where that is safe; this pass says where it is worth the test on
 * each row.
 */
public final class AddRuntimeFilters {
  private static final double MUCH_SMALLER = 0.25;

  /** Undoing a function for many keys can take as long as scanning this many rows. */
  private static final double WORTH_A_SEARCH = 5_000_000;

  private final Snapshot snapshot;
  private final PlanOptions options;
  private final Estimator estimator;
  private final FunctionLibrary functions;
  private final IdentityHashMap<RestrictedScan, Set<Restriction>> pending = new IdentityHashMap<>();
  private int nextId;

  public AddRuntimeFilters(
      Snapshot snapshot, PlanOptions options, Estimator estimator, FunctionLibrary functions) {
    this.functions = functions;
    this.snapshot = snapshot;
    this.options = options;
    this.estimator = estimator;
  }

  public Plan apply(Plan plan) {
    if (plan instanceof RestrictedScan scan) {
      return scan.withRestrictions(
          Plans.concat(scan.restrictions(), pending.getOrDefault(scan, Set.of())));
    } else if (plan instanceof With with) {
      Plan definition = apply(with.definition());
      estimator.noteShared(with, definition);
      return with.withInputs(List.of(definition, apply(with.body())));
    }
    if (!(plan instanceof Join join)) {
      return Plans.mapInputs(plan, this::apply);
    }
    // The build side comes first: keys from a join above may be all that filters it.
    Plan build = apply(join.right());
    List<JoinKey> keys = mapList(join.keys(), key -> withRuntimeFilter(key, join, build));
    List<Inequality> inequalities =
        withRuntimeFilters(ExtractJoinKeys.inequalitiesOf(join), join, build);
    Join filtering =
        join.withCondition(keys, join.residual(), inequalities)
            .withInputs(List.of(join.left(), build));
    estimator.noteRuntimeFilters(filtering);
    return filtering.withInputs(List.of(apply(join.left()), build));
  }

  private List<Inequality> withRuntimeFilters(
      List<Inequality> inequalities, Join join, Plan build) {
    Map<Expression, Integer> idOfValue = new HashMap<>();
    List<Inequality> useful = new ArrayList<>();
    for (Inequality each : inequalities) {
      RuntimeFilterRoute route = RuntimeFilterRoute.of(each.asKey(), join.left(), functions);
      // Beside a key, bounds seldom rule out enough to pay for testing anything but partitions.
      boolean isUseful =
          join.kind().discardsUnmatchedLeft()
              && anyMatch(
                  route.targets(),
                  target ->
                      join.keys().isEmpty()
                          ? isWorthwhile(target, join, build)
                          : target.isPartitionKey(snapshot));
      if (isUseful) {
        int runtimeFilter = idOfValue.computeIfAbsent(each.left(), unused -> addFilter(route));
        useful.add(new Inequality(each.left(), each.operator(), each.right(), runtimeFilter));
      }
    }
    return List.copyOf(useful);
  }

  private int addFilter(RuntimeFilterRoute route) {
    for (RuntimeFilterRoute.Target target : route.targets()) {
      pending
          .computeIfAbsent(target.scan(), unused -> new LinkedHashSet<>())
          .add(new Restriction.ByJoin(target.column(), nextId, null, target.joined()));
    }
    return nextId++;
  }

  private JoinKey withRuntimeFilter(JoinKey key, Join join, Plan build) {
    // f LEFT JOIN d, NOT EXISTS and NOT IN all return rows of f that d has no key for.
    if (!join.kind().discardsUnmatchedLeft()) {
      return key;
    }
    RuntimeFilterRoute route = RuntimeFilterRoute.of(key, join.left(), functions);
    if (noneMatch(route.targets(), target -> isWorthwhile(target, join, build))) {
      return key;
    }
    // With keys (1, 1) and (2, 2), the row (1, 2) passes both columns' tests and joins nothing.
    boolean isComplete = route.isComplete() && join.keys().size() == 1;
    JoinKey.RuntimeFilter filter = new JoinKey.RuntimeFilter(addFilter(route), isComplete);
    return new JoinKey(key.left(), key.right(), key.nullsMatch(), filter);
  }

  private boolean isWorthwhile(RuntimeFilterRoute.Target target, Join join, Plan build) {
    if (!target.joined().equals(target.column())) {
      return target.isPartitionKey(snapshot)
          || (estimator.isFiltered(build) && estimator.of(target.scan()).rows() >= WORTH_A_SEARCH);
    }
    boolean forced = options.starTransformation() == PlanOptions.StarMode.FORCED;
    return target.isBuilt()
        || (forced && target.isIndexed(snapshot))
        || estimator.isFiltered(build)
        || Collections.disjoint(join.outputs(), build.outputs())
        || estimator.of(build).rows() <= MUCH_SMALLER * estimator.of(target.scan()).rows()
        // A partition-wise join skips the partitions that its build side lacks anyway.
        || (target.isPartitionKey(snapshot) && !FindPartitionWise.isPartitionWise(join, snapshot));
  }
}
