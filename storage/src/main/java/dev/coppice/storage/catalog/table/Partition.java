package dev.coppice.storage.catalog.table;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A leaf, which holds segments: a partition, a composite table's subpartition, or all of a plain
 * table.
 *
 * @param id changes whenever its rows leave all at once or it loses keys, so that a write to the
 *     old partition conflicts
 * @param parent the partition that it is a subpartition of
 * @param dataVersion grows by one for each row that comes or goes
 * @param gathered its histograms, which may be stale
 */
public record Partition(
    long id,
    String name,
    PartitionBound bound,
    @Nullable PartitionHeader parent,
    long dataVersion,
    List<Segment> segments,
    @Nullable PartitionStatistics gathered) {
  static final long MOST_ROWS_MOVED = 1L << 40;

  /** A new partition, which is no subpartition and has no statistics. */
  public Partition(
      long id, String name, PartitionBound bound, long dataVersion, List<Segment> segments) {
    this(id, name, bound, null, dataVersion, segments, null);
  }

  /** The one leaf of a plain table that is in no catalog. */
  public static Partition whole(String name, List<Segment> rows) {
    return new Partition(0, name, PartitionBound.MAXVALUE, 0, rows);
  }

  /** A partition with a new id and no rows. */
  public static Partition empty(String name, PartitionBound bound) {
    return empty(name, bound, null);
  }

  public static Partition empty(
      String name, PartitionBound bound, @Nullable PartitionHeader parent) {
    return new Partition(RandomIds.next(), name, bound, parent, 0, List.of(), null);
  }

  /** The rows that are not deleted. */
  public long rowCount() {
    return segments.stream().mapToLong(Segment::liveRows).sum();
  }

  /** The partition of the table that this is, or is a subpartition of. */
  public PartitionHeader header() {
    return parent == null ? ownHeader() : parent;
  }

  /** Its own name and bound, even if it is a subpartition. */
  public PartitionHeader ownHeader() {
    return new PartitionHeader(name, bound);
  }

  public Stream<DataFile> files() {
    return segments.stream().flatMap(Segment::files);
  }

  /** The files that identify its segments. */
  public List<DataFile> segmentFiles() {
    return segments.stream().map(Segment::file).toList();
  }

  /** Turns its interval slot, if it has one, into a range, which also takes the gap below it. */
  public Partition asRange() {
    if (!(header().bound() instanceof PartitionBound.Slot slot)) {
      return this;
    }
    PartitionBound range = PartitionBound.below(slot.high());
    PartitionHeader above = parent == null ? null : new PartitionHeader(parent.name(), range);
    return new Partition(
        id, name, parent == null ? range : bound, above, dataVersion, segments, gathered);
  }

  /** For a new leaf, which keeps its id. */
  public Partition filledWith(List<Segment> rows) {
    return withRows(id, rows);
  }

  /** Under a new id it is another partition, which the old statistics do not describe. */
  public Partition withRows(long nextId, List<Segment> next) {
    long moved = Math.abs(next.stream().mapToLong(Segment::liveRows).sum() - rowCount());
    return new Partition(
        nextId,
        name,
        bound,
        parent,
        dataVersion + moved,
        List.copyOf(next),
        nextId == id ? gathered : null);
  }

  /** The leaf after so many of its rows were updated, each of which has gone and come. */
  public Partition withUpdatedRows(List<Segment> next, long count) {
    return new Partition(
        id, name, bound, parent, dataVersion + 2 * count, List.copyOf(next), gathered);
  }

  /**
   * A leaf in the same place with other rows and no statistics, for a table that is in no catalog.
   */
  public Partition standingFor(List<Segment> rows) {
    return new Partition(id, name, bound, parent, dataVersion, rows, null);
  }

  public Partition withGathered(@Nullable PartitionStatistics next) {
    return new Partition(id, name, bound, parent, dataVersion, segments, next);
  }

  /**
   * For a leaf that has taken over another's rows: its histograms too, no more stale than there.
   */
  public Partition withGatheredOf(Partition source) {
    return withGathered(
        source.gathered == null
            ? null
            : source.gathered.shiftedBy(dataVersion - source.dataVersion));
  }

  long gatheredId() {
    return gathered == null ? 0 : gathered.id();
  }

  /** The same rows in the same order, in segments that are merged or described differently. */
  public Partition withSegments(List<Segment> next) {
    return new Partition(id, name, bound, parent, dataVersion, List.copyOf(next), gathered);
  }

  /**
   * How many rows have left the leaf since it was as given. The version gives the sum of the rows
   * that came and went, and the count their difference, whatever has been merged.
   */
  public long rowsRemovedSince(Partition earlier) {
    long moved = dataVersion - earlier.dataVersion;
    if (moved >= 0 && moved < MOST_ROWS_MOVED) {
      return (moved - (rowCount() - earlier.rowCount())) / 2;
    }
    // An interval slot that was made twice starts from two random versions. The two can only share
    // the rows of the transaction that compares them, which no merge has seen.
    Set<DataFile> files = Set.copyOf(segmentFiles());
    return earlier.segments.stream()
        .filter(segment -> !files.contains(segment.file()))
        .mapToLong(Segment::liveRows)
        .sum();
  }

  /** Whether the two differ in their rows at most. */
  boolean isPlacedLike(Partition other) {
    return id == other.id
        && name.equals(other.name)
        && bound.equals(other.bound)
        && Objects.equals(parent, other.parent);
  }
}
