package dev.coppice.spark.write;

import static java.util.Objects.requireNonNull;

import dev.coppice.spark.write.TableWriteBuilder.Destination;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.ReplacePartitions;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.partition.PartitionBound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The driver's part of a write: it lends the executors its transaction, and commits what they
 * return.
 */
final class WriteCoordinator implements BatchWrite {
  private final String name;
  private final StructType rows;
  private final Overwrite overwrite;
  private final Destination destination;
  private @Nullable Transaction transaction;
  private @Nullable JobFile job;

  WriteCoordinator(String name, StructType rows, Overwrite overwrite, Destination destination) {
    this.name = name;
    this.rows = rows;
    this.overwrite = overwrite;
    this.destination = destination;
  }

  @Override
  public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
    transaction = destination.begin();
    try {
      Table table = transaction.snapshot().table(name);
      WriteRestrictions.requireCheckable(table);
      if (!(overwrite instanceof Overwrite.Nothing)) {
        WriteRestrictions.requireUnreferenced(table, transaction.snapshot());
      }
      job = new JobFile(transaction);
      return new TaskWriter.Factory(table, rows, overwrite, job);
    } catch (RuntimeException e) {
      transaction.close();
      throw e;
    }
  }

  /** Attempts do not disturb each other, and only those whose messages arrive count. */
  @Override
  public boolean useCommitCoordinator() {
    return false;
  }

  @Override
  public void commit(WriterCommitMessage[] messages) {
    Transaction open = requireNonNull(transaction);
    requireNonNull(job).delete();
    OverwrittenKeys keys = new OverwrittenKeys();
    Set<PartitionBound> newPartitions = new LinkedHashSet<>();
    Map<Long, List<Segment>> segments = new HashMap<>();
    for (WriterCommitMessage message : messages) {
      newPartitions.addAll(((TaskCommit) message).newPartitions());
      ((TaskCommit) message).addTo(segments);
      keys.addAll(((TaskCommit) message).keys());
    }
    if (!newPartitions.isEmpty()) {
      open.apply(Change.makePartitions(name, List.copyOf(newPartitions)));
    }
    Table table = open.snapshot().table(name);
    if (overwrite instanceof Overwrite.Where where) {
      replace(OverwrittenRows.where(where.conditions(), table, open.files()), segments, open);
    } else if (overwrite instanceof Overwrite.ByKey dynamic && !keys.isEmpty()) {
      replace(OverwrittenRows.byKey(dynamic.key(), keys, table, open.files()), segments, open);
    }
    if (!segments.isEmpty()) {
      open.apply(new AppendRows(name, segments));
    }
    destination.finish(open);
  }

  /**
   * Moves the new segments of the leaves that may lose rows into their successors. Being replaced
   * makes a leaf conflict with another write of the same rows, even where it has none yet.
   */
  private void replace(
      OverwrittenRows removal, Map<Long, List<Segment>> segments, Transaction open) {
    Map<Long, List<Partition>> successors = new HashMap<>();
    for (Partition old : removal.leaves()) {
      List<Segment> added = Objects.requireNonNullElse(segments.remove(old.id()), List.of());
      List<Segment> next = new ArrayList<>(removal.keptOf(old));
      if (!added.isEmpty()
          || next.isEmpty()
          || next.stream().mapToLong(Segment::liveRows).sum() < old.rowCount()) {
        next.addAll(added);
        successors.put(
            old.id(),
            List.of(Partition.empty(old.name(), old.bound(), old.parent()).filledWith(next)));
      }
    }
    if (!successors.isEmpty()) {
      open.apply(new ReplacePartitions(name, successors));
    }
  }

  @Override
  public void abort(WriterCommitMessage[] messages) {
    if (job != null) {
      job.delete();
    }
    if (transaction != null) {
      transaction.close();
    }
  }
}
