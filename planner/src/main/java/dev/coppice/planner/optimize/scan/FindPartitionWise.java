package dev.coppice.planner.optimize.scan;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.filterList;
import static dev.coppice.planner.list.ShortLists.mapList;
import static dev.coppice.planner.list.ShortLists.noneMatch;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan.PartitionWise;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the joins and aggregates that can run partition by partition. It follows each table's
 * partition key up from its scan: through filters and projections, through a join that equates it
 * with the key of a table that is partitioned by the same method, past any other build side, and
 * through an aggregate that groups by it. Which partitions belong together is left to each run.
 */
public final class FindPartitionWise {
  /**
   * A hash table of so many rows fits the cache undivided. Threads then share a long scan more
   * evenly by morsels than by partitions.
   */
  private static final double CACHED = 100_000;

  private static final long SHORT_SCAN = 1 << 20;
  private static final double FEW_BITS = 1 << 26;

  /**
   * A partition key, as far up as it has been followed.
   *
   * @param columns for each of its columns, the outputs that have that value in every row
   */
  private record Key(
      PartitionMethod method, IdentityHashMap<Scan, Integer> levels, List<Set<Variable>> columns) {
    Key keeping(UnaryOperator<Set<Variable>> outputs) {
      return new Key(method, levels, mapList(columns, outputs));
    }
  }

  /** A node whose rows can be made partition by partition. */
  private record Divisible(
      List<Key> keys, Scan leader, List<Join> joins, List<Join> shared, List<Plan> hashing) {
    @Nullable Divisible withKeys(List<Key> next) {
      return next.isEmpty() ? null : new Divisible(next, leader, joins, shared, hashing);
    }
  }

  private final Snapshot snapshot;
  private final IdentityHashMap<Plan, Divisible> found = new IdentityHashMap<>();

  private FindPartitionWise(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** The largest such parts of a finished plan, by their top nodes. */
  public static Map<Plan, PartitionWise> in(Plan root, Snapshot snapshot, Estimator estimator) {
    FindPartitionWise finder = new FindPartitionWise(snapshot);
    finder.follow(root);
    IdentityHashMap<Plan, PartitionWise> parts = new IdentityHashMap<>();
    for (Map.Entry<Plan, Divisible> each : finder.found.entrySet()) {
      Divisible part = each.getValue();
      double hashed =
          part.hashing.stream()
              .mapToDouble(node -> hashedRows(node, estimator))
              .max()
              .orElseThrow();
      List<Map<Scan, Integer>> keys = mapList(part.keys, Key::levels);
      if (hashed > CACHED
          || keys.get(0).keySet().stream()
              .allMatch(scan -> scan.tableIn(snapshot).rowCount() <= SHORT_SCAN)) {
        parts.put(
            each.getKey(), new PartitionWise(keys, part.leader, part.joins, part.shared, hashed));
      }
    }
    return parts;
  }

  /** Distinct values that lie close together are not hashed, but set bits. */
  private static double hashedRows(Plan node, Estimator estimator) {
    if (node instanceof Aggregate aggregate
        && allMatch(aggregate.calls(), AggregateCall::distinct)) {
      Set<Variable> columns = new HashSet<>(aggregate.keys());
      aggregate.calls().forEach(call -> columns.addAll(call.arguments()));
      if (estimator.of(aggregate.input()).span(columns) <= FEW_BITS) {
        return 0;
      }
    }
    return estimator.of(node instanceof Join join ? join.right() : node).rows();
  }

  /** Whether a join can meet only the rows of matching partitions. */
  static boolean isPartitionWise(Join join, Snapshot snapshot) {
    FindPartitionWise finder = new FindPartitionWise(snapshot);
    finder.follow(join);
    return finder.found.containsKey(join);
  }

  private @Nullable Divisible follow(Plan node) {
    if (node instanceof Scan scan) {
      return ofScan(scan);
    } else if (node instanceof Join join) {
      Divisible left = follow(join.left());
      Divisible right = follow(join.right());
      return left == null ? null : ofJoin(join, left, right);
    } else if (node instanceof Recursion) {
      // Its rounds keep their build sides whole.
      return null;
    }
    Divisible input = null;
    for (Plan each : node.inputs()) {
      input = follow(each);
    }
    if (input == null || node instanceof Filter) {
      return input;
    } else if (node instanceof Project project) {
      return input.withKeys(mapList(input.keys, key -> key.keeping(own -> copiesOf(own, project))));
    } else if (node instanceof Aggregate aggregate && !aggregate.isTentative()) {
      List<Key> grouped =
          filterList(
              input.keys,
              key -> noneMatch(key.columns, own -> Collections.disjoint(own, aggregate.keys())));
      return grouped.isEmpty() ? null : noted(aggregate, requireNonNull(input.withKeys(grouped)));
    }
    return null;
  }

  /** Pruning by order skips more, and undoing a function of a key is too dear to repeat. */
  private @Nullable Divisible ofScan(Scan scan) {
    Table table = scan.tableIn(snapshot);
    if (!table.isPartitioned()
        || !scan.access().prunes()
        || !scan.access().orders().isEmpty()
        || scan.source().viewSplit() != null
        || anyMatch(
            scan.restrictions(),
            each -> each instanceof Restriction.ByJoin by && !by.joined().equals(by.column()))) {
      return null;
    }
    List<Key> keys = new ArrayList<>();
    List<PartitionScheme> schemes = table.map().partitioning().schemes();
    for (int level = 0; level < schemes.size(); level++) {
      List<Set<Variable>> columns = new ArrayList<>();
      for (int position : schemes.get(level).columns()) {
        columns.add(
            Set.copyOf(
                filterList(
                    scan.outputs(),
                    each -> scan.positionOf(each) == position && decidesPartition(each.type()))));
      }
      if (noneMatch(columns, Set::isEmpty)) {
        IdentityHashMap<Scan, Integer> levels = new IdentityHashMap<>();
        levels.put(scan, level);
        keys.add(new Key(schemes.get(level).method(), levels, columns));
      }
    }
    return new Divisible(keys, scan, List.of(), List.of(), List.of()).withKeys(keys);
  }

  /** As a CHAR, 'a ' equals 'a', but it may lie in another partition. */
  private static boolean decidesPartition(DataType type) {
    return type.kind() != TypeKind.CHAR && type.kind() != TypeKind.DOUBLE;
  }

  private static Set<Variable> copiesOf(Set<Variable> columns, Project project) {
    Set<Variable> copies = new HashSet<>();
    for (int at = 0; at < project.outputs().size(); at++) {
      if (project.expressions().get(at) instanceof Variable source
          && columns.contains(source)
          && source.type().equals(project.outputs().get(at).type())) {
        copies.add(project.outputs().get(at));
      }
    }
    return copies;
  }

  private @Nullable Divisible ofJoin(Join join, Divisible left, @Nullable Divisible right) {
    JoinKind kind = join.kind();
    // Whether IN is unknown depends on a NULL in any partition.
    List<Key> keys =
        right == null || kind == JoinKind.MARK_IN || restrictsAny(join, left.shared)
            ? List.of()
            : equated(join, left.keys, right.keys);
    if (right == null || keys.isEmpty()) {
      return kind.returnsLeft() && !kind.padsLeft()
          ? new Divisible(
              left.keys,
              left.leader,
              left.joins,
              Plans.concat(left.shared, List.of(join)),
              left.hashing)
          : null;
    }
    return noted(
        join,
        new Divisible(
            keys,
            kind.discardsUnmatchedLeft() ? right.leader : left.leader,
            Plans.concat(Plans.concat(left.joins, right.joins), List.of(join)),
            Plans.concat(left.shared, right.shared),
            Plans.concat(left.hashing, right.hashing)));
  }

  /** A build side that one partition's keys restrict could not serve the others. */
  private static boolean restrictsAny(Join join, List<Join> shared) {
    Set<Integer> filters = join.runtimeFilters();
    return shared.stream()
        .flatMap(each -> each.right().nodesOf(Plan.RestrictedScan.class).stream())
        .flatMap(scan -> scan.restrictions().stream())
        .anyMatch(
            each -> each instanceof Restriction.ByJoin by && filters.contains(by.runtimeFilter()));
  }

  /** The keys that both sides have. An outer join's NULLs belong to no one partition. */
  private static List<Key> equated(Join join, List<Key> ofLeft, List<Key> ofRight) {
    List<Key> keys = new ArrayList<>();
    for (Key left : ofLeft) {
      for (Key right : ofRight) {
        boolean isAlike =
            left.method == right.method && left.columns.size() == right.columns.size();
        List<Set<Variable>> columns = new ArrayList<>();
        for (int at = 0; isAlike && at < left.columns.size(); at++) {
          Set<Variable> one = left.columns.get(at);
          Set<Variable> other = right.columns.get(at);
          isAlike = anyMatch(join.keys(), key -> equates(key, one, other));
          Set<Variable> both = new HashSet<>(join.kind().padsLeft() ? Set.of() : one);
          both.addAll(join.kind().padsRight() ? Set.of() : other);
          columns.add(both);
        }
        if (isAlike) {
          IdentityHashMap<Scan, Integer> levels = new IdentityHashMap<>(left.levels);
          levels.putAll(right.levels);
          keys.add(new Key(left.method, levels, columns));
        }
      }
    }
    return keys;
  }

  /** Exact numbers hash by value, whatever their type; a DATE and a TIMESTAMP do not. */
  private static boolean equates(JoinKey key, Set<Variable> left, Set<Variable> right) {
    return key.left() instanceof Variable one
        && key.right() instanceof Variable other
        && left.contains(one)
        && right.contains(other)
        && (one.type().kind() == other.type().kind()
            || (one.type().isExactNumber() && other.type().isExactNumber()));
  }

  /** Makes a node the top of a part, which takes in the parts that it reads. */
  private Divisible noted(Plan top, Divisible below) {
    below.hashing.forEach(found::remove);
    Divisible part =
        new Divisible(
            below.keys,
            below.leader,
            below.joins,
            below.shared,
            Plans.concat(below.hashing, List.of(top)));
    found.put(top, part);
    return part;
  }
}
