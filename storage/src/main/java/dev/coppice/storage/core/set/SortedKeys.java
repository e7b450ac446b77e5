package dev.coppice.storage.core.set;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Keys that are text or doubles, in ascending order. */
public final class SortedKeys implements KeySet {
  private final Vector keys;
  private final boolean containsNull;

  SortedKeys(Vector unsorted, boolean containsNull) {
    this.keys = Ranking.of(unsorted).distinctValues();
    this.containsNull = containsNull;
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
    int first = BinarySearch.first(keys.size(), at -> keys.compare(at, values, row) >= 0);
    return first < keys.size() && keys.compare(first, values, row) == 0;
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
