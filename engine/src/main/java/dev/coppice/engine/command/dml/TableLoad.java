package dev.coppice.engine.command.dml;

import dev.coppice.engine.cluster.ClusterSort;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.constraint.RowChange;
import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.write.TableWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes new rows for a table. None is visible before {@link #finish}.
 *
 * <p>A clustered table's rows are written twice: first as they come and without indexes, which
 * routes and checks them, and then sorted, leaf by leaf.
 */
public final class TableLoad implements AutoCloseable {

  private final Table table;
  private final CommandContext context;
  private final PooledWriteResources resources;
  private final TableWriter writer;
  private final Optional<ClusterSort> sort;
  private long rows;

  public TableLoad(Table table, @Nullable PartitionRef onlyPartition, CommandContext context) {
    this(table, onlyPartition, context, Clustering::onLoad);
  }

  /** For rows that the table has already. */
  public static TableLoad moving(Table table, CommandContext context) {
    return new TableLoad(table, null, context, Clustering::onMovement);
  }

  private TableLoad(
      Table table,
      @Nullable PartitionRef onlyPartition,
      CommandContext context,
      Predicate<Clustering> sorts) {
    this.table = table;
    this.sort = context.clusterSort(table, sorts);
    this.context = context;
    this.resources = context.newWriteResources();
    Table first = sort.isEmpty() ? table : table.with(table.definition().withIndexes(List.of()));
    this.writer = new TableWriter(first, context.dataFiles(), resources, onlyPartition);
  }

  /** Takes all the table's columns in order, already cast to their types. */
  public void add(Batch batch) {
    YieldPoint.pass();
    writer.write(batch);
    context.control().progress().noteWritten(batch.size());
    rows += batch.size();
  }

  /** Adds the rows to the transaction, checks the constraints, and returns the number of rows. */
  public long finish() {
    new ConstraintEnforcer(context).enforce(RowChange.moving(table.name(), append(), List.of()));
    return rows;
  }

  /** Adds the rows to the transaction, and leaves the constraints to the caller. */
  public List<Segment> append() {
    Map<Long, List<Segment>> segments = write();
    if (rows > 0) {
      if (!writer.newPartitions().isEmpty()) {
        context.apply(Change.makePartitions(table.name(), writer.newPartitions()));
      }
      context.apply(new AppendRows(table.name(), segments));
    }
    return segments.values().stream().flatMap(List::stream).toList();
  }

  /** Writes the rows and leaves the catalog to the caller. The segments go by their leaf's id. */
  public Map<Long, List<Segment>> write() {
    Map<Long, List<Segment>> segments = writer.finish();

    YieldPoint.pass();
    if (sort.isPresent()) {
      if (sort.get().isWorthwhile(rows)) {
        return sort.get().sort(segments, /* renews= */ false);
      }
      segments.replaceAll((leaf, unsorted) -> context.indexedFor(table, unsorted));
    }
    return segments;
  }

  @Override
  public void close() {
    try (resources) {
      writer.close();
    }
  }
}
