package dev.coppice.engine.operator;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.catalog.Snapshot;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a recursion from doing the same work in every round. The build sides of its step that do
 * not change are built once. A join that builds each round's rows, and reads an unchanging input
 * for them, has its sides swapped once those reads have cost as much as building that input would.
 *
 * <p>It also keeps the build sides that the partitions of a partition-wise join or aggregate share.
 */
final class KeptBuildSides {
  /** For what runs only once. */
  static final KeptBuildSides NONE = new KeptBuildSides(null);

  /** Building a row takes about as long as scanning so many. */
  private static final int BUILD_COST = 8;

  /** And starting a scan, as long as reading so many rows. */
  private static final int START_COST = 20_000;

  /** A generous guess, so that a build side which would spill is not chosen. */
  private static final int ROW_BYTES = 64;

  private final @Nullable MemoryAccount memory;
  private final Set<Join> unchanging = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Join, BuiltJoin> kept = new IdentityHashMap<>();

  /** For each join that may be swapped, the join that it would become. */
  private final IdentityHashMap<Join, Join> swapped = new IdentityHashMap<>();

  private final Set<Integer> changingRows = new HashSet<>();
  private final Set<Integer> changingFilters = new HashSet<>();

  private KeptBuildSides(@Nullable MemoryAccount memory) {
    this.memory = memory;
  }

  /** Those of one run of a recursion, which the account holds. */
  static KeptBuildSides of(Recursion recursion, MemoryAccount memory) {
    KeptBuildSides sides = new KeptBuildSides(memory);
    recursion.flatten().flatMapToInt(Plans::sharedIdOf).forEach(sides.changingRows::add);
    // A join comes before those below it, whose scans its keys may restrict.
    recursion.inputs().get(1).nodesOf(Join.class).forEach(sides::classify);
    return sides;
  }

  /** Those of some joins, which serve each partition in turn. */
  static KeptBuildSides of(List<Join> joins, MemoryAccount memory) {
    KeptBuildSides sides = new KeptBuildSides(memory);
    sides.unchanging.addAll(joins);
    return sides;
  }

  private void classify(Join join) {
    if (join.right().flatten().noneMatch(this::changes) && !readsChangingValue(join)) {
      unchanging.add(join);
      return;
    }
    if (join.kind() == JoinKind.INNER
        && !readsChangingValue(join)
        && join.left()
            .flatten()
            .noneMatch(node -> changes(node) || FailureAnalysis.failsByItself(node))) {
      List<JoinKey> keys = join.keys().stream().map(JoinKey::mirrored).toList();
      Join mirrored =
          join.withInputs(List.of(join.right(), join.left()))
              .withCondition(keys, join.residual(), List.of());
      swapped.put(join, mirrored);
      unchanging.add(mirrored);
    }
    changingFilters.addAll(join.runtimeFilters());
  }

  private boolean changes(Plan node) {
    return node instanceof Generate
        || (node instanceof SharedScan shared && changingRows.contains(shared.id()))
        || (node instanceof Scan scan && scan.restrictions().stream().anyMatch(this::changes))
        || readsChangingValue(node);
  }

  private boolean changes(Restriction restriction) {
    return restriction.match(
        condition -> false, join -> changingFilters.contains(join.runtimeFilter()));
  }

  private boolean readsChangingValue(Plan node) {
    return node.expressions().stream()
        .flatMap(Expression::flatten)
        .anyMatch(each -> each instanceof SharedValue value && changingRows.contains(value.id()));
  }

  /** The join with its sides swapped, if it has come to that; or else null. */
  @Nullable Join swapped(Join join, ExecutionProfile profile, Snapshot snapshot) {
    Join mirrored = swapped.get(join);
    if (mirrored == null || memory == null || kept.containsKey(mirrored)) {
      return mirrored;
    }
    long rows = 0;
    long read = 0;
    for (Scan scan : join.left().nodesOf(Scan.class)) {
      rows += scan.tableIn(snapshot).rowCount();
      read += START_COST * profile.of(scan).starts();
      read +=
          profile.ofScan(scan).partitions().stream()
              .mapToLong(ExecutionProfile.PartitionCounts::rowsRead)
              .sum();
    }
    boolean isWorthwhile = profile.of(join.left()).starts() > 0 && read >= BUILD_COST * rows;
    return isWorthwhile && ROW_BYTES * rows <= memory.room() ? mirrored : null;
  }

  /** The account that is to hold a join's build side: the recursion's, or else the given one. */
  MemoryAccount accountFor(Join join, MemoryAccount otherwise) {
    return memory != null && keeps(join) ? memory : otherwise;
  }

  boolean keeps(Join join) {
    return unchanging.contains(join);
  }

  /** What an earlier round has built for a join. */
  @Nullable BuiltJoin get(Join join) {
    return kept.get(join);
  }

  /** Keeps a build side for later rounds, if it will be the same in them. */
  void offer(Join join, BuiltJoin built) {
    if (keeps(join)) {
      kept.put(join, built);
    }
  }
}
