package dev.coppice.storage.catalog;

import dev.coppice.storage.type.Values;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A range of a table's keys, and the segments that hold its rows.
 *
 * @param id changes whenever its rows leave all at once, so that a write to the old partition
 *     conflicts
 * @param bound the key that all of its keys are less than, or null for MAXVALUE, which also takes
 *     the NULL keys
 * @param dataVersion changes whenever the rows do
 */
public record Partition(
    long id, String name, @Nullable Object bound, long dataVersion, List<Segment> segments) {
  /** The rows that are not deleted. */
  public long rowCount() {
    return segments.stream().mapToLong(Segment::liveRows).sum();
  }

  /** A partition with a new id and no rows. */
  public static Partition empty(String name, @Nullable Object bound) {
    return new Partition(Ids.next(), name, bound, 0, List.of());
  }

  public String boundAsSql() {
    return bound == null ? "MAXVALUE" : Values.toSql(bound);
  }

  boolean liesAbove(Partition lower) {
    return lower.bound != null && (bound == null || Values.compare(bound, lower.bound) > 0);
  }

  public Partition withRows(long nextId, List<Segment> next) {
    return new Partition(nextId, name, bound, dataVersion + 1, List.copyOf(next));
  }

  /** The same rows, described differently. */
  Partition withEachSegment(UnaryOperator<Segment> edit) {
    return new Partition(id, name, bound, dataVersion, segments.stream().map(edit).toList());
  }
}
