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
  /** Marks a CHAR without trailing blanks, which format 1 did not drop. */
  public static final int UNPADDED = 1;
}
