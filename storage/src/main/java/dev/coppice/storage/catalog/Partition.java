package dev.coppice.storage.catalog;

import dev.coppice.storage.partition.Bound;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A leaf, which holds segments: a partition, a composite table's subpartition, or all of a plain
 * table.
 *
 * @param id changes whenever its rows leave all at once or it loses keys, so that a write to the
 *     old partition conflicts
 * @param parent the partition that it is a subpartition of
 * @param dataVersion changes whenever the rows do
 */
public record Partition(
    long id,
    String name,
    Bound bound,
    @Nullable Heading parent,
    long dataVersion,
    List<Segment> segments) {
  /** One that is no subpartition. */
  public Partition(long id, String name, Bound bound, long dataVersion, List<Segment> segments) {
    this(id, name, bound, null, dataVersion, segments);
  }

  /** A partition with a new id and no rows. */
  public static Partition empty(String name, Bound bound) {
    return empty(name, bound, null);
  }

  public static Partition empty(String name, Bound bound, @Nullable Heading parent) {
    return new Partition(Ids.next(), name, bound, parent, 0, List.of());
  }

  /** The rows that are not deleted. */
  public long rowCount() {
    return segments.stream().mapToLong(Segment::liveRows).sum();
  }

  /** The partition of the table that this is, or is a subpartition of. */
  public Heading heading() {
    return parent == null ? new Heading(name, bound) : parent;
  }

  /** The same, but if it is or lies in an interval slot, that takes the gap below it as well. */
  public Partition asRange() {
    if (!(heading().bound() instanceof Bound.Slot slot)) {
      return this;
    }
    Bound range = Bound.below(slot.high());
    return parent == null
        ? new Partition(id, name, range, dataVersion, segments)
        : new Partition(id, name, bound, new Heading(parent.name(), range), dataVersion, segments);
  }

  public Partition withRows(long nextId, List<Segment> next) {
    return new Partition(nextId, name, bound, parent, dataVersion + 1, List.copyOf(next));
  }

  /** The same rows, described differently. */
  Partition withEachSegment(UnaryOperator<Segment> edit) {
    return new Partition(
        id, name, bound, parent, dataVersion, segments.stream().map(edit).toList());
  }

  /** Whether the two differ in their rows at most. */
  boolean isPlacedLike(Partition other) {
    return id == other.id
        && name.equals(other.name)
        && bound.equals(other.bound)
        && Objects.equals(parent, other.parent);
  }
}
