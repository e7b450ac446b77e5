package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.JoinZoneMap;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** A predicate on a foreign key that also asks the key's {@link JoinZoneMap}s about each block. */
public final class ZoneMapPredicate implements ScanPredicate {
  /** Looking up ranks costs about as much as testing this many rows for each key that matches. */
  private static final int ROWS_PER_MATCH = 4;

  /** And one row for this many keys that do not. */
  private static final int MISSES_PER_ROW = 4;

  private static final int FEW_ROWS = 1 << 16;

  /** Ranks are known by their first file. */
  private record Source(DataFile file, int keyColumn) {
    Source(JoinZoneMap map) {
      this(map.ranks().segments().get(0).file(), map.keyColumn());
    }
  }

  private final ColumnPredicate keys;
  private final Map<Source, RankSet> sets;

  private ZoneMapPredicate(ColumnPredicate keys, Map<Source, RankSet> sets) {
    this.keys = keys;
    this.sets = sets;
  }

  /** The same condition, with those zone maps of some segments that are worth consulting. */
  public static ScanPredicate of(ScanPredicate predicate, List<Segment> segments, DataFiles files) {
    if (!(predicate instanceof ColumnPredicate keys)) {
      return predicate;
    }
    Map<Source, Long> rowsServed = new HashMap<>();
    Map<Source, RankSet> sets = new HashMap<>();
    long size = -1;
    for (Segment segment : segments) {
      for (JoinZoneMap map : segment.column(keys.position()).joinZoneMaps()) {
        size = size < 0 ? sizeOf(keys.values()) : size;
        Source source = new Source(map);
        long ranked = map.ranks().keyCount();
        long cost = ranked / MISSES_PER_ROW + ROWS_PER_MATCH * Math.min(size, ranked);
        long rows = rowsServed.merge(source, (long) segment.rowCount(), Long::sum);
        if (cost <= Math.max(FEW_ROWS, rows) && !sets.containsKey(source)) {
          sets.put(source, new RankSet(map, keys, size, files));
        }
      }
    }
    return sets.isEmpty() ? keys : new ZoneMapPredicate(keys, sets);
  }

  private static long sizeOf(ValueSet values) {
    return values instanceof KeySet set
        ? set.size()
        : values.members(RowFilter.BLOCK_ROWS).map(all -> (long) all.size()).orElse(Long.MAX_VALUE);
  }

  @Override
  public Overlap overlap(Segment segment) {
    Overlap overlap = keys.overlap(segment);
    if (overlap != Overlap.SOME) {
      return overlap;
    }
    IntFunction<Overlap> ofBlock = byZoneMapsOf(segment);
    overlap = ofBlock.apply(0);
    for (int at = 1; overlap != Overlap.SOME && at < RowFilter.blocksOf(segment.rowCount()); at++) {
      overlap = overlap.and(ofBlock.apply(at));
    }
    return overlap;
  }

  /** Each zone map is right by itself, so the first that knows decides. */
  private IntFunction<Overlap> byZoneMapsOf(Segment segment) {
    IntFunction<Overlap> ofBlock = block -> Overlap.SOME;
    for (JoinZoneMap map : segment.column(keys.position()).joinZoneMaps()) {
      RankSet ranks = sets.get(new Source(map));
      IntFunction<Overlap> others = ofBlock;
      if (ranks != null) {
        ofBlock =
            block -> {
              Overlap overlap = ranks.overlap(map.zones().get(block));
              return overlap == Overlap.SOME ? others.apply(block) : overlap;
            };
      }
    }
    return ofBlock;
  }

  @Override
  public RowFilter test(OpenSegment open) {
    RowFilter rows = keys.test(open);
    IntFunction<Overlap> ofBlock = byZoneMapsOf(open.segment());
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

  @Override
  public int ordinal() {
    return keys.ordinal();
  }

  @Override
  public boolean indexed() {
    return keys.indexed();
  }

  @Override
  public boolean hasIndexFiles(Segment segment) {
    return keys.hasIndexFiles(segment);
  }

  @Override
  public double guessCost(OpenSegment open) {
    return keys.guessCost(open);
  }

  @Override
  public Optional<Lookup> find(OpenSegment open, double budget) {
    return keys.find(open, budget);
  }
}
