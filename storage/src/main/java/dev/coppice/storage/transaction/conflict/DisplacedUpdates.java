package dev.coppice.storage.transaction.conflict;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DeleteRows;
import dev.coppice.storage.catalog.change.RowRemapping;
import dev.coppice.storage.catalog.change.SegmentLayouts;
import dev.coppice.storage.catalog.change.UpdateColumns;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Rewrites a transaction whose {@link UpdateColumns} no longer apply, because others have replaced
 * their segments. The updated rows are deleted and inserted instead, which can follow anything but
 * a change of the same rows. Later changes of those rows are led to the copies.
 */
public final class DisplacedUpdates {
  /** A segment as the transaction's own changes name it. */
  private record Place(long partitionId, String file) {}

  /** The updated rows of a segment, and the new segments that have them in order. */
  private record Copy(Segment updated, List<Segment> segments) {}

  /**
   * Where a successor's rows are now: in the newest copy that has them, or where they began. The
   * copies are newest first.
   */
  private record Whereabouts(String origin, List<Copy> copies) {
    Map<String, ImmutableRoaringBitmap> find(ImmutableRoaringBitmap rows) {
      Map<String, ImmutableRoaringBitmap> found = new HashMap<>();
      ImmutableRoaringBitmap rest = rows;
      for (Copy copy : copies) {
        Segment updated = copy.updated();
        ImmutableRoaringBitmap copied = ImmutableRoaringBitmap.andNot(rest, updated.deleted());
        if (!copied.isEmpty()) {
          found.putAll(
              RowRemapping.of(
                  Map.of(updated.file().name(), copied), List.of(updated), copy.segments()));
          rest = ImmutableRoaringBitmap.andNot(rest, copied);
        }
      }
      if (!rest.isEmpty()) {
        found.put(origin, rest);
      }
      return found;
    }
  }

  private final Set<String> displaced;
  private final BiFunction<Table, Segment, List<Segment>> copier;
  private final Map<Place, Whereabouts> successors = new HashMap<>();
  private final List<Change> rewritten = new ArrayList<>();

  private DisplacedUpdates(
      Set<String> displaced, BiFunction<Table, Segment, List<Segment>> copier) {
    this.displaced = displaced;
    this.copier = copier;
  }

  /**
   * Changes that make the same rows of the base, and update no column of these segments.
   *
   * @param copier writes the live rows of a table's segment anew, in order
   */
  public static List<Change> rewrite(
      Snapshot base,
      List<Change> changes,
      Set<String> displaced,
      BiFunction<Table, Segment, List<Segment>> copier) {
    DisplacedUpdates rewriter = new DisplacedUpdates(displaced, copier);
    Snapshot seen = base;
    for (Change change : changes) {
      seen = change.applyTo(seen);
      if (change instanceof UpdateColumns update) {
        rewriter.add(update, seen.table(update.table()));
      } else {
        rewriter.rewritten.add(change instanceof DeleteRows delete ? rewriter.led(delete) : change);
      }
    }
    return rewriter.rewritten;
  }

  private DeleteRows led(DeleteRows delete) {
    Map<Long, Map<String, ImmutableRoaringBitmap>> deleted = new HashMap<>();
    delete
        .rows()
        .forEach(
            (id, bySegment) ->
                bySegment.forEach(
                    (file, rows) -> {
                      Whereabouts where = successors.get(new Place(id, file));
                      inner(deleted, id)
                          .putAll(where == null ? Map.of(file, rows) : where.find(rows));
                    }));
    return new DeleteRows(delete.table(), deleted);
  }

  private void add(UpdateColumns change, Table after) {
    Map<Long, Map<String, UpdateColumns.Update>> kept = new HashMap<>();
    Map<Long, Map<String, ImmutableRoaringBitmap>> deleted = new HashMap<>();
    Map<Long, List<Segment>> appended = new HashMap<>();
    for (Map.Entry<Long, Map<String, UpdateColumns.Update>> leaf : change.updates().entrySet()) {
      long id = leaf.getKey();
      for (Map.Entry<String, UpdateColumns.Update> each : leaf.getValue().entrySet()) {
        String file = each.getKey();
        UpdateColumns.Update update = each.getValue();
        Whereabouts where =
            displaced.contains(file)
                ? new Whereabouts(file, new ArrayList<>())
                : successors.remove(new Place(id, file));
        if (where == null) {
          inner(kept, id).put(file, update);
          continue;
        }
        inner(deleted, id).putAll(where.find(update.rows()));
        Copy copy = copy(update, after, id);
        appended.computeIfAbsent(id, unused -> new ArrayList<>()).addAll(copy.segments());
        where.copies().add(0, copy);
        successors.put(new Place(id, update.successor()), where);
      }
    }
    if (!kept.isEmpty()) {
      rewritten.add(new UpdateColumns(change.table(), kept));
    }
    if (!deleted.isEmpty()) {
      rewritten.add(new DeleteRows(change.table(), deleted));
      rewritten.add(new AppendRows(change.table(), appended));
    }
  }

  private Copy copy(UpdateColumns.Update update, Table after, long partitionId) {
    Segment updated =
        SegmentLayouts.of(after, partitionId).stream()
            .filter(segment -> segment.file().name().equals(update.successor()))
            .findFirst()
            .orElseThrow()
            .withOnly(update.rows());
    return new Copy(updated, copier.apply(after, updated));
  }

  private static <T> Map<String, T> inner(Map<Long, Map<String, T>> byPartition, long id) {
    return byPartition.computeIfAbsent(id, unused -> new HashMap<>());
  }
}
