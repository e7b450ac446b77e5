package dev.coppice.engine.operator.scan;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.scan.ScanOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Adds columns of a table to rows that carry its row ids. */
public final class RowFetcher {
  /** Rows are fetched in batches that take about so much of their files. */
  private static final long BATCH_BYTES = 1 << 20;

  private final List<Segment> segments;
  private final DataFiles files;
  private final List<DataType> types;
  private final ScanOutput output;
  private final int idPosition;

  private RowFetcher(Scan scan, Table table, DataFiles files, int idPosition) {
    this.segments = table.segments();
    this.files = files;
    this.idPosition = idPosition;
    int[] positions = scan.outputs().stream().mapToInt(scan::positionOf).toArray();
    types = Arrays.stream(positions).mapToObj(at -> table.workingType(at, segments)).toList();
    output = new ScanOutput(positions, types, new BitSet());
  }

  public static Pipeline fetch(
      Limit.Fetch fetch, Pipeline input, Snapshot snapshot, DataFiles files) {
    Scan scan = fetch.scan();
    RowFetcher fetcher =
        new RowFetcher(
            scan, scan.tableIn(snapshot), files, input.layout().positionOf(fetch.rowId()));
    return input.expand(
        input.layout().plus(new BatchLayout(scan.outputs(), fetcher.types)),
        () -> batch -> BatchStream.ofRows(batch.size(), done -> fetcher.next(batch, done)));
  }

  private Batch next(Batch batch, int from) {
    LongVector ids = (LongVector) batch.column(idPosition);
    int end = Math.min(batch.size(), from + Batch.TARGET_SIZE);
    int to = from;
    for (long bytes = 0; to < end && bytes < BATCH_BYTES; to++) {
      Segment segment = ids.isNull(to) ? null : segments.get(ordinalOf(ids.values()[to]));
      bytes += segment == null ? 0 : segment.bytes() / segment.rowCount();
    }
    Batch rows = batch.slice(from, to - from);
    Ranking ranking = Ranking.of(rows.column(idPosition));
    return rows.plus(
        read((LongVector) ranking.distinctValues()).take(ranking.ranks(), rows.size()).columns());
  }

  /** The rows of some ascending ids, and then one of NULLs. */
  private Batch read(LongVector distinct) {
    long[] ids = distinct.values();
    int[] rows = new int[distinct.size()];
    Arrays.setAll(rows, at -> (int) ids[at]);
    SelectionVector selected = new SelectionVector(SelectionVector.CHUNK_ROWS);
    List<Batch> pieces = new ArrayList<>();
    for (int from = 0, to = 0; from < rows.length; from = to) {
      YieldPoint.pass();
      int ordinal = ordinalOf(ids[from]);
      while (to < rows.length && ordinalOf(ids[to]) == ordinal) {
        to++;
      }
      selected.setListed(rows, from, to - from);
      try (OpenSegment open = new OpenSegment(segments.get(ordinal), files)) {
        open.requireUnchanged();
        pieces.add(output.read(open, ordinal, selected));
      }
    }
    pieces.add(new Batch(types.stream().map(type -> Vectors.repeat(type, null, 1)).toList(), 1));
    return Batch.concat(types, pieces);
  }

  private static int ordinalOf(long id) {
    return (int) (id >>> 32);
  }
}
