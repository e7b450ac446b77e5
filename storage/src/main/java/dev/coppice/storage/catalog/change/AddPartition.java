package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PartitionRules;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.KeyHash;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds an empty partition after the others, or a subpartition after those of one partition.
 *
 * <p>Only under HASH does another lose keys. That one is emptied and gets a new id, and the
 * transaction goes on to append its rows again.
 *
 * @param into the partition that gets a subpartition
 * @param leaves the new partition, its subpartitions, or the one new subpartition
 * @param firstId the leaves that lose keys get the ids from here on
 */
public record AddPartition(
    String table, @Nullable String into, List<Partition> leaves, long firstId) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    target.requirePartitioned(
        into != null, "%s %s cannot be added".formatted(kind(), added().name()));
    requireRoom(target);
    List<Partition> next = new ArrayList<>(target.partitions());
    PositionRange donors = donorsIn(target);
    for (int at = donors.from(); at < donors.to(); at++) {
      next.set(at, next.get(at).withRows(firstId + at - donors.from(), List.of()));
    }
    next.addAll(siblingsIn(target).to(), leaves);
    Table grown = target.withPartitions(next);
    PartitionRules.check(grown);
    return snapshot.with(grown);
  }

  /** The segments whose rows must be written again. */
  public List<Segment> displacedIn(Table target) {
    return target.segmentsOf(donorsIn(target));
  }

  private PositionRange donorsIn(Table target) {
    Partitioner partitioner = partitionerIn(target);
    if (partitioner.scheme().method() != PartitionMethod.HASH) {
      return new PositionRange(0, 0);
    }
    int donor = KeyHash.donorOf(partitioner.bounds().size());
    int leaf = siblingsIn(target).from() + donor;
    return into == null ? target.map().leavesOf(donor) : new PositionRange(leaf, leaf + 1);
  }

  private PositionRange siblingsIn(Table target) {
    return target.leavesOf(into == null ? null : PartitionRef.named(into));
  }

  private Partitioner partitionerIn(Table target) {
    PartitionMap map = target.map();
    return into == null ? map.partitioner() : map.subpartitioner(map.findPartition(into));
  }

  private PartitionHeader added() {
    return headerOf(leaves.get(0));
  }

  private PartitionHeader headerOf(Partition leaf) {
    return into == null ? leaf.header() : leaf.ownHeader();
  }

  private String kind() {
    return into == null ? "partition" : "subpartition";
  }

  private void requireRoom(Table target) {
    PartitionHeader highest = headerOf(target.partitions().get(siblingsIn(target).to() - 1));
    PartitionScheme scheme = partitionerIn(target).scheme();
    if (scheme.grows()) {
      throw refusal(ErrorCode.PARTITIONS_ARE_MADE, "its partitions are made as rows arrive");
    } else if (target.map().has(added().name())) {
      throw new CoppiceException(
          ErrorCode.DUPLICATE_PARTITION,
          "table %s already has a partition %s; choose another name"
              .formatted(table, added().name()));
    } else if (highest.bound().equals(PartitionBound.DEFAULT)) {
      throw refusal(
          ErrorCode.DEFAULT_EXISTS,
          "%s is a DEFAULT, and may hold such rows; SPLIT it".formatted(highest.name()));
    } else if (scheme.method() == PartitionMethod.RANGE
        && !PartitionRules.ascends(highest.bound(), added().bound())) {
      throw refusal(
          ErrorCode.BOUND_NOT_HIGHEST,
          "its bound, %s, is not above that of %s %s, %s; add above the highest, or SPLIT the one that has those keys"
              .formatted(
                  added().bound().toSql(scheme),
                  kind(),
                  highest.name(),
                  highest.bound().toSql(scheme)));
    }
  }

  private CoppiceException refusal(ErrorCode code, String reason) {
    return new CoppiceException(
        code, "cannot add %s %s to table %s: %s".formatted(kind(), added().name(), table, reason));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameBounds();
    donorsIn(conflicts.seen())
        .of(conflicts.seen().partitions())
        .forEach(conflicts::requireSameRows);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return displacedIn(before.table(table)).stream().flatMap(Segment::files);
  }
}
