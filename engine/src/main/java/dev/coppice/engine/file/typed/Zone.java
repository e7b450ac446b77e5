package dev.coppice.engine.file.typed;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * What a file records of one column in a run or a page, as far as that can be trusted.
 *
 * @param nulls negative if unknown
 * @param distinct 0 if unknown
 * @param ends two values of the column's type that enclose all but NaN, if known
 */
public record Zone(
    long rows, long nulls, long distinct, @Nullable Vector ends, boolean mayHaveNaN) {
  public static Zone unknown(long rows) {
    return new Zone(rows, -1, 0, null, true);
  }

  /** How many of its rows are in a set, once their values are converted. */
  Overlap overlap(ValueSet set, ValueConverter converter) {
    if (nulls == rows) {
      return set.overlap(null, true);
    }
    Range range = ends == null ? Range.ALL : converter.rangeOf(ends);
    if (range == null) {
      return Overlap.SOME;
    }
    Overlap overlap = set.overlap(range, nulls != 0);
    return mayHaveNaN && range.high() instanceof Double
        ? overlap.and(set.overlap(Range.point(Double.NaN)))
        : overlap;
  }

  Extent extent(ValueConverter converter) {
    Range range = ends == null ? null : converter.rangeOf(ends);
    if (nulls == rows || range == null) {
      return new Extent(nulls == rows ? null : Range.ALL, nulls != 0);
    }
    boolean endsInNaN = mayHaveNaN && range.high() instanceof Double;
    return new Extent(
        endsInNaN ? Range.closed(requireNonNull(range.low()), Double.NaN) : range, nulls != 0);
  }
}
