package dev.coppice.storage.core.set;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The values that one column may have, with NULL kept apart because no range contains it.
 *
 * <p>A literal predicate and a bind variable make a {@link RangeSet}; the keys of a filtered
 * dimension make a {@link KeySet}. A scan asks either kind the same question about ever smaller
 * pieces: a partition's bounds, a segment's least and greatest value, a block's, and at last the
 * index or the rows. Static pruning, KEY(SQ) and star transformation differ only in where the set
 * comes from, and when.
 *
 * <p>Sets are exact. The keys of June 2006 and June 2007 overlap two monthly partitions, not the
 * thirteen that they span; and an answer of {@link Overlap#ALL} lets the scan drop the filter.
 */
public sealed interface ValueSet permits RangeSet, KeySet, PaddedSet {
  boolean containsNull();

  /** How much of the range is in the set. SOME may stand for ALL, but never for NONE. */
  Overlap overlap(Range range);

  /**
   * The whole numbers {@code n} for which {@code n / 10^scale} is in this set of discrete values.
   */
  LongSet atScale(int scale);

  /** The values but NULL, if the set can list them and they are no more than the limit. */
  Optional<List<Object>> members(int limit);

  /** Whether the set has the value at a row that is not NULL. */
  boolean contains(Vector values, int row);

  /** How much of a piece is in the set, given the range of its values, if any, and its NULLs. */
  default Overlap overlap(@Nullable Range range, boolean hasNulls) {
    Overlap ofNulls = containsNull() ? Overlap.ALL : Overlap.NONE;
    if (range == null) {
      return hasNulls ? ofNulls : Overlap.NONE;
    }
    return hasNulls ? overlap(range).and(ofNulls) : overlap(range);
  }

  /** The codes of a sorted dictionary whose text is in the set. */
  default LongSet positionsIn(TextVector dictionary) {
    LongSet.Runs codes = new LongSet.Runs();
    forEachRunIn(
        dictionary.size(),
        code -> requireNonNull(dictionary.get(code)),
        code -> contains(dictionary, code),
        (first, last) -> {
          codes.add(first, last);
          return true;
        });
    return codes.build();
  }

  /**
   * Visits the runs of positions, in an ascending list of distinct values, whose value is in the
   * set. Halving the list finds a few values among many in logarithmic time.
   *
   * @param isMember the quick way to ask about one position
   */
  default void forEachRunIn(
      int size, IntFunction<Object> valueAt, IntPredicate isMember, LongSet.RunVisitor visitor) {
    visitRuns(0, size - 1, valueAt, isMember, visitor);
  }

  /** Returns whether to go on. A few positions are tested one by one. */
  private boolean visitRuns(
      int first,
      int last,
      IntFunction<Object> valueAt,
      IntPredicate isMember,
      LongSet.RunVisitor visitor) {
    if (last - first < 16) {
      int at = first;
      while (at <= last && (!isMember.test(at) || visitor.visit(at, at))) {
        at++;
      }
      return at > last;
    }
    int middle = (first + last) >>> 1;
    return switch (overlap(Range.closed(valueAt.apply(first), valueAt.apply(last)))) {
      case NONE -> true;
      case ALL -> visitor.visit(first, last);
      case SOME ->
          visitRuns(first, middle, valueAt, isMember, visitor)
              && visitRuns(middle + 1, last, valueAt, isMember, visitor);
    };
  }
}
