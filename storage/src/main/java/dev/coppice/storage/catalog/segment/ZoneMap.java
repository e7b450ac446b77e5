package dev.coppice.storage.catalog.segment;

import dev.coppice.storage.core.set.Range;
import org.jspecify.annotations.Nullable;

/**
 * What is recorded of a column as its segment is written.
 *
 * @param range encloses every value; null if all rows are NULL. Its ends are the least and the
 *     greatest value, except that long text is cut short and may leave the upper end open.
 * @param scale the decimal places that the values really need; for a text, 0 or {@link #UNPADDED}
 */
public record ZoneMap(@Nullable Range range, int nullCount, int scale, DistinctSketch distinct) {
  /** The code points of a text that a range keeps. */
  public static final int TEXT_PREFIX = 64;

  /** Marks a CHAR without trailing blanks, which format 1 did not drop. */
  public static final int UNPADDED = 1;

  /** Whether the ends of its range, if any, are surely values of the column. */
  public boolean hasExactEnds() {
    return range == null
        || !(range.low() instanceof String low)
        || (range.includesHigh() && low.length() < TEXT_PREFIX);
  }
}
