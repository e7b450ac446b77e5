package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * Finds rows again after their segments were merged. As long as no row has left a partition, those
 * that it had are the first of those that it has, in the same order. Only the merges of a clustered
 * table sort the rows, and they record how.
 */
public final class RowRemapping {
  private final List<Segment> newest;
  private final Map<String, MutableRoaringBitmap> found = new HashMap<>();

  /** The newest segment that the search has reached, and the rank after that of its last row. */
  private int place = -1;

  private long end;

  /** Its live rows that are still to come, and the rank of the first of them. */
  private IntIterator ahead = new MutableRoaringBitmap().getIntIterator();

  private long nextRank;

  private RowRemapping(List<Segment> newest) {
    this.newest = newest;
  }

  /** The same rows in the newest segments. Both maps go by the name of a segment's file. */
  public static Map<String, ImmutableRoaringBitmap> of(
      Map<String, ImmutableRoaringBitmap> rows, List<Segment> seen, List<Segment> newest) {
    Set<DataFile> surviving = newest.stream().map(Segment::file).collect(Collectors.toSet());
    Map<String, ImmutableRoaringBitmap> renumbered = new HashMap<>();
    RowRemapping search = new RowRemapping(newest);
    long rowsBefore = 0;
    for (Segment segment : seen) {
      ImmutableRoaringBitmap own = rows.get(segment.file().name());
      if (own != null && surviving.contains(segment.file())) {
        renumbered.put(segment.file().name(), own);
      } else if (own != null) {
        forEachRank(own, segment, rowsBefore, search::add);
      }
      rowsBefore += segment.liveRows();
    }
    renumbered.putAll(search.found);
    return renumbered;
  }

  /**
   * The same for a partition that rows have left or moved in, so that each merge and update must be
   * followed in turn. Empty unless all these rows are found alive.
   */
  static Optional<Map<String, ImmutableRoaringBitmap>> through(
      SegmentHistory history, Map<String, ImmutableRoaringBitmap> rows, List<Segment> newest) {
    Map<String, Segment> present = byName(newest);
    Map<String, ImmutableRoaringBitmap> arrived = new HashMap<>();
    for (Map<String, ImmutableRoaringBitmap> moving = rows; !moving.isEmpty(); ) {
      Map<String, ImmutableRoaringBitmap> moved = new HashMap<>();
      for (Map.Entry<String, ImmutableRoaringBitmap> own : moving.entrySet()) {
        String file = own.getKey();
        SegmentHistory.Succession next =
            present.containsKey(file) ? null : history.successionOf(file);
        if (next instanceof SegmentHistory.Updated update) {
          // The successor also has the rows that were deleted before, so they are found later.
          if (ImmutableRoaringBitmap.intersects(update.rows(), own.getValue())) {
            return Optional.empty();
          }
          unite(moved, Map.of(update.successor(), own.getValue()));
        } else if (next instanceof SegmentHistory.Merged merge) {
          if (!areAlive(own.getValue(), byName(merge.inputs()).get(file))) {
            return Optional.empty();
          }
          unite(moved, after(merge, file, own.getValue()));
        } else if (areAlive(own.getValue(), present.get(file))) {
          unite(arrived, Map.ofEntries(own));
        } else {
          return Optional.empty();
        }
      }
      moving = moved;
    }
    return Optional.of(arrived);
  }

  private static Map<String, ImmutableRoaringBitmap> after(
      SegmentHistory.Merged merge, String file, ImmutableRoaringBitmap rows) {
    if (merge.order().limit() == 0) {
      return of(Map.of(file, rows), merge.inputs(), merge.outputs());
    }
    BitSet ranks = new BitSet();
    long rowsBefore = 0;
    for (Segment input : merge.inputs()) {
      if (input.file().name().equals(file)) {
        forEachRank(rows, input, rowsBefore, rank -> ranks.set((int) rank));
      }
      rowsBefore += input.liveRows();
    }
    RowRemapping search = new RowRemapping(merge.outputs());
    for (int rank = 0; rank < merge.order().limit(); rank++) {
      if (ranks.get(merge.order().get(rank))) {
        search.add(rank);
      }
    }
    return Map.copyOf(search.found);
  }

  private static boolean areAlive(ImmutableRoaringBitmap rows, @Nullable Segment holder) {
    return holder != null && !ImmutableRoaringBitmap.intersects(holder.deleted(), rows);
  }

  private static Map<String, Segment> byName(List<Segment> segments) {
    return segments.stream().collect(Collectors.toMap(each -> each.file().name(), each -> each));
  }

  private static void unite(
      Map<String, ImmutableRoaringBitmap> all, Map<String, ImmutableRoaringBitmap> more) {
    more.forEach(
        (file, rows) ->
            all.merge(file, rows, (some, rest) -> ImmutableRoaringBitmap.or(some, rest)));
  }

  private static void forEachRank(
      ImmutableRoaringBitmap rows, Segment segment, long rowsBefore, LongConsumer action) {
    long rank = rowsBefore;
    for (IntIterator each = segment.liveRowNumbers().getIntIterator(); each.hasNext(); rank++) {
      if (rows.contains(each.next())) {
        action.accept(rank);
      }
    }
  }

  /** Ranks come in ascending order. */
  private void add(long rank) {
    while (rank >= end) {
      Segment segment = newest.get(++place);
      ahead = segment.liveRowNumbers().getIntIterator();
      nextRank = end;
      end += segment.liveRows();
    }
    for (; nextRank < rank; nextRank++) {
      ahead.next();
    }
    nextRank++;
    found
        .computeIfAbsent(newest.get(place).file().name(), name -> new MutableRoaringBitmap())
        .add(ahead.next());
  }
}
