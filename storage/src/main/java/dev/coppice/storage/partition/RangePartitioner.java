package dev.coppice.storage.partition;

import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** RANGE and INTERVAL: ascending limits cut the keys into ranges, each a partition or a gap. */
final class RangePartitioner extends Partitioner {
  /** Where each range ends. */
  private final List<List<Object>> limits = new ArrayList<>();

  /** The partition of each range, and of the keys beyond the last. */
  private final int[] owners;

  private final SortedTuples sorted;

  RangePartitioner(PartitionScheme scheme, List<PartitionBound> bounds) {
    super(scheme, bounds);
    IntStream.Builder owned = IntStream.builder();
    for (int position = 0; position < bounds.size(); position++) {
      if (bounds.get(position) instanceof PartitionBound.Slot slot
          && (position == 0
              || PartitionKeys.compare(highOf(position - 1), List.of(slot.low())) < 0)) {
        limits.add(List.of(slot.low()));
        owned.add(NONE);
      }
      limits.add(highOf(position));
      owned.add(position);
    }
    owners = owned.add(NONE).build().toArray();
    sorted = new SortedTuples(limits);
  }

  List<Object> highOf(int position) {
    PartitionBound bound = bounds().get(position);
    return bound instanceof PartitionBound.Slot slot
        ? List.of(slot.high())
        : ((PartitionBound.Below) bound).limit();
  }

  @Nullable List<Object> lowOf(int position) {
    if (bounds().get(position) instanceof PartitionBound.Slot slot) {
      return List.of(slot.low());
    }
    return position == 0 ? null : highOf(position - 1);
  }

  @Override
  public int find(List<? extends @Nullable Object> key) {
    return owners[sorted.rank(key)];
  }

  @Override
  public int[] locate(List<Vector> keys) {
    int[] positions = sorted.ranks(keys);
    for (int row = 0; row < positions.length; row++) {
      positions[row] = owners[positions[row]];
    }
    return positions;
  }

  /** Slots are counted from the highest bound that was declared. */
  @Override
  public Optional<PartitionBound> boundToMake(List<@Nullable Object> key) {
    PartitionInterval interval = scheme().interval();
    Object value = key.get(0);
    if (interval == null || value == null) {
      return Optional.empty();
    }
    int declared =
        BinarySearch.first(bounds().size(), at -> bounds().get(at) instanceof PartitionBound.Slot);
    return interval.slotOf(value, highOf(declared - 1).get(0));
  }

  @Override
  void collectAdmitting(List<KeyDomain> columns, BitSet admitting) {
    collect(columns, 0, bounds().size() - 1, admitting);
  }

  /** Halves the run of partitions, so that one key costs the logarithm of their number. */
  private void collect(List<KeyDomain> columns, int first, int last, BitSet admitting) {
    Overlap overlap = overlap(columns, lowOf(first), highOf(last));
    if (overlap == Overlap.SOME && first < last) {
      int middle = (first + last) >>> 1;
      collect(columns, first, middle, admitting);
      collect(columns, middle + 1, last, admitting);
    } else if (overlap != Overlap.NONE) {
      admitting.set(first, last + 1);
    }
  }

  private static Overlap overlap(
      List<KeyDomain> columns, @Nullable List<Object> low, List<Object> high) {
    if (columns.size() > 1) {
      return reaches(columns, 0, low, high) ? Overlap.SOME : Overlap.NONE;
    }
    Object to = high.isEmpty() ? null : high.get(0);
    return columns
        .get(0)
        .overlap(new Range(low == null ? null : low.get(0), low != null, to, false), to == null);
  }

  /**
   * Whether an allowed key lies from one limit up to another, if its earlier columns equal theirs.
   * A limit is null once an earlier column has put the key strictly on its inner side. So between
   * (2006, 10) and (2007, 4) lie the late months of 2006, the early ones of 2007, and no May.
   */
  private static boolean reaches(
      List<KeyDomain> columns, int at, @Nullable List<Object> low, @Nullable List<Object> high) {
    if (at == columns.size()) {
      return high == null;
    } else if (low != null && at == low.size()) {
      return false;
    }
    KeyDomain allowed = columns.get(at);
    Object from = low == null ? null : low.get(at);
    Object to = high == null || at == high.size() ? null : high.get(at);
    if (from != null && to != null && Values.compare(from, to) == 0) {
      return allowed.has(from) && reaches(columns, at + 1, low, high);
    }
    return allowed.overlap(new Range(from, false, to, false), to == null) != Overlap.NONE
        || (from != null && allowed.has(from) && reaches(columns, at + 1, low, null))
        || (to != null && allowed.has(to) && reaches(columns, at + 1, null, high));
  }

  @Override
  public boolean covers(int position, Partitioner earlier, int earlierPosition) {
    RangePartitioner old = (RangePartitioner) earlier;
    List<Object> low = lowOf(position);
    List<Object> oldLow = old.lowOf(earlierPosition);
    return PartitionKeys.compare(highOf(position), old.highOf(earlierPosition)) >= 0
        && (low == null || (oldLow != null && PartitionKeys.compare(low, oldLow) <= 0));
  }

  @Override
  public String describe(int position) {
    List<Object> low = lowOf(position);
    return "keys %sbelow %s"
        .formatted(low == null ? "" : "from " + toSql(low) + " and ", toSql(highOf(position)));
  }

  private String toSql(List<Object> limit) {
    String values = new PartitionBound.Below(limit).toSql(scheme());
    return scheme().columns().size() == 1 ? values : "(" + values + ")";
  }
}
