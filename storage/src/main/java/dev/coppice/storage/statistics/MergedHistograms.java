package dev.coppice.storage.statistics;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.table.ColumnHistogram;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.statistics.histogram.Histogram;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Merges the histograms of leaves, once for each set of them, whatever is committed meanwhile. */
final class MergedHistograms {
  private static final int KEPT = 512;

  private record Key(long definitionVersion, int column, long parts) {}

  /** The one that was used longest ago comes first. */
  private static final Map<Key, Histogram> MERGED =
      new LinkedHashMap<>(KEPT, 0.75f, /* accessOrder= */ true);

  private MergedHistograms() {}

  static Histogram of(Table table, int column, List<PartitionStatistics> parts) {
    Key key =
        new Key(
            table.definitionVersion(),
            column,
            parts.stream().mapToLong(PartitionStatistics::id).sum());
    synchronized (MERGED) {
      Histogram known = MERGED.get(key);
      if (known != null) {
        return known;
      }
    }
    Histogram merged = merge(column, parts);
    synchronized (MERGED) {
      MERGED.put(key, merged);
      if (MERGED.size() > KEPT) {
        MERGED.remove(MERGED.keySet().iterator().next());
      }
    }
    return merged;
  }

  private static Histogram merge(int column, List<PartitionStatistics> parts) {
    List<Histogram> histograms = new ArrayList<>();
    int size = 0;
    for (PartitionStatistics part : parts) {
      ColumnHistogram own = columnOf(part, column);
      histograms.add(
          own.histogram().unpack((double) part.rows() / (double) Math.max(1, own.sampleRows())));
      size = Math.max(size, own.size());
    }
    return Histogram.merge(histograms).reducedTo(size);
  }

  static ColumnHistogram columnOf(PartitionStatistics gathered, int column) {
    return requireNonNull(gathered.columns().get(column));
  }
}
