package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PartitionRules;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Removes a partition or a subpartition, and its rows. The next higher range, or the DEFAULT list,
 * inherits its keys; an interval slot is made again when a row needs it.
 */
public record DropPartition(String table, String partition) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    PositionRange gone = leavesIn(target);
    PartitionMap map = target.map();
    int position = map.parentOf(gone.from());
    boolean whole = map.header(position).name().equals(partition);
    requireDroppable(whole ? map.partitioner() : map.subpartitioner(position), whole);
    List<Partition> next = new ArrayList<>(target.partitions());
    // Slots are counted from a range partition, so the lowest slot succeeds the last of those.
    if (whole
        && position + 1 < map.size()
        && map.header(position).bound() instanceof PartitionBound.Below) {
      map.leavesOf(position + 1).of(next).replaceAll(Partition::asRange);
    }
    gone.of(next).clear();
    Table rest = target.withPartitions(next);
    if (map.partitioner().scheme().interval() != null) {
      PartitionRules.check(rest);
    }
    return snapshot.with(rest);
  }

  private PositionRange leavesIn(Table target) {
    boolean isSubpartition =
        target.map().isComposite() && target.map().findLeaf(partition) != Partitioner.NONE;
    return target.leavesOf(new PartitionRef(isSubpartition, partition, List.of()));
  }

  private void requireDroppable(Partitioner partitioner, boolean whole) {
    if (partitioner.scheme().method() == PartitionMethod.HASH) {
      throw new CoppiceException(
          ErrorCode.WRONG_METHOD,
          "cannot drop %s of table %s: its keys are chosen by HASH, and would have no place; TRUNCATE it"
              .formatted(partition, table));
    } else if (partitioner.bounds().size() == 1) {
      throw new CoppiceException(
          whole ? ErrorCode.ONLY_PARTITION : ErrorCode.ONLY_SUBPARTITION,
          (whole
                  ? "%s is the only partition of table %s; add another first, or drop the table"
                  : "%s is the only subpartition of its partition in table %s; drop the partition")
              .formatted(partition, table));
    }
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameColumns();
    conflicts.requireSameBounds();
    leavesIn(conflicts.seen())
        .of(conflicts.seen().partitions())
        .forEach(conflicts::requireSameRows);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    Table target = before.table(table);
    return target.segmentsOf(leavesIn(target)).stream().flatMap(Segment::files);
  }
}
