package dev.coppice.spark.write;

import dev.coppice.spark.type.PushedFilter;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.file.DelegatedFiles;
import dev.coppice.storage.format.segment.SegmentWriter;
import dev.coppice.storage.transaction.log.CatalogSerializer;
import dev.coppice.storage.write.TableWriter;
import dev.coppice.storage.write.WriteResources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/** One attempt at a task: it routes rows, and writes their segments with indexes and statistics. */
final class TaskWriter implements DataWriter<InternalRow> {
  /** Rows of long texts are handed on sooner. */
  private static final int BATCH_TEXT_BYTES = 1 << 20;

  /** A task has one thread, and no disk to wait on. */
  private static final class TaskResources implements WriteResources {
    @Override
    public long room() {
      Runtime runtime = Runtime.getRuntime();
      // Spark keeps three fifths of the heap for itself.
      return Math.min(
          2 * SegmentWriter.MAX_BYTES, runtime.maxMemory() / 4 / runtime.availableProcessors());
    }
  }

  /** Makes them on the executors. */
  static final class Factory implements DataWriterFactory {
    private static final long serialVersionUID = 1;

    private final byte[] definition;
    private final StructType rows;
    private final Overwrite overwrite;
    private final JobFile job;

    Factory(Table table, StructType rows, Overwrite overwrite, JobFile job) {
      definition = CatalogSerializer.ofDefinition(table);
      this.rows = rows;
      this.overwrite = overwrite;
      this.job = job;
    }

    @Override
    public DataWriter<InternalRow> createWriter(int partitionId, long taskId) {
      return new TaskWriter(CatalogSerializer.toDefinition(definition), rows, overwrite, job);
    }
  }

  private final Table table;
  private final Overwrite overwrite;
  private final JobFile job;
  private final DelegatedFiles files;
  private final TableWriter writer;
  private final List<ColumnBuffer> columns;
  private final Map<PushedFilter, ValueSet> required = new LinkedHashMap<>();
  private final OverwrittenKeys keys = new OverwrittenKeys();
  private int buffered;

  private TaskWriter(Table table, StructType rows, Overwrite overwrite, JobFile job) {
    this.table = table;
    this.overwrite = overwrite;
    this.job = job;
    if (overwrite instanceof Overwrite.Where where) {
      for (PushedFilter condition : where.conditions()) {
        required.put(
            condition, condition.values(table.columns().get(positionOf(condition)).type()));
      }
    }
    files = job.newFiles();
    writer = new TableWriter(table, files, new TaskResources(), null);
    columns =
        IntStream.range(0, table.columns().size())
            .mapToObj(at -> new ColumnBuffer(table, at, rows))
            .toList();
  }

  @Override
  public void write(InternalRow row) {
    long textBytes = 0;
    for (ColumnBuffer column : columns) {
      column.add(row);
      textBytes += column.textBytes();
    }
    if (++buffered == Batch.TARGET_SIZE || textBytes > BATCH_TEXT_BYTES) {
      flush();
    }
  }

  private void flush() {
    if (buffered > 0) {
      Batch batch = new Batch(columns.stream().map(ColumnBuffer::take).toList(), buffered);
      buffered = 0;
      required.forEach((condition, values) -> check(batch, condition, values));
      if (overwrite instanceof Overwrite.ByKey dynamic) {
        keys.addAll(dynamic.key().stream().map(batch::column).toList(), batch.size());
      }
      writer.write(batch);
    }
  }

  /** A row outside the condition would be added to those that it was meant to replace. */
  private void check(Batch batch, PushedFilter condition, ValueSet values) {
    Vector column = batch.column(positionOf(condition));
    for (int row = 0; row < batch.size(); row++) {
      if (!(column.isNull(row) ? values.containsNull() : values.contains(column, row))) {
        throw new CoppiceException(
            ErrorCode.CHECK_VIOLATED,
            "cannot overwrite table %s where %s: a new row has %s in %s; widen the condition, or leave such rows out"
                .formatted(
                    table.name(), condition, Values.toSql(column.get(row)), condition.column()));
      }
    }
  }

  private int positionOf(PushedFilter condition) {
    return table.findColumn(condition.column()).orElseThrow();
  }

  @Override
  public WriterCommitMessage commit() {
    flush();
    Map<Long, List<Segment>> segments = writer.finish();
    TaskContext.get().killTaskIfInterrupted();
    job.requirePresent();
    return new TaskCommit(writer.newPartitions(), segments, keys);
  }

  @Override
  public void abort() {
    writer.close();
    files.deleteWritten();
  }

  @Override
  public void close() {
    writer.close();
  }
}
