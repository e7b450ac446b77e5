package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.JoinZoneMap;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.SelectionVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A set of foreign keys, as the ranks by which the {@link JoinZoneMap}s of segments know them. */
public final class RankSets {
  static final RankSets NONE = new RankSets();

  /** Looking up ranks costs about as much as testing this many rows for each key that matches. */
  private static final int ROWS_PER_MATCH = 4;

  /** And at worst one row for this many keys that do not. */
  private static final int MISSES_PER_ROW = 4;

  private static final int FEW_ROWS = 1 << 16;

  /** Ranks are known by their first file. */
  private record Source(String file, int keyColumn) {
    Source(JoinZoneMap map) {
      this(map.ranks().segments().get(0).file().name(), map.keyColumn());
    }
  }

  private final Map<Source, RankSet> sets = new HashMap<>();

  private RankSets() {}

  /** The same condition, with those zone maps of some segments that are worth consulting. */
  public static ScanPredicate addTo(
      ScanPredicate predicate, List<Segment> segments, DataFiles files) {
    if (!(predicate instanceof ColumnPredicate keys)) {
      return predicate;
    }
    Map<Source, Long> rowsServed = new HashMap<>();
    RankSets ranks = new RankSets();
    long size = -1;
    for (Segment segment : segments) {
      for (JoinZoneMap map : segment.column(keys.position()).joinZoneMaps()) {
        size = size < 0 ? sizeOf(keys.values()) : size;
        Source source = new Source(map);
        long ranked = map.ranks().keyCount();
        long cost = ranked / MISSES_PER_ROW + ROWS_PER_MATCH * Math.min(size, ranked);
        long rows = rowsServed.merge(source, (long) segment.rowCount(), Long::sum);
        if (cost <= Math.max(FEW_ROWS, rows) && !ranks.sets.containsKey(source)) {
          ranks.sets.put(source, new RankSet(map, keys, size, files));
        }
      }
    }
    return new ColumnPredicate(
        keys.ordinal(), keys.position(), keys.type(), keys.values(), keys.indexed(), ranks);
  }

  private static long sizeOf(ValueSet values) {
    return values instanceof KeySet set
        ? set.size()
        : values.members(RowFilter.BLOCK_ROWS).map(all -> (long) all.size()).orElse(Long.MAX_VALUE);
  }

  /** How many of a segment's keys are in the set. */
  Overlap overlap(List<JoinZoneMap> maps) {
    if (sets.isEmpty() || maps.isEmpty()) {
      return Overlap.SOME;
    }
    IntFunction<Overlap> ofBlock = blocksOf(maps);
    Overlap overlap = ofBlock.apply(0);
    for (int block = 1; overlap != Overlap.SOME && block < maps.get(0).zones().size(); block++) {
      overlap = overlap.and(ofBlock.apply(block));
    }
    return overlap;
  }

  /** Each zone map is right by itself, so the first that knows decides. */
  private IntFunction<Overlap> blocksOf(List<JoinZoneMap> maps) {
    RankSet[] own = maps.stream().map(map -> sets.get(new Source(map))).toArray(RankSet[]::new);
    return block -> {
      Overlap overlap = Overlap.SOME;
      for (int at = 0; overlap == Overlap.SOME && at < own.length; at++) {
        overlap = own[at] == null ? overlap : own[at].overlap(maps.get(at).zones().get(block));
      }
      return overlap;
    };
  }

  /** The same test of the rows, which asks the zone maps about a block first. */
  RowFilter guiding(RowFilter rows, List<JoinZoneMap> maps) {
    if (sets.isEmpty() || maps.isEmpty()) {
      return rows;
    }
    IntFunction<Overlap> ofBlock = blocksOf(maps);
    return new RowFilter() {
      @Override
      public Overlap overlapOfBlockAt(int row) {
        Overlap overlap = ofBlock.apply(row / BLOCK_ROWS);
        return overlap == Overlap.SOME ? rows.overlapOfBlockAt(row) : overlap;
      }

      @Override
      public double cost() {
        return rows.cost();
      }

      @Override
      public void narrow(SelectionVector selection) {
        rows.narrow(selection);
      }
    };
  }
}
