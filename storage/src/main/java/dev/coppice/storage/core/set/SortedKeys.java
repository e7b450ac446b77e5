package dev.coppice.storage.core.set;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Keys that are text or doubles, in ascending order. */
public final class SortedKeys implements KeySet {
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

  private final Vector keys;
  private final boolean containsNull;

  /** A hash table of the keys' positions, each plus one. */
  private final int[] slots;

  SortedKeys(Vector unsorted, boolean containsNull) {
    this.keys = Ranking.of(unsorted).distinctValues();
    this.containsNull = containsNull;
    slots = new int[8 * Integer.highestOneBit(Math.max(1, keys.size()))];
    for (int key = 0; key < keys.size(); key++) {
      YieldPoint.passAt(key);
      slots[slotOf(keys, key)] = key + 1;
    }
  }

  /** The slot that has a row's value, or else a free one. */
  private int slotOf(Vector values, int row) {
    long hash =
        values instanceof TextVector text
            ? text.entries().hash(text.codes()[row])
            : RowSorter.orderedBits(((DoubleVector) values).values()[row]);
    int at =
        (int)
            (((hash ^ (hash >>> 32)) * SCRAMBLE) >>> Long.numberOfLeadingZeros(slots.length - 1L));
    while (slots[at] != 0 && keys.compare(slots[at] - 1, values, row) != 0) {
      at = (at + 1) & (slots.length - 1);
    }
    return at;
  }

  @Override
  public int size() {
    return keys.size();
  }

  @Override
  public boolean containsNull() {
    return containsNull;
  }

  @Override
  public Overlap overlap(Range range) {
    int first = BinarySearch.first(keys.size(), at -> !key(at).endsBefore(range));
    if (first == keys.size() || range.endsBefore(key(first))) {
      return Overlap.NONE;
    }
    return range.isPoint() ? Overlap.ALL : Overlap.SOME;
  }

  @Override
  public boolean contains(Vector values, int row) {
    return slots[slotOf(values, row)] != 0;
  }

  /** Merges the two sorted lists. Each gallops to catch up, as one is often much the longer. */
  @Override
  public LongSet positionsIn(TextVector dictionary) {
    LongSet.Runs codes = new LongSet.Runs();
    int code = 0;
    int key = 0;
    while (code < dictionary.size() && key < keys.size()) {
      int order = dictionary.compare(code, keys, key);
      if (order < 0) {
        code = catchUp(dictionary, code + 1, keys, key);
      } else if (order > 0) {
        key = catchUp(keys, key + 1, dictionary, code);
      } else {
        codes.add(code, code);
        code++;
        key++;
      }
    }
    return codes.build();
  }

  private static int catchUp(Vector behind, int from, Vector ahead, int row) {
    return BinarySearch.gallop(from, behind.size(), at -> behind.compare(at, ahead, row) >= 0);
  }

  @Override
  public LongSet atScale(int scale) {
    throw new IllegalStateException(keys.type() + " is not discrete");
  }

  @Override
  public Optional<List<Object>> members(int limit) {
    return size() > limit
        ? Optional.empty()
        : Optional.of(
            IntStream.range(0, size()).mapToObj(at -> requireNonNull(keys.get(at))).toList());
  }

  /** Each key as a range, ascending. */
  public List<Range> points() {
    return IntStream.range(0, keys.size()).mapToObj(this::key).toList();
  }

  private Range key(int position) {
    return Range.point(requireNonNull(keys.get(position)));
  }
}
