package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionRules;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts any number of new leaves in the place of each of some old ones: SPLIT, MERGE, TRUNCATE and
 * RENAME PARTITION are all done so. The caller has checked that the rows fit. The new leaves have
 * new ids, so that a write meant for an old one conflicts.
 *
 * @param successors by the id of the leaf that they replace
 */
public record ReplacePartitions(String table, Map<Long, List<Partition>> successors)
    implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    List<Partition> next = new ArrayList<>();
    Map<List<DataFile>, Partition> oldByFiles = new HashMap<>();
    target.partitions().stream()
        .filter(old -> successors.containsKey(old.id()))
        .forEach(old -> oldByFiles.put(old.segmentFiles(), old));
    for (Partition old : target.partitions()) {
      List<Partition> replacements = successors.get(old.id());
      if (replacements == null) {
        next.add(old);
      } else {
        replacements.forEach(
            successor ->
                next.add(
                    inheriting(
                        successor,
                        keepsItsPlace(old) ? old : oldByFiles.get(successor.segmentFiles()))));
      }
    }
    // Slots lie above all ranges, so a slot that has become a range takes the lower ones along.
    int ranges = next.size();
    while (ranges > 0 && next.get(ranges - 1).header().bound() instanceof PartitionBound.Slot) {
      ranges--;
    }
    next.subList(0, ranges).replaceAll(Partition::asRange);
    Table reshaped = target.withPartitions(next);
    PartitionRules.check(reshaped);
    return snapshot.with(reshaped);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameDefinition();
    List<Partition> replaced = buildsOn(seen).toList();
    replaced.forEach(conflicts::requireSameFiles);
    if (!replaced.stream().allMatch(this::keepsItsPlace)) {
      conflicts.requireSameBounds();
      requireNoneMadeInTheWay(conflicts, newest);
    } else if (!buildsOn(newest).allMatch(this::keepsItsPlace)) {
      throw ConflictCheck.lost("changed the bounds of table " + table);
    }
  }

  /** A leaf that is only renamed or rewritten keeps its histograms. */
  private static Partition inheriting(Partition successor, @Nullable Partition old) {
    return old != null && old.rowCount() == successor.rowCount() && successor.rowCount() > 0
        ? successor.withGatheredOf(old)
        : successor;
  }

  private boolean keepsItsPlace(Partition old) {
    List<Partition> next = successors.getOrDefault(old.id(), List.of());
    return next.size() == 1
        && next.get(0).header().equals(old.header())
        && next.get(0).ownHeader().equals(old.ownHeader());
  }

  /** An insert may have made a slot between two that merge, or taken a name or a listed value. */
  private void requireNoneMadeInTheWay(ConflictCheck conflicts, Snapshot newest) {
    CoppiceException lost = ConflictCheck.lost("made a partition of table " + table);
    if (reachIn(conflicts.seen()) != reachIn(conflicts.newest())) {
      throw lost;
    }
    try {
      applyTo(newest);
    } catch (CoppiceException clash) {
      throw lost;
    }
  }

  private int reachIn(Table target) {
    IntSummaryStatistics positions =
        successors.keySet().stream().mapToInt(target::positionOfId).summaryStatistics();
    return positions.getMax() - positions.getMin();
  }

  @Override
  public Stream<Partition> buildsOn(Snapshot seen) {
    return successors.keySet().stream().map(seen.table(table)::partitionWithId);
  }

  @Override
  public Stream<DataFile> namedFiles() {
    return newSegments().stream().flatMap(Segment::files);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return SegmentLayouts.filesLeftOut(buildsOn(before).flatMap(Partition::files), newSegments());
  }

  private List<Segment> newSegments() {
    return successors.values().stream()
        .flatMap(List::stream)
        .flatMap(leaf -> leaf.segments().stream())
        .toList();
  }
}
