package dev.coppice.storage.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range of a table's keys, and the segments that hold its rows.
 *
 * @param id changes whenever rows leave, so that a write to the old partition conflicts
 * @param bound the key that all of its keys are less than, or null for MAXVALUE, which also takes
 *     the NULL keys
 * @param dataVersion changes whenever the rows do
 */
public record Partition(
    long id, String name, @Nullable Object bound, long dataVersion, List<Segment> segments) {
  public long rowCount() {
    return segments.stream().mapToLong(Segment::rowCount).sum();
  }
}
