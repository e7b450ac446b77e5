package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Swaps the rows of a partition with those of a plain table. Both sides get a new partition id, so
 * that a write meant for either of the old ones conflicts.
 *
 * @param newId the id of both sides afterwards; a partition's id need only be unique in its table
 * @param incoming the partition's segments afterwards
 * @param outgoing the plain table's segments afterwards
 */
public record ExchangePartition(
    String table,
    String partition,
    String plainTable,
    long newId,
    List<Segment> incoming,
    List<Segment> outgoing)
    implements Change {
  public ExchangePartition {
    incoming = List.copyOf(incoming);
    outgoing = List.copyOf(outgoing);
  }

  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table partitioned = snapshot.table(table);
    int position = partitioned.positionOf(partition);
    Table plain = snapshot.table(plainTable);
    if (plain.isPartitioned()) {
      throw new CoppiceException(
          ErrorCode.EXCHANGE_TABLE_PARTITIONED,
          "table %s is partitioned; partition %s can only be exchanged with a plain table"
              .formatted(plainTable, partition));
    }
    return snapshot
        .with(refilled(partitioned, position, incoming))
        .with(refilled(plain, 0, outgoing));
  }

  private Table refilled(Table target, int position, List<Segment> segments) {
    return target.replacing(
        Map.of(position, target.partitions().get(position).withRows(newId, segments)));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    Race partitioned = Race.over(table, seen, newest);
    partitioned.requireSameDefinition();
    partitioned.requireSameRows(partitioned.seen().partition(partition));
    Race plain = Race.over(plainTable, seen, newest);
    plain.requireSameDefinition();
    plain.requireSameRows(plain.seen().partitions().get(0));
  }

  @Override
  public Stream<DataFile> namedFiles() {
    return Stream.concat(incoming.stream(), outgoing.stream()).flatMap(Segment::files);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    Set<DataFile> kept = namedFiles().collect(Collectors.toSet());
    return Stream.concat(
            before.table(table).partition(partition).segments().stream(),
            before.table(plainTable).segments().stream())
        .flatMap(Segment::files)
        .filter(file -> !kept.contains(file));
  }
}
