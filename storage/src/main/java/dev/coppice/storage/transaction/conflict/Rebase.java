package dev.coppice.storage.transaction.conflict;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DeleteRows;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.change.SegmentChange.RestoreSegments;
import dev.coppice.storage.catalog.change.SegmentHistory;
import dev.coppice.storage.catalog.change.SegmentLayouts;
import dev.coppice.storage.catalog.change.UpdateColumns;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Carries a transaction's changes from the snapshot that it began with to the newest one, or finds
 * that they conflict. A {@link MergeSegments} that has committed meanwhile is never the reason:
 *
 * <ul>
 *   <li>Conflicts are judged by data versions and counts of rows, which a merge leaves alone.
 *   <li>Deleted rows are renumbered by their rank among the live rows, as a merge keeps the order
 *       or records it.
 *   <li>A change that has built on the very segments that it saw, as a split or an exchange has,
 *       gets them back first. The merge's work is lost, and the user's is not.
 * </ul>
 *
 * @param displaced the files of segments in which the transaction has updated columns, and which
 *     others have replaced. If there are any, the rest is void until {@link DisplacedUpdates} has
 *     rewritten the changes.
 */
public record Rebase(List<Change> changes, Snapshot result, Set<String> displaced) {

  /** The changes to apply to the newest snapshot, and what they make of it. */
  public static Rebase onto(
      Snapshot newest, Snapshot base, List<Change> changes, SegmentHistory history) {
    List<Change> rebased = restorations(builtOn(base, changes), base, newest);
    Snapshot now = newest;
    for (Change restoration : rebased) {
      now = restoration.applyTo(now);
    }
    // Replayed on both, the two snapshots differ only by what others did.
    Snapshot seen = base;
    for (Change change : changes) {
      change.checkConflicts(seen, now);
      if (change instanceof UpdateColumns update) {
        Set<String> displaced = update.displacedIn(seen, now, history);
        if (!displaced.isEmpty()) {
          return new Rebase(List.of(), newest, displaced);
        }
      }
      Change adapted =
          change instanceof DeleteRows delete ? delete.renumbered(seen, now, history) : change;
      rebased.add(adapted);
      seen = change.applyTo(seen);
      now = adapted.applyTo(now);
    }
    return new Rebase(rebased, now, Set.of());
  }

  private static Set<Long> builtOn(Snapshot base, List<Change> changes) {
    Set<Long> ids = new HashSet<>();
    Snapshot seen = base;
    for (Change change : changes) {
      change.buildsOn(seen).forEach(partition -> ids.add(partition.id()));
      seen = change.applyTo(seen);
    }
    return ids;
  }

  private static List<Change> restorations(Set<Long> ids, Snapshot base, Snapshot newest) {
    List<Change> restorations = new ArrayList<>();
    if (ids.isEmpty()) {
      return restorations;
    }
    for (Table seen : base.tables().values()) {
      newest
          .findTable(seen.name())
          .filter(
              now -> now.id() == seen.id() && now.definitionVersion() == seen.definitionVersion())
          .ifPresent(now -> restorations.addAll(restorations(ids, seen, now)));
    }
    return restorations;
  }

  private static List<Change> restorations(Set<Long> ids, Table seen, Table newest) {
    List<Change> restorations = new ArrayList<>();
    for (long id : ids) {
      int then = seen.positionOfId(id);
      int now = newest.positionOfId(id);
      if (then != Partitioner.NONE
          && now != Partitioner.NONE
          && isMerged(seen.partitions().get(then), newest.partitions().get(now))) {
        restorations.add(new RestoreSegments(seen.name(), id, SegmentLayouts.of(seen, id)));
      }
    }
    return restorations;
  }

  private static boolean isMerged(Partition before, Partition now) {
    return before.dataVersion() == now.dataVersion()
        && !before.segmentFiles().equals(now.segmentFiles());
  }
}
