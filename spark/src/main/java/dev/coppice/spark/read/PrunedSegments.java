package dev.coppice.spark.read;

import dev.coppice.spark.type.PushedFilter;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.scan.ScanOptions;
import dev.coppice.storage.scan.ScanPredicate;
import dev.coppice.storage.statistics.ColumnSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * What some conditions leave of a table, judged by its catalog alone.
 *
 * @param leaves how many with rows their bounds do not rule out
 */
record PrunedSegments(
    Table table, List<PushedFilter> conditions, int leaves, List<Segment> segments) {
  /** A guess at the fraction of a column's values that lie between two of them. */
  private static final double BETWEEN = 0.25;

  private static final int MOST_LISTED = 1000;

  static PrunedSegments of(Table table, List<PushedFilter> conditions) {
    List<ScanPredicate> predicates = PushedFilter.predicatesOf(conditions, table);
    ScanOptions options = new ScanOptions(true, false, false, List.of());
    List<Partition> leaves =
        options.leavesOf(table, table.leavesOf(null), predicates).stream()
            .mapToObj(table.partitions()::get)
            .filter(leaf -> leaf.rowCount() > 0)
            .toList();
    List<Segment> segments =
        leaves.stream()
            .flatMap(leaf -> leaf.segments().stream())
            .filter(segment -> options.openIn(segment, predicates).isPresent())
            .toList();
    return new PrunedSegments(table, conditions, leaves.size(), segments);
  }

  long liveRows() {
    return segments.stream().mapToLong(Segment::liveRows).sum();
  }

  /**
   * By the most selective column alone: too low a guess would make Spark broadcast a large table.
   */
  long estimatedRows() {
    Map<String, List<PushedFilter>> byColumn =
        conditions.stream().collect(Collectors.groupingBy(PushedFilter::column));
    double selectivity =
        byColumn.entrySet().stream()
            .mapToDouble(each -> selectivityOf(each.getKey(), each.getValue()))
            .min()
            .orElse(1);
    return (long) Math.ceil(liveRows() * selectivity);
  }

  private double selectivityOf(String column, List<PushedFilter> own) {
    int position = table.findColumn(column).orElseThrow();
    DataType type = table.columns().get(position).type();
    List<ValueSet> sets = own.stream().map(condition -> condition.values(type)).toList();
    OptionalInt listed =
        sets.stream().flatMap(set -> set.members(MOST_LISTED).stream()).mapToInt(List::size).min();
    if (listed.isPresent() && sets.stream().anyMatch(set -> !set.containsNull())) {
      return Math.min(
          1,
          listed.getAsInt()
              / Math.max(1, ColumnSummary.of(table.holding(segments), position).distinct()));
    }
    List<Range> ranges =
        RangeSet.intersection(
                type,
                sets.stream().filter(RangeSet.class::isInstance).map(RangeSet.class::cast).toList())
            .ranges();
    boolean isBetween =
        ranges.size() == 1 && ranges.get(0).low() != null && ranges.get(0).high() != null;
    return isBetween && !table.partitionColumns().contains(position) ? BETWEEN : 1;
  }

  /** The segments in groups, in order, each of up to so many rows or else a single one. */
  List<List<Segment>> groups(long mostRows) {
    List<List<Segment>> groups = new ArrayList<>();
    long rows = 0;
    for (Segment segment : segments) {
      if (groups.isEmpty() || rows + segment.rowCount() > mostRows) {
        groups.add(new ArrayList<>());
        rows = 0;
      }
      groups.get(groups.size() - 1).add(segment);
      rows += segment.rowCount();
    }
    return groups;
  }
}
