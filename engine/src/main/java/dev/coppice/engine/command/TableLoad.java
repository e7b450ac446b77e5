package dev.coppice.engine.command;

import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.table.TableWriter;
import dev.coppice.storage.vector.Batch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows on their way into a table. None is in it before {@link #finish}. */
final class TableLoad implements AutoCloseable {
  /** The part of the memory limit that rows may take while they wait for a segment to fill. */
  private static final int BUFFER_DIVISOR = 4;

  private final Table table;
  private final Context context;
  private final TableWriter writer;
  private long rows;

  TableLoad(Table table, @Nullable String onlyPartition, Context context) {
    this.table = table;
    this.context = context;
    this.writer =
        new TableWriter(
            table,
            context.transaction().files(),
            context.executor(),
            context.control().memory().limit() / BUFFER_DIVISOR,
            onlyPartition);
  }

  /** Takes all the table's columns in order, already cast to their types. */
  void add(Batch batch) {
    context.control().check();
    writer.write(batch);
    rows += batch.size();
  }

  /** Adds the rows to the transaction, and returns their number. */
  long finish() {
    Map<Long, List<Segment>> segments = writer.finish();
    context.control().check();
    if (rows > 0) {
      context.transaction().apply(Change.append(table.name(), segments));
    }
    return rows;
  }

  @Override
  public void close() {
    writer.close();
  }
}
