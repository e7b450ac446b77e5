package dev.coppice.spark.read;

import dev.coppice.spark.type.SparkTypes;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.file.DelegatedFiles;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.scan.CandidateSegment;
import dev.coppice.storage.scan.ScanOptions;
import dev.coppice.storage.scan.ScanOutput;
import dev.coppice.storage.scan.ScanPredicate;
import dev.coppice.storage.scan.SegmentScan;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads the segments of one task, as the engine's own scan does. */
final class SegmentReader implements PartitionReader<ColumnarBatch> {
  private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** By directory, when this process last looked for files that have been deleted. */
  private static final Map<Path, Long> SWEPT = new ConcurrentHashMap<>();

  private final List<org.apache.spark.sql.types.DataType> sparkTypes;
  private final List<ScanPredicate> predicates;
  private final Iterator<Segment> segments;
  private final DelegatedFiles files;
  private final ScanOptions options;
  private final SegmentScan.Workspace workspace;
  private final LongAdder rowsRead = new LongAdder();

  private @Nullable OpenSegment open;
  private SegmentScan.Batches batches = () -> null;
  private Batch batch = Batch.EMPTY;
  private long segmentsRead;
  private long segmentsByBitmap;

  /** It gives the table's first columns. */
  SegmentReader(
      Table table,
      int outputCount,
      List<ScanPredicate> predicates,
      List<Segment> segments,
      Path directory) {
    this.predicates = predicates;
    this.segments = segments.iterator();
    List<DataType> types = table.columns().stream().map(Column::type).toList();
    // A NUMBER of few places is read faster as a plain decimal.
    List<DataType> outputs =
        IntStream.range(0, outputCount)
            .mapToObj(
                at -> types.get(at).isFloating() ? table.workingType(at, segments) : types.get(at))
            .toList();
    sparkTypes = types.stream().limit(outputCount).map(SparkTypes::of).toList();
    options =
        new ScanOptions(
            true,
            false,
            false,
            IntStream.range(0, types.size()).filter(at -> types.get(at).isText()).boxed().toList());
    workspace =
        new SegmentScan.Workspace(
            options, new ScanOutput(RowNumbers.range(0, outputCount), outputs, new BitSet()));
    files = DelegatedFiles.forReading(directory);
    long now = System.nanoTime();
    if (now - SWEPT.computeIfAbsent(directory, first -> now) > SWEEP_NANOS) {
      SWEPT.put(directory, now);
      files.unmapDeleted();
    }
  }

  @Override
  public boolean next() {
    while (true) {
      Batch more = batches.next();
      if (more == null && !segments.hasNext()) {
        return false;
      } else if (more == null) {
        start(segments.next());
      } else if (more.size() > 0) {
        batch = more;
        return true;
      }
    }
  }

  private void start(Segment segment) {
    close();
    open = new OpenSegment(segment, files);
    CandidateSegment target =
        new CandidateSegment(
            segment, 0, options.openIn(segment, predicates).orElse(predicates), rowsRead);
    SegmentScan scan = new SegmentScan(target, open, workspace, 1);
    segmentsRead++;
    segmentsByBitmap += scan.bitmaps() == null ? 0 : 1;
    batches = scan.rows(0, segment.rowCount());
  }

  @Override
  public ColumnarBatch get() {
    ColumnVector[] columns = new ColumnVector[sparkTypes.size()];
    Arrays.setAll(columns, at -> new VectorColumn(batch.column(at), sparkTypes.get(at)));
    return new ColumnarBatch(columns, batch.size());
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return new CustomTaskMetric[] {
      new ScanMetric.SegmentsRead().of(segmentsRead),
      new ScanMetric.SegmentsByBitmap().of(segmentsByBitmap),
      new ScanMetric.RowsRead().of(rowsRead.sum())
    };
  }

  @Override
  public void close() {
    batches = () -> null;
    if (open != null) {
      open.close();
      open = null;
    }
  }
}
