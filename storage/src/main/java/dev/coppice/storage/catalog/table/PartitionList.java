package dev.coppice.storage.catalog.table;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.BinarySearch;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A table's leaves, with what would otherwise take a walk over all of them. A change of rows copies
 * two arrays and keeps the rest, so that a commit costs little more for 10,000 leaves than for one.
 */
final class PartitionList extends AbstractList<Partition> implements RandomAccess {
  private final Partition[] leaves;

  /** How many segments come before each leaf, and then how many there are. */
  private final int[] firstSegments;

  private final long rowCount;
  private final long gatheredStamp;

  /** Made on first use, and shared by all the lists that differ only in rows. */
  private final AtomicReference<PartitionMap> map;

  private PartitionList(
      Partition[] leaves,
      int[] firstSegments,
      long rowCount,
      long gatheredStamp,
      AtomicReference<PartitionMap> map) {
    this.gatheredStamp = gatheredStamp;
    this.leaves = leaves;
    this.firstSegments = firstSegments;
    this.rowCount = rowCount;
    this.map = map;
  }

  static PartitionList of(List<Partition> leaves) {
    if (leaves instanceof PartitionList list) {
      return list;
    }
    int[] firstSegments = new int[leaves.size() + 1];
    long rowCount = 0;
    for (int at = 0; at < leaves.size(); at++) {
      firstSegments[at + 1] = firstSegments[at] + leaves.get(at).segments().size();
      rowCount += leaves.get(at).rowCount();
    }
    return new PartitionList(
        leaves.toArray(Partition[]::new),
        firstSegments,
        rowCount,
        leaves.stream().mapToLong(Partition::gatheredId).sum(),
        new AtomicReference<>());
  }

  /** The list with other leaves at some positions. */
  PartitionList replacing(Map<Integer, Partition> changed) {
    Partition[] next = leaves.clone();
    int[] firsts = firstSegments.clone();
    long rows = rowCount;
    long stamp = gatheredStamp;
    boolean placedAlike = true;
    int[] positions = changed.keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
    int shift = 0;
    for (int i = 0; i < positions.length; i++) {
      int position = positions[i];
      Partition old = leaves[position];
      Partition leaf = requireNonNull(changed.get(position));
      next[position] = leaf;
      rows += leaf.rowCount() - old.rowCount();
      stamp += leaf.gatheredId() - old.gatheredId();
      placedAlike &= leaf.isPlacedLike(old);
      shift += leaf.segments().size() - old.segments().size();
      int last = i + 1 < positions.length ? positions[i + 1] : leaves.length;
      for (int later = position + 1; later <= last; later++) {
        firsts[later] += shift;
      }
    }
    return new PartitionList(
        next, firsts, rows, stamp, placedAlike ? map : new AtomicReference<>());
  }

  PartitionMap map(Partitioning partitioning) {
    PartitionMap known = map.get();
    if (known == null || !known.partitioning().equals(partitioning)) {
      known = new PartitionMap(partitioning, this);
      map.set(known);
    }
    return known;
  }

  long rowCount() {
    return rowCount;
  }

  long gatheredStamp() {
    return gatheredStamp;
  }

  int firstSegmentOf(int position) {
    return firstSegments[position];
  }

  int holderOf(int segment) {
    return BinarySearch.first(leaves.length, at -> firstSegments[at + 1] > segment);
  }

  List<Segment> segments() {
    return new AbstractList<>() {
      @Override
      public Segment get(int place) {
        int holder = holderOf(place);
        return leaves[holder].segments().get(place - firstSegments[holder]);
      }

      @Override
      public int size() {
        return firstSegments[leaves.length];
      }
    };
  }

  @Override
  public Partition get(int position) {
    return leaves[position];
  }

  @Override
  public int size() {
    return leaves.length;
  }
}
