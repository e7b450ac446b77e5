package dev.coppice.engine.file.typed;

import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * What encloses the values of a column in some rows, at the type that a scan gives them.
 *
 * @param range null if all are NULL
 */
public record Extent(@Nullable Range range, boolean hasNulls) {
  public static final Extent UNKNOWN = new Extent(Range.ALL, true);

  /** For rows that all have the one value of a vector. */
  public static Extent of(Vector constant) {
    Object value = constant.get(0);
    return new Extent(value == null ? null : Range.point(value), value == null);
  }

  public boolean mayHold(ValueSet values) {
    return values.overlap(range, hasNulls) != Overlap.NONE;
  }
}
