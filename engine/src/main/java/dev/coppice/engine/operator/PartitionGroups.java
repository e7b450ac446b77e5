package dev.coppice.engine.operator;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan.PartitionWise;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.partition.PartitionAlignment;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The leaves that a partition-wise join or aggregate reads in one run, in groups that have no key
 * in common. A group is left out if pruning leaves nothing of it on a side that its rows depend on.
 */
final class PartitionGroups {
  /** Fewer rows do not repay opening the plan. */
  private static final int LEAST_STEP_ROWS = BatchSizes.orTiny(1 << 16, 1);

  /** A hash table of so many rows stays in the cache, so there is no need for it to be smaller. */
  private static final int CACHED_ROWS = 1 << 14;

  /** With fewer, the last step keeps one thread busy for long after the others. */
  private static final int STEPS_PER_THREAD = 8;

  /** How much more than its share of the rows one thread may get, before steps lose. */
  private static final double MOST_IMBALANCE = BatchSizes.orTiny(135, 10_000) / 100.0;

  private final PartitionWise part;

  /** For each scan, the group of each leaf, or -1 if it is not read. */
  private final IdentityHashMap<Scan, int[]> groupOfLeaf = new IdentityHashMap<>();

  private final long[] rowsOfGroup;

  /** The function gives the leaves that are left of a scan after pruning. */
  PartitionGroups(Plan top, PartitionWise part, Snapshot snapshot, Function<Scan, BitSet> pruned) {
    this.part = part;
    IdentityHashMap<Scan, long[]> codes = new IdentityHashMap<>();
    part.scans()
        .forEach(scan -> codes.put(scan, new long[scan.tableIn(snapshot).partitions().size()]));
    part.keys().forEach(key -> align(key, snapshot, codes));
    long[] distinct =
        codes.values().stream().flatMapToLong(Arrays::stream).sorted().distinct().toArray();
    codes.forEach(
        (scan, own) -> {
          List<Partition> leaves = scan.tableIn(snapshot).partitions();
          int[] groups = new int[own.length];
          Arrays.fill(groups, -1);
          pruned.apply(scan).stream()
              .filter(leaf -> leaves.get(leaf).rowCount() > 0)
              .forEach(leaf -> groups[leaf] = Arrays.binarySearch(distinct, own[leaf]));
          groupOfLeaf.put(scan, groups);
        });
    BitSet live = withRows(top);
    rowsOfGroup = new long[distinct.length];
    groupOfLeaf.forEach(
        (scan, groups) -> {
          List<Partition> leaves = scan.tableIn(snapshot).partitions();
          for (int leaf = 0; leaf < groups.length; leaf++) {
            if (groups[leaf] >= 0 && live.get(groups[leaf])) {
              rowsOfGroup[groups[leaf]] += leaves.get(leaf).rowCount();
            } else {
              groups[leaf] = -1;
            }
          }
        });
  }

  /** Whether some leaves of a table would make just one step, however they are grouped. */
  static boolean areOneStep(Table table, BitSet leaves) {
    List<Partition> all = table.partitions();
    return leaves.cardinality() <= 1
        || leaves.stream().mapToLong(at -> all.get(at).rowCount()).sum() <= LEAST_STEP_ROWS;
  }

  /** Adds each leaf's group under one key to its code. Should codes collide, groups only unite. */
  private static void align(Map<Scan, Integer> key, Snapshot snapshot, Map<Scan, long[]> codes) {
    List<Partitioner> all = new ArrayList<>();
    key.forEach(
        (scan, level) -> {
          PartitionMap map = scan.tableIn(snapshot).map();
          IntStream.range(0, level == 0 ? 1 : map.size())
              .forEach(at -> all.add(level == 0 ? map.partitioner() : map.subpartitioner(at)));
        });
    PartitionAlignment alignment = new PartitionAlignment(all);
    key.forEach(
        (scan, level) -> {
          PartitionMap map = scan.tableIn(snapshot).map();
          long[] own = requireNonNull(codes.get(scan));
          for (int leaf = 0; leaf < own.length; leaf++) {
            int parent = map.parentOf(leaf);
            own[leaf] =
                own[leaf] * Integer.MAX_VALUE
                    + (level == 0
                        ? alignment.groupOf(map.partitioner(), parent)
                        : alignment.groupOf(
                            map.subpartitioner(parent), leaf - map.leavesOf(parent).from()));
          }
        });
  }

  /** The groups in which a node may have rows. */
  private BitSet withRows(Plan node) {
    if (node instanceof Scan scan) {
      BitSet groups = new BitSet();
      Arrays.stream(requireNonNull(groupOfLeaf.get(scan)))
          .filter(at -> at >= 0)
          .forEach(groups::set);
      return groups;
    }
    BitSet left = withRows(node.inputs().get(0));
    if (!(node instanceof Join join && part.aligns(join))) {
      return left;
    }
    BitSet right = withRows(join.right());
    BitSet groups = (BitSet) left.clone();
    groups.and(right);
    if (!join.kind().discardsUnmatchedLeft()) {
      groups.or(left);
    }
    if (join.kind() == JoinKind.RIGHT_ANTI || join.kind().padsLeft()) {
      groups.or(right);
    }
    return groups;
  }

  PositionRange all() {
    return new PositionRange(0, rowsOfGroup.length);
  }

  /** The leaves of a scan in a run of groups. */
  BitSet leavesOf(Scan scan, PositionRange step) {
    int[] groups = requireNonNull(groupOfLeaf.get(scan));
    BitSet leaves = new BitSet();
    for (int leaf = 0; leaf < groups.length; leaf++) {
      leaves.set(leaf, groups[leaf] >= step.from() && groups[leaf] < step.to());
    }
    return leaves;
  }

  /** Cuts the groups into runs. There is just one if they are too few or uneven for the threads. */
  List<PositionRange> stepsFor(int threads) {
    double total = (double) Arrays.stream(rowsOfGroup).sum();
    double count =
        part.hashedRows() > CACHED_ROWS
            ? Math.max(part.hashedRows() / CACHED_ROWS, STEPS_PER_THREAD * threads)
            : 2 * threads;
    double wanted = BatchSizes.TINY ? 1 : Math.max(LEAST_STEP_ROWS, total / count);
    List<PositionRange> steps = new ArrayList<>();
    PriorityQueue<Long> loads = new PriorityQueue<>(Collections.nCopies(threads, 0L));
    long rows = 0;
    for (int from = 0, to = 1; to <= rowsOfGroup.length; to++) {
      rows += rowsOfGroup[to - 1];
      if (rows >= wanted || (rows > 0 && to == rowsOfGroup.length)) {
        steps.add(new PositionRange(from, to));
        loads.add(loads.remove() + rows);
        from = to;
        rows = 0;
      }
    }
    return Collections.max(loads) <= MOST_IMBALANCE * total / threads ? steps : List.of(all());
  }
}
