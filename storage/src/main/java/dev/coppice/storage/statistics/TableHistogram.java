package dev.coppice.storage.statistics;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.statistics.histogram.Histogram;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The histograms of a column in a table's leaves, as one, and the rows that it knows nothing of.
 *
 * @param distinct about how many values the histogram's rows have
 * @param sampleRows the rows that were read for it
 * @param isExact whether it was made from all the rows that the table has now
 * @param restRows the rows that came later, or are in leaves without a histogram
 * @param rest the segments that hold those
 */
public record TableHistogram(
    Histogram histogram,
    double distinct,
    long sampleRows,
    boolean isExact,
    long restRows,
    List<Segment> rest) {
  /** The histogram, if the table's leaves have any that is of use. */
  public static Optional<TableHistogram> of(Table table, int column, double distinct) {
    if (table.gatheredStamp() == 0) {
      return Optional.empty();
    }
    List<PartitionStatistics> parts = new ArrayList<>();
    List<Segment> rest = new ArrayList<>();
    long restRows = 0;
    boolean isExact = true;
    for (Partition leaf : table.partitions()) {
      long known = rowsKnownOf(leaf, column);
      if (known > 0) {
        PartitionStatistics gathered = requireNonNull(leaf.gathered());
        parts.add(gathered);
        isExact &=
            gathered.rowsMovedIn(leaf) == 0
                && MergedHistograms.columnOf(gathered, column).sampleRows() == known;
      }
      restRows += leaf.rowCount() - known;
      rest.addAll(lastSegments(leaf, leaf.rowCount() - known));
    }
    if (parts.isEmpty()) {
      return Optional.empty();
    }
    Histogram histogram = MergedHistograms.of(table, column, parts);
    if (histogram.rows() == 0
        || (parts.stream().allMatch(part -> MergedHistograms.columnOf(part, column).onlyIfSkewed())
            && histogram.isEven(distinct))) {
      return Optional.empty();
    }
    isExact &= restRows == 0;
    int ends = histogram.buckets().size();
    return Optional.of(
        new TableHistogram(
            histogram,
            isExact && histogram.isFrequency()
                ? ends
                : Math.max(ends, Math.min(distinct, histogram.rows())),
            parts.stream()
                .mapToLong(part -> MergedHistograms.columnOf(part, column).sampleRows())
                .sum(),
            isExact,
            restRows,
            List.copyOf(rest)));
  }

  /** A histogram that has lost most of its rows is not trusted for the others. */
  private static long rowsKnownOf(Partition leaf, int column) {
    PartitionStatistics gathered = leaf.gathered();
    if (gathered == null || !gathered.columns().containsKey(column)) {
      return 0;
    }
    long left = gathered.rowsLeftIn(leaf);
    return 2 * left > gathered.rows() ? left : 0;
  }

  /** New rows come last in a leaf, and merges keep their order. */
  private static List<Segment> lastSegments(Partition leaf, long rows) {
    int first = leaf.segments().size();
    for (long found = 0; found < rows; ) {
      found += leaf.segments().get(--first).liveRows();
    }
    return leaf.segments().subList(first, leaf.segments().size());
  }
}
