package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.RandomIds;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Swaps the rows of two leaves of two tables. The caller has checked that the columns, indexes and
 * rows fit. Both sides get a new id, so that a write meant for either of the old ones conflicts.
 *
 * @param otherPartition null if the other table is a plain one
 * @param newId the id of both sides afterwards; a leaf's id need only be unique in its table
 * @param incoming the partition's segments afterwards, with the index files that it needs
 * @param outgoing those of the other side
 */
public record ExchangePartition(
    String table,
    String partition,
    String otherTable,
    @Nullable String otherPartition,
    long newId,
    List<Segment> incoming,
    List<Segment> outgoing)
    implements Change {
  public ExchangePartition {
    incoming = List.copyOf(incoming);
    outgoing = List.copyOf(outgoing);
  }

  public static ExchangePartition of(
      String table,
      String partition,
      String otherTable,
      @Nullable String otherPartition,
      List<Segment> incoming,
      List<Segment> outgoing) {
    return new ExchangePartition(
        table, partition, otherTable, otherPartition, RandomIds.next(), incoming, outgoing);
  }

  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table own = snapshot.table(table);
    int position = own.positionOf(partition);
    Table other = snapshot.table(otherTable);
    return snapshot
        .with(refilled(own, position, incoming, leafOf(other)))
        .with(refilled(other, positionIn(other), outgoing, own.partitions().get(position)));
  }

  private int positionIn(Table other) {
    if (otherPartition != null) {
      return other.positionOf(otherPartition);
    } else if (other.isPartitioned()) {
      throw new CoppiceException(
          ErrorCode.EXCHANGE_TABLE_PARTITIONED,
          "table %s is partitioned; partition %s can only be exchanged with a plain table"
              .formatted(otherTable, partition));
    }
    return 0;
  }

  private Partition leafOf(Table other) {
    return other.partitions().get(positionIn(other));
  }

  private Table refilled(Table target, int position, List<Segment> segments, Partition source) {
    return target.replacing(
        Map.of(
            position,
            target.partitions().get(position).withRows(newId, segments).withGatheredOf(source)));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck own = ConflictCheck.over(table, seen, newest);
    own.requireSameDefinition();
    own.requireSameFiles(own.seen().partition(partition));
    ConflictCheck other = ConflictCheck.over(otherTable, seen, newest);
    other.requireSameDefinition();
    other.requireSameFiles(leafOf(other.seen()));
  }

  @Override
  public Stream<Partition> buildsOn(Snapshot seen) {
    return Stream.of(seen.table(table).partition(partition), leafOf(seen.table(otherTable)));
  }

  @Override
  public Stream<DataFile> namedFiles() {
    return Stream.concat(incoming.stream(), outgoing.stream()).flatMap(Segment::files);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return SegmentLayouts.filesLeftOut(
        buildsOn(before).flatMap(Partition::files),
        Stream.concat(incoming.stream(), outgoing.stream()).toList());
  }
}
