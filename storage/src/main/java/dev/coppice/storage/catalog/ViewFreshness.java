package dev.coppice.storage.catalog;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which of a materialized view's partitions are current in one snapshot. */
public final class ViewFreshness {
  private final MaterializedView view;
  private final List<Table> sources;
  private final @Nullable Table fact;
  private final long stamp;

  /** Made on first use, as it takes a walk over all the leaves. */
  private final AtomicReference<@Nullable Table> rows = new AtomicReference<>();

  /** By position, the leaves that have rows and no current view partition. */
  private final BitSet stale = new BitSet();

  /** And those that have a current view partition, which is not lossless. */
  private final BitSet lossy = new BitSet();

  private final BitSet current = new BitSet();

  /** The ids of leaves, perhaps gone, whose view partitions are not current. */
  private final Set<Long> leftovers = new HashSet<>();

  private long rowCount;

  /** Given the freshness in any other snapshot, it looks only at what differs from there. */
  ViewFreshness(MaterializedView view, Snapshot snapshot, @Nullable ViewFreshness known) {
    this.view = view;
    ViewLayout layout = view.layout();
    sources = layout.tables().stream().map(snapshot::table).toList();
    fact = layout.fact() == null ? null : sources.get(0);
    stamp = layout.stampIn(snapshot);
    if (known != null
        && known.stamp == stamp
        && known.view.id() == view.id()
        && known.leaves().size() == leaves().size()) {
      follow(known);
    } else {
      leftovers.addAll(view.viewPartitions().keySet());
      IntStream.range(0, leaves().size()).forEach(this::judge);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Snapshots share what is unchanged.
  private void follow(ViewFreshness known) {
    stale.or(known.stale);
    lossy.or(known.lossy);
    current.or(known.current);
    leftovers.addAll(known.leftovers);
    rowCount = known.rowCount;
    Set<Long> ids =
        ViewPartitionMap.of(view.viewPartitions())
            .idsDifferingFrom(ViewPartitionMap.of(known.view.viewPartitions()));
    List<Partition> before = known.leaves();
    List<Partition> now = leaves();
    for (int at = 0; before != now && at < now.size(); at++) {
      if (before.get(at) != now.get(at)) {
        ids.add(before.get(at).id());
        ids.add(now.get(at).id());
      }
    }
    for (long id : ids) {
      if (view.viewPartitions().containsKey(id)) {
        leftovers.add(id);
      } else {
        leftovers.remove(id);
      }
      int position = positionOf(id);
      if (position != Partitioner.NONE) {
        rowCount -= known.rowCountAt(position);
        judge(position);
      }
    }
  }

  private int positionOf(long id) {
    return fact != null ? fact.positionOfId(id) : id == ViewPartition.WHOLE ? 0 : Partitioner.NONE;
  }

  private void judge(int position) {
    Partition leaf = leaves().get(position);
    ViewPartition viewPartition = view.viewPartitions().get(leaf.id());
    boolean serves = viewPartition != null && isCurrent(viewPartition, leaf);
    current.set(position, serves);
    lossy.set(position, serves && !requireNonNull(viewPartition).lossless());
    stale.set(position, !serves && (fact == null || !leaf.segments().isEmpty()));
    if (serves) {
      leftovers.remove(leaf.id());
      rowCount += rowCountAt(position);
    }
  }

  private List<Segment> currentAt(int position) {
    return current.get(position)
        ? requireNonNull(view.viewPartitions().get(leaves().get(position).id())).segments()
        : List.of();
  }

  private long rowCountAt(int position) {
    return currentAt(position).stream().mapToLong(Segment::liveRows).sum();
  }

  private Table currentRows() {
    List<Partition> leaves = new ArrayList<>();
    for (Partition leaf : leaves()) {
      leaves.add(leaf.standingFor(currentAt(leaves.size())));
    }
    return tableOf(leaves);
  }

  /** Keys that the view does not store get a column that nothing reads. */
  private Table tableOf(List<Partition> leaves) {
    List<Column> columns = new ArrayList<>(view.layout().columns());
    Partitioning partitioning = null;
    if (fact != null && fact.partitioning() != null) {
      Map<Integer, Integer> places = new HashMap<>();
      for (int position : fact.partitionColumns()) {
        Column key = fact.columns().get(position);
        Integer stored = view.layout().factColumns().get(key.name());
        if (places.putIfAbsent(position, stored == null ? columns.size() : stored) == null
            && stored == null) {
          columns.add(key);
        }
      }
      partitioning = fact.partitioning().renumbered(at -> requireNonNull(places.get(at)));
    }
    return new Table(
        TableDefinition.of(view.id(), view.name(), columns).withPartitioning(partitioning), leaves);
  }

  public MaterializedView view() {
    return view;
  }

  /** Null if the view is kept whole. */
  public @Nullable Table fact() {
    return fact;
  }

  /** The stamp that a view partition made in this snapshot has. */
  public long stamp() {
    return stamp;
  }

  /** The fact table's leaves, or one that stands for the whole view. */
  public List<Partition> leaves() {
    return fact == null ? List.of(Partition.whole(view.name(), List.of())) : fact.partitions();
  }

  /** The current view partitions, as a table that is partitioned like the fact table. */
  public Table rows() {
    return requireNonNull(rows.updateAndGet(made -> made == null ? currentRows() : made));
  }

  /** How many rows that table has. */
  public long rowCount() {
    return rowCount;
  }

  public boolean isFresh() {
    return stale.isEmpty();
  }

  /** Whether every leaf with rows has a current view partition, perhaps a lossless one. */
  public boolean servesAll(boolean needsLossless) {
    return isFresh() && (!needsLossless || lossy.isEmpty());
  }

  /** The positions of the leaves that a refresh has to compute. */
  public BitSet stale() {
    return (BitSet) stale.clone();
  }

  /**
   * The positions of the leaves that have a current view partition, perhaps only a lossless one.
   */
  public BitSet current(boolean needsLossless) {
    BitSet chosen = (BitSet) current.clone();
    if (needsLossless) {
      chosen.andNot(lossy);
    }
    return chosen;
  }

  /** The ids of the leaves for which the view still has view partitions that are of no use. */
  public Set<Long> leftovers() {
    return Collections.unmodifiableSet(leftovers);
  }

  /** Those of some view partitions that are current. */
  public Map<Long, ViewPartition> currentAmong(Map<Long, ViewPartition> viewPartitions) {
    Map<Long, ViewPartition> kept = new HashMap<>();
    viewPartitions.forEach(
        (id, viewPartition) -> {
          int position = positionOf(id);
          if (position != Partitioner.NONE && isCurrent(viewPartition, leaves().get(position))) {
            kept.put(id, viewPartition);
          }
        });
    return kept;
  }

  private boolean isCurrent(ViewPartition viewPartition, Partition leaf) {
    return viewPartition.stamp() == stamp && viewPartition.dataVersion() == leaf.dataVersion();
  }

  /** Snapshots share what is unchanged, and comparing tables by value would cost too much. */
  @SuppressWarnings("ReferenceEquality")
  boolean holdsFor(MaterializedView other, Snapshot snapshot) {
    return view == other && sources.stream().allMatch(each -> snapshot.table(each.name()) == each);
  }
}
