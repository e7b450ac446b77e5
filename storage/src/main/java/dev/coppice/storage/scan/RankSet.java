package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.JoinZoneMap;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.OpenSegment;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** A set of keys, as the set of the ranks that they have in a {@link JoinZoneMap}. */
final class RankSet {
  private final LongSet someKeys;
  private final LongSet allKeys;
  private final Overlap ofUnranked;

  /**
   * Looks up the keys that a predicate admits.
   *
   * @param size how many they are, or more if that is not known
   */
  RankSet(JoinZoneMap map, ColumnPredicate keys, long size, DataFiles files) {
    Tally tally = new Tally(map.ranks().rankColumn());
    for (Segment segment : map.ranks().segments()) {
      int column = map.keyColumn();
      DataType type = keys.type().narrowedToScale(segment.column(column).statistics().scale());
      ColumnPredicate own = new ColumnPredicate(0, column, type, keys.values(), false);
      if (own.overlap(segment) != Overlap.NONE) {
        try (OpenSegment open = new OpenSegment(segment, files)) {
          tally.addMatches(own, open);
        }
      }
    }
    someKeys = runsOf(tally.some);
    allKeys = runsOf(tally.all);
    boolean areAllRanked =
        tally.rankColumn == 1 && tally.total == size && keys.type().kind() != TypeKind.CHAR;
    ofUnranked = areAllRanked && !keys.values().containsNull() ? Overlap.NONE : Overlap.SOME;
  }

  private static LongSet runsOf(BitSet ranks) {
    LongSet.Runs runs = new LongSet.Runs();
    ranks.stream().forEach(rank -> runs.add(rank, rank));
    return runs.build();
  }

  /** How many of a block's keys are in the set. */
  Overlap overlap(JoinZoneMap.Zone zone) {
    if (zone.least() > zone.greatest()) {
      return ofUnranked;
    }
    Overlap ofRanked =
        someKeys.overlap(zone.least(), zone.greatest()) == Overlap.NONE
            ? Overlap.NONE
            : allKeys.overlap(zone.least(), zone.greatest()).and(Overlap.ALL);
    return zone.hasUnranked() ? ofRanked.and(ofUnranked) : ofRanked;
  }

  /** Counts the matching keys of each rank. */
  private static final class Tally {
    final int rankColumn;
    final BitSet some = new BitSet();
    final BitSet all = new BitSet();
    long total;
    private int[] counts = new int[0];
    private final SelectionVector rows = new SelectionVector(SelectionVector.CHUNK_ROWS);

    Tally(int rankColumn) {
      this.rankColumn = rankColumn;
    }

    void addMatches(ColumnPredicate keys, OpenSegment open) {
      int rowCount = open.segment().rowCount();
      rows.setListed(new int[] {0, rowCount - 1}, 0, Math.min(2, rowCount));
      if (rankColumn == 1
          && keys.type().isDiscrete()
          && open.column(0).read(rows, keys.type()) instanceof LongVector ends
          && ends.values()[ends.size() - 1] - ends.values()[0] == rowCount - 1) {
        addByOffset(keys.values().atScale(ends.type().scale()), ends.values()[0], open);
        return;
      }
      RowFilter filter = keys.test(open);
      for (int from = 0; from < rowCount; from += SelectionVector.CHUNK_ROWS) {
        if (filter.overlapOfBlockAt(from) != Overlap.NONE) {
          rows.setRun(from, Math.min(SelectionVector.CHUNK_ROWS, rowCount - from));
          filter.narrow(rows);
          addRows(open);
        }
      }
    }

    /**
     * Where the keys are consecutive, the members of the set give their rows, and none is tested.
     */
    private void addByOffset(LongSet members, long first, OpenSegment open) {
      IntBuffer found = IntBuffer.allocate(SelectionVector.CHUNK_ROWS);
      Runnable flush =
          () -> {
            rows.setListed(found.array(), 0, found.position());
            addRows(open);
            found.clear();
          };
      members.forEachRun(
          first,
          first + open.segment().rowCount() - 1,
          (low, high) -> {
            for (int row = (int) (low - first); row <= high - first; row++) {
              if (!found.put(row).hasRemaining()) {
                flush.run();
              }
            }
            return true;
          });
      flush.run();
    }

    private long[] read(OpenSegment open, int column) {
      return ((LongVector) open.column(column).read(rows, DataType.BIGINT)).values();
    }

    private void addRows(OpenSegment open) {
      YieldPoint.pass();
      if (rows.size() == 0) {
        return;
      }
      long[] ranks = read(open, rankColumn);
      long[] peers = read(open, rankColumn + 1);
      total += rows.size();
      for (int at = 0; at < rows.size(); at++) {
        int rank = (int) ranks[at];
        if (rank >= counts.length) {
          counts = Arrays.copyOf(counts, rank + rank / 2 + 1);
        }
        if (counts[rank]++ == 0) {
          some.set(rank);
        }
        if (counts[rank] == peers[at]) {
          all.set(rank);
        }
      }
    }
  }
}
