package dev.coppice.engine.command;

import dev.coppice.engine.constraint.RowChange;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.engine.schedule.MemoryBudget;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.PartitionRef;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.table.TableWriter;
import dev.coppice.storage.vector.Batch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows on their way into a table. None is in it before {@link #finish}. */
final class TableLoad implements AutoCloseable {
  /** The part of the free memory that rows may take while they wait for a segment to fill. */
  private static final int BUFFER_DIVISOR = 4;

  private final Table table;
  private final Context context;
  private final long bufferLimit;
  private final TableWriter writer;
  private final MemoryAccount memory;
  private final MemoryAccount.Reservation buffer;
  private long rows;
  private long bytes;

  TableLoad(Table table, @Nullable PartitionRef onlyPartition, Context context) {
    MemoryBudget budget = context.control().memory();
    this.table = table;
    this.context = context;
    this.bufferLimit = Math.max(0, budget.limit() - budget.used()) / BUFFER_DIVISOR;
    this.writer =
        new TableWriter(
            table, context.transaction().files(), context.executor(), bufferLimit, onlyPartition);
    this.memory =
        new MemoryAccount(context.control(), context.transaction().files()::newScratchFile);
    this.buffer = memory.reserveFor("writing rows to " + table.name());
  }

  /** Takes all the table's columns in order, already cast to their types. */
  void add(Batch batch) {
    context.control().check();
    bytes += batch.bytes();
    buffer.resize(Math.min(bytes, bufferLimit));
    writer.write(batch);
    rows += batch.size();
  }

  /** Adds the rows to the transaction, checks the constraints, and returns the number of rows. */
  long finish() {
    Integrity.enforce(RowChange.moving(table.name(), append(), List.of()), context);
    return rows;
  }

  /** Adds the rows to the transaction, and leaves the constraints to the caller. */
  List<Segment> append() {
    Map<Long, List<Segment>> segments = write();
    if (rows > 0) {
      if (!writer.newPartitions().isEmpty()) {
        context.transaction().apply(Change.makePartitions(table.name(), writer.newPartitions()));
      }
      context.transaction().apply(Change.append(table.name(), segments));
    }
    return segments.values().stream().flatMap(List::stream).toList();
  }

  /** Writes the rows and leaves the catalog to the caller. The segments go by their leaf's id. */
  Map<Long, List<Segment>> write() {
    Map<Long, List<Segment>> segments = writer.finish();
    buffer.resize(0);
    context.control().check();
    return segments;
  }

  @Override
  public void close() {
    try (memory) {
      writer.close();
    }
  }
}
