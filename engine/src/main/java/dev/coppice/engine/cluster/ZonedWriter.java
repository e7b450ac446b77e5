package dev.coppice.engine.cluster;

import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.catalog.segment.JoinZoneMap;
import dev.coppice.storage.catalog.segment.JoinZoneMap.Zone;
import dev.coppice.storage.catalog.segment.KeyRanks;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.segment.SegmentWriter;
import dev.coppice.storage.write.TableWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the rows of a {@link SortQuery}, and gives the segments their join zone maps. */
final class ZonedWriter implements AutoCloseable {
  /** Segments are cut at whole blocks, so that blocks and the slabs of the order stay in step. */
  private static final int MOST_ROWS =
      SegmentWriter.MAX_ROWS / RowFilter.BLOCK_ROWS * RowFilter.BLOCK_ROWS;

  /** Ranks are noted for runs of this many rows, since short memory may end a segment anywhere. */
  private static final int RUN_ROWS = 256;

  /** The ranks of a foreign key, and where the table has the key's columns. */
  record RankedKey(KeyRanks ranks, List<Integer> positions) {}

  private final Table table;
  private final List<RankedKey> keys;
  private final ScratchQueries queries;
  private final PooledWriteResources resources;
  private final List<Segment> written = new ArrayList<>();

  /** For each run of the current writer's rows, a zone for each key. */
  private final List<Zone[]> runs = new ArrayList<>();

  private TableWriter writer;
  private int rows;

  ZonedWriter(Table table, List<RankedKey> keys, ScratchQueries queries) {
    this.table = table.holding(List.of());
    this.keys = keys;
    this.queries = queries;
    resources = new PooledWriteResources(queries.control(), queries.files());
    writer = new TableWriter(this.table, queries.files(), resources, null);
  }

  void add(Batch batch) {
    int width = table.columns().size();
    int count = Math.min(batch.size(), MOST_ROWS - rows);
    writer.write(new Batch(batch.columns().subList(0, width), batch.size()).slice(0, count));
    for (int from = 0; from < count; ) {
      if (rows % RUN_ROWS == 0) {
        runs.add(Collections.nCopies(keys.size(), Zone.EMPTY).toArray(Zone[]::new));
      }
      int to = Math.min(count, from + RUN_ROWS - rows % RUN_ROWS);
      Zone[] run = runs.get(runs.size() - 1);
      for (int key = 0; key < run.length; key++) {
        run[key] = run[key].union(zoneOf((LongVector) batch.column(width + key), from, to));
      }
      rows += to - from;
      from = to;
    }
    if (count < batch.size()) {
      finish();
      writer.close();
      writer = new TableWriter(table, queries.files(), resources, null);
      add(batch.slice(count, batch.size() - count));
    }
  }

  private static Zone zoneOf(LongVector ranks, int from, int to) {
    LongBounds bounds = LongBounds.of(ranks, from, to);
    boolean hasNull = ranks.nulls() != null && IntStream.range(from, to).anyMatch(ranks::isNull);
    return bounds.isEmpty()
        ? new Zone(Zone.EMPTY.least(), Zone.EMPTY.greatest(), hasNull)
        : new Zone((int) bounds.least(), (int) bounds.greatest(), hasNull);
  }

  /** Writes what is left, and returns all the segments. */
  List<Segment> finish() {
    int first = 0;
    for (Segment segment : writer.finish().values().stream().flatMap(List::stream).toList()) {
      List<SegmentColumn> columns = new ArrayList<>(segment.columns());
      for (int at = 0; at < keys.size(); at++) {
        RankedKey key = keys.get(at);
        List<Zone> zones = zonesOf(at, first, first + segment.rowCount());
        for (int part = 0; part < key.positions.size() && key.ranks.keyCount() > 0; part++) {
          SegmentColumn column = columns.get(key.positions.get(part));
          List<JoinZoneMap> maps =
              Plans.concat(column.joinZoneMaps(), List.of(new JoinZoneMap(key.ranks, part, zones)));
          columns.set(key.positions.get(part), column.withJoinZoneMaps(maps));
        }
      }
      written.add(segment.withColumns(columns));
      first += segment.rowCount();
    }
    runs.clear();
    rows = 0;
    return written;
  }

  private List<Zone> zonesOf(int key, int from, int to) {
    List<Zone> zones = new ArrayList<>();
    for (int first = from; first < to; first += RowFilter.BLOCK_ROWS) {
      int last = Math.min(to, first + RowFilter.BLOCK_ROWS) - 1;
      zones.add(
          runs.subList(first / RUN_ROWS, last / RUN_ROWS + 1).stream()
              .map(run -> run[key])
              .reduce(Zone.EMPTY, Zone::union));
    }
    return List.copyOf(zones);
  }

  @Override
  public void close() {
    try (resources) {
      writer.close();
    }
  }
}
