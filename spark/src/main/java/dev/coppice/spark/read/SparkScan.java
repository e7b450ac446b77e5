package dev.coppice.spark.read;

import dev.coppice.spark.snapshot.QuerySnapshot;
import dev.coppice.spark.type.PushedFilter;
import dev.coppice.spark.type.SparkTypes;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.format.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.types.StructType;

/** A scan of one table in its query's snapshot. */
final class SparkScan implements Scan, Batch, SupportsReportStatistics, SupportsRuntimeV2Filtering {
  /** A task costs Spark some milliseconds, and scanning a million rows only a few more. */
  private static final long MOST_TASK_ROWS = 8L * SegmentWriter.MAX_ROWS;

  private static final int TASKS_PER_CORE = 2;

  private final QuerySnapshot snapshot;
  private final StructType schema;
  private final PrunedSegments planned;

  /**
   * Spark asks for tasks right after it has filtered. Copies of a plan may share a scan without
   * sharing its joins, so the keys serve only that once.
   */
  private final Map<Thread, PrunedSegments> filtered = new ConcurrentHashMap<>();

  private volatile PrunedSegments shown;

  SparkScan(QuerySnapshot snapshot, StructType schema, PrunedSegments planned) {
    this.snapshot = snapshot;
    this.schema = schema;
    this.planned = planned;
    shown = planned;
  }

  @Override
  public StructType readSchema() {
    return schema;
  }

  @Override
  public String description() {
    Table table = planned.table();
    return "Coppice %s, partitions: %s of %s, segments: %s of %s, conditions: %s"
        .formatted(
            table.name(),
            shown.leaves(),
            table.partitions().size(),
            shown.segments().size(),
            table.segments().size(),
            shown.conditions());
  }

  private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  @Override
  public Statistics estimateStatistics() {
    long rows = planned.estimatedRows();
    long rowBytes = 1;
    for (int position : positions()) {
      DataType type = planned.table().columns().get(position).type();
      int usual = SparkTypes.of(type).defaultSize();
      rowBytes += type.isText() && type.precision() > 0 ? Math.min(type.precision(), usual) : usual;
    }
    return new Size(OptionalLong.of(rows * rowBytes), OptionalLong.of(rows));
  }

  private List<Integer> positions() {
    return Stream.of(schema.fieldNames())
        .map(name -> planned.table().findColumn(name).orElseThrow())
        .toList();
  }

  @Override
  public NamedReference[] filterAttributes() {
    return Stream.of(schema.fieldNames()).map(SparkTypes::column).toArray(NamedReference[]::new);
  }

  @Override
  public void filter(Predicate[] predicates) {
    List<PushedFilter> conditions = new ArrayList<>(planned.conditions());
    Stream.of(predicates)
        .forEach(each -> PushedFilter.of(each, planned.table()).ifPresent(conditions::add));
    PrunedSegments selection = PrunedSegments.of(planned.table(), conditions);
    filtered.put(Thread.currentThread(), selection);
    shown = selection;
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    PrunedSegments selection =
        Objects.requireNonNullElse(filtered.remove(Thread.currentThread()), planned);
    int cores = SparkSession.active().sparkContext().defaultParallelism();
    long taskRows =
        Math.min(
            MOST_TASK_ROWS,
            Math.max(SegmentWriter.MAX_ROWS, selection.liveRows() / cores / TASKS_PER_CORE));
    List<Integer> outputs = positions();
    return selection.groups(taskRows).stream()
        .map(segments -> new ReadTask(selection, segments, outputs, snapshot))
        .toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new ReadTask.Opener();
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return ScanMetric.all();
  }

  @Override
  public CustomTaskMetric[] reportDriverMetrics() {
    return new CustomTaskMetric[] {
      new ScanMetric.PartitionsRead().of(shown.leaves()),
      new ScanMetric.Partitions().of(planned.table().partitions().size())
    };
  }
}
