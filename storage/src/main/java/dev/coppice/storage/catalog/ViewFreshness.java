package dev.coppice.storage.catalog;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which of a materialized view's partitions are current in one snapshot. */
public final class ViewFreshness {
  private final MaterializedView view;
  private final List<Table> sources;
  private final @Nullable Table fact;
  private final long stamp;
  private final Table rows;

  /** By position, the leaves that have rows and no current view partition. */
  private final BitSet stale = new BitSet();

  /** And those that have a current view partition, which is not lossless. */
  private final BitSet lossy = new BitSet();

  private final BitSet current = new BitSet();

  ViewFreshness(MaterializedView view, Snapshot snapshot) {
    this.view = view;
    ViewLayout layout = view.layout();
    sources = layout.tables().stream().map(snapshot::table).toList();
    fact = layout.fact() == null ? null : sources.get(0);
    stamp = layout.stampIn(snapshot);

    List<Partition> leaves = new ArrayList<>();
    for (Partition leaf : leaves()) {
      ViewPartition viewPartition = view.viewPartitions().get(leaf.id());
      int position = leaves.size();
      if (viewPartition != null && isCurrent(viewPartition, leaf)) {
        current.set(position);
        lossy.set(position, !viewPartition.lossless());
        leaves.add(leaf.standingFor(viewPartition.segments()));
      } else {
        stale.set(position, fact == null || !leaf.segments().isEmpty());
        leaves.add(leaf.standingFor(List.of()));
      }
    }
    rows = tableOf(leaves);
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
    return rows;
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

  /** Whether the view still has view partitions that are of no use. */
  public boolean hasLeftovers() {
    return current.cardinality() < view.viewPartitions().size();
  }

  /** Those of some view partitions that are current. */
  public Map<Long, ViewPartition> currentAmong(Map<Long, ViewPartition> viewPartitions) {
    Map<Long, ViewPartition> kept = new HashMap<>();
    for (Partition leaf : leaves()) {
      ViewPartition viewPartition = viewPartitions.get(leaf.id());
      if (viewPartition != null && isCurrent(viewPartition, leaf)) {
        kept.put(leaf.id(), viewPartition);
      }
    }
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
