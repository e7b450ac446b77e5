package dev.coppice.engine.cluster;

import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.Planner;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.segment.KeyRanks;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.RowFilter;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sorts the rows that one statement, or one merge, writes for a clustered table. */
public final class ClusterSort {
  /** Dimensions of up to this many rows are joined quickly enough for any load. */
  private static final int FEW_DIMENSION_ROWS = 1 << 16;

  private final Table table;
  private final Clustering clustering;
  private final Snapshot snapshot;
  private final ScratchQueries queries;
  private final List<Table> rankTables = new ArrayList<>();
  private final List<ZonedWriter.RankedKey> zonedKeys = new ArrayList<>();

  private ClusterSort(
      Table table, Clustering clustering, Snapshot snapshot, ScratchQueries queries) {
    this.table = table;
    this.clustering = clustering;
    this.snapshot = snapshot;
    this.queries = queries;
  }

  /**
   * Empty if the table has no clustering that is wanted, or, with a warning, none that is valid.
   */
  public static Optional<ClusterSort> of(
      Table table,
      Predicate<Clustering> isWanted,
      Snapshot snapshot,
      Planner planner,
      DataFiles files,
      StatementControl control) {
    Optional<Clustering> wanted = table.clustering().filter(isWanted);
    Optional<String> obstacle = wanted.flatMap(each -> each.obstacle(table, snapshot.tables()));
    if (obstacle.isPresent()) {
      control.warn(
          "the clustering of table %s is not in effect: %s"
              .formatted(table.name(), obstacle.get()));
      return Optional.empty();
    }
    return wanted.map(
        each ->
            new ClusterSort(table, each, snapshot, new ScratchQueries(planner, files, control)));
  }

  /** Whether so many rows repay a sort. A few are left to a later merge. */
  public boolean isWorthwhile(long rows) {
    return rows > RowFilter.BLOCK_ROWS
        || (rows > 1
            && dimensionGroups()
                .allMatch(group -> snapshot.table(group.table()).rowCount() <= FEW_DIMENSION_ROWS));
  }

  private Stream<Clustering.Group> dimensionGroups() {
    return clustering.groups().stream().filter(group -> !group.keys().isEmpty());
  }

  /**
   * Writes the live rows of each leaf anew.
   *
   * @param renews whether the dimensions' present rows must decide the order, however few the facts
   */
  public Map<Long, List<Segment>> sort(Map<Long, List<Segment>> leaves, boolean renews) {
    rankDimensions(
        renews ? Integer.MAX_VALUE : leaves.values().stream().mapToLong(ClusterSort::rowsOf).sum());
    Map<Long, List<Segment>> sorted = new LinkedHashMap<>();
    leaves.forEach((id, segments) -> sorted.put(id, sort(segments, numbers -> {})));
    return sorted;
  }

  /** Merges a run of a leaf's segments, and records where each row went. */
  public Optional<MergeSegments> merge(long leafId, List<Segment> run) {
    long rows = rowsOf(run);
    if (!isWorthwhile(rows)) {
      return Optional.empty();
    }
    rankDimensions(rows);
    IntBuffer order = IntBuffer.allocate((int) rows);
    List<Segment> merged =
        sort(
            run,
            numbers ->
                Arrays.stream(numbers.values(), 0, numbers.size())
                    .forEach(number -> order.put((int) number - 1)));
    return Optional.of(MergeSegments.of(table, leafId, run, merged).reordered(order.flip()));
  }

  private static long rowsOf(List<Segment> segments) {
    return segments.stream().mapToLong(Segment::liveRows).sum();
  }

  private void rankDimensions(long rows) {
    for (Clustering.Group group : dimensionGroups().skip(rankTables.size()).toList()) {
      DimensionRanks dimension =
          new DimensionRanks(table, group, snapshot.table(group.table()), queries);
      KeyRanks ranks = dimension.forRows(rows, snapshot);
      rankTables.add(dimension.asTable("R" + rankTables.size(), ranks.segments()));
      if (clustering.zoneMaps()) {
        zonedKeys.add(
            new ZonedWriter.RankedKey(
                ranks,
                group.keys().stream()
                    .map(key -> table.findColumn(key.fact()).orElseThrow())
                    .toList()));
      }
    }
  }

  /** The consumer is given the numbers, from 1, that the rows had before. */
  private List<Segment> sort(List<Segment> segments, Consumer<LongVector> numbers) {
    if (segments.isEmpty()) {
      return segments;
    }
    Table rows = ScratchQueries.table("F", ScratchQueries.typesOf(table), segments);
    try (ZonedWriter writer = new ZonedWriter(table, zonedKeys, queries)) {
      queries.run(
          new SortQuery(table, clustering).forRows(rows.rowCount()),
          rows,
          rankTables,
          batch -> {
            writer.add(batch);
            numbers.accept((LongVector) batch.column(batch.columns().size() - 1));
          });
      return writer.finish();
    }
  }
}
