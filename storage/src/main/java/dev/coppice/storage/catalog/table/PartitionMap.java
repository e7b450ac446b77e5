package dev.coppice.storage.catalog.table;

import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.partition.KeyDomain;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionScheme;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Finds a table's leaves by name, id or key. It knows nothing of rows, so one map serves until the
 * partitions themselves change. A partition's position is its place among the table's partitions,
 * and a leaf's is its place in {@link Table#partitions}; they differ only in a composite table.
 */
public final class PartitionMap {
  private final Partitioning partitioning;
  private final List<PartitionHeader> headers = new ArrayList<>();
  private final int[] firstLeaves;
  private final Partitioner partitioner;

  /** Partitions with equal subpartitions share one. Empty unless the table is composite. */
  private final List<Partitioner> sublevels = new ArrayList<>();

  private final Map<String, Integer> partitionsByName = new HashMap<>();
  private final Map<String, Integer> leavesByName = new HashMap<>();
  private final Map<Long, Integer> leavesById = new HashMap<>();

  PartitionMap(Partitioning partitioning, List<Partition> leaves) {
    this.partitioning = partitioning;
    IntStream.Builder firsts = IntStream.builder();
    for (int at = 0; at < leaves.size(); at++) {
      Partition leaf = leaves.get(at);
      if (at == 0 || leaf.parent() == null || !leaf.parent().equals(leaves.get(at - 1).parent())) {
        partitionsByName.put(leaf.header().name(), headers.size());
        headers.add(leaf.header());
        firsts.add(at);
      }
      leavesByName.put(leaf.name(), at);
      leavesById.put(leaf.id(), at);
    }
    firstLeaves = firsts.add(leaves.size()).build().toArray();
    partitioner =
        Partitioner.of(
            partitioning.scheme(), headers.stream().map(PartitionHeader::bound).toList());
    PartitionScheme subscheme = partitioning.subscheme();
    Map<List<PartitionBound>, Partitioner> distinct = new HashMap<>();
    for (int position = 0; subscheme != null && position < size(); position++) {
      sublevels.add(
          distinct.computeIfAbsent(
              leavesOf(position).of(leaves).stream().map(Partition::bound).toList(),
              bounds -> Partitioner.of(subscheme, bounds)));
    }
  }

  public Partitioning partitioning() {
    return partitioning;
  }

  public boolean isComposite() {
    return !sublevels.isEmpty();
  }

  /** How many partitions there are, subpartitions aside. */
  public int size() {
    return headers.size();
  }

  public PartitionHeader header(int position) {
    return headers.get(position);
  }

  public PositionRange leavesOf(int position) {
    return new PositionRange(firstLeaves[position], firstLeaves[position + 1]);
  }

  /** The position of the partition that a leaf is, or is a subpartition of. */
  public int parentOf(int leaf) {
    return BinarySearch.first(size(), at -> firstLeaves[at + 1] > leaf);
  }

  public Partitioner partitioner() {
    return partitioner;
  }

  public Partitioner subpartitioner(int position) {
    return sublevels.get(position);
  }

  /** The position of a partition, or {@link Partitioner#NONE}. */
  public int findPartition(String name) {
    return partitionsByName.getOrDefault(name, Partitioner.NONE);
  }

  /** The position of a leaf, or {@link Partitioner#NONE}. */
  public int findLeaf(String name) {
    return leavesByName.getOrDefault(name, Partitioner.NONE);
  }

  int findLeaf(long id) {
    return leavesById.getOrDefault(id, Partitioner.NONE);
  }

  /** Whether a partition or a subpartition has the name. */
  public boolean has(String name) {
    return partitionsByName.containsKey(name) || leavesByName.containsKey(name);
  }

  /** The leaves whose bounds admit a row with values in these sets, given by column. */
  public BitSet admitting(IntFunction<List<ValueSet>> sets) {
    return admitting(sets, new PositionRange(0, firstLeaves[size()]));
  }

  /** The same among some leaves. */
  public BitSet admitting(IntFunction<List<ValueSet>> sets, PositionRange among) {
    if (among.size() == 0) {
      return new BitSet();
    }
    BitSet partitions = admitting(partitioner, sets);
    partitions.clear(0, parentOf(among.from()));
    partitions.clear(parentOf(among.to() - 1) + 1, size());
    if (!isComposite()) {
      return partitions;
    }
    BitSet leaves = new BitSet();
    Map<Partitioner, BitSet> within = new HashMap<>();
    partitions.stream()
        .forEach(
            position ->
                within
                    .computeIfAbsent(subpartitioner(position), each -> admitting(each, sets))
                    .stream()
                    .forEach(at -> leaves.set(firstLeaves[position] + at)));
    leaves.clear(0, among.from());
    leaves.clear(among.to(), firstLeaves[size()]);
    return leaves;
  }

  public static BitSet admitting(Partitioner partitioner, IntFunction<List<ValueSet>> sets) {
    return partitioner.admitting(
        partitioner.scheme().columns().stream()
            .map(column -> new KeyDomain(sets.apply(column)))
            .toList());
  }

  /** Whether a leaf takes every key that one took in an earlier map of the table. */
  public boolean covers(int leaf, PartitionMap earlier, int earlierLeaf) {
    if (equals(earlier)) {
      return true;
    }
    int now = parentOf(leaf);
    int then = earlier.parentOf(earlierLeaf);
    return partitioner.covers(now, earlier.partitioner, then)
        && (!isComposite()
            || subpartitioner(now)
                .covers(
                    leaf - firstLeaves[now],
                    earlier.subpartitioner(then),
                    earlierLeaf - earlier.firstLeaves[then]));
  }

  /** The keys of a leaf, in words that can follow "takes". */
  public String describeKeys(int leaf) {
    int position = parentOf(leaf);
    return partitioner.describe(position)
        + (isComposite()
            ? ", and among those " + subpartitioner(position).describe(leaf - firstLeaves[position])
            : "");
  }
}
