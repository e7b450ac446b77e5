package dev.coppice.engine.operator.scan;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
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
  /** Each fetch may open every segment, so it takes many rows: about so much of their files. */
  private static final long FETCH_BYTES = 2 << 20;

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
      Limit.Fetch fetch,
      Pipeline input,
      Snapshot snapshot,
      DataFiles files,
      PipelineRunner runner) {
    Scan scan = fetch.scan();
    RowFetcher fetcher =
        new RowFetcher(
            scan, scan.tableIn(snapshot), files, input.layout().positionOf(fetch.rowId()));
    return runner.inOrder(
        input,
        input.layout().plus(new BatchLayout(scan.outputs(), fetcher.types)),
        rows ->
            joined(rows, input.layout().types())
                .flatMap(fetcher::completed)
                .flatMap(BatchStream::slicing));
  }

  /** The same rows in larger batches. */
  private static BatchStream joined(BatchStream rows, List<DataType> types) {
    return () -> {
      List<Batch> batches = new ArrayList<>();
      long bytes = 0;
      for (Batch batch; bytes < FETCH_BYTES / 4 && (batch = rows.nextWithRows()) != null; ) {
        batches.add(batch.compacted());
        bytes += batches.get(batches.size() - 1).bytes();
      }
      return batches.isEmpty() ? null : Batch.concat(types, batches);
    };
  }

  private BatchStream completed(Batch rows) {
    return BatchStream.ofRows(rows.size(), done -> next(rows, done));
  }

  private Batch next(Batch batch, int from) {
    LongVector ids = (LongVector) batch.column(idPosition);
    int to = from;
    for (long bytes = 0; to < batch.size() && bytes < FETCH_BYTES; to++) {
      Segment segment = ids.isNull(to) ? null : segments.get(ordinalOf(ids.values()[to]));
      bytes += 8L * types.size() + (segment == null ? 0 : segment.bytes() / segment.rowCount());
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
      int end = Math.min(rows.length, from + Batch.TARGET_SIZE);
      while (to < end && ordinalOf(ids[to]) == ordinal) {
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
