package dev.coppice.engine.command;

import dev.coppice.planner.plan.Origin;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.vector.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a result, a batch at a time. */
public non-sealed interface ResultCursor extends CommandResult, AutoCloseable {
  /** With their declared types; the batches may have a lower working scale. */
  List<Column> columns();

  /** One for each column. */
  List<Origin> origins();

  /** Some more rows, or null after the last. */
  @Nullable Batch next();

  /** What else the user should know. The list grows as the rows are read. */
  default List<String> warnings() {
    return List.of();
  }

  /** May be called more than once, from any thread. */
  @Override
  void close();

  /** A cursor over rows that are already there. */
  static ResultCursor over(List<Column> columns, Batch rows) {
    List<Origin> origins =
        columns.stream().map(each -> Origin.computed(Origin.Nullability.of(each))).toList();
    return over(columns, origins, Stream.of(rows).filter(batch -> batch.size() > 0).iterator());
  }

  /** The same for several batches, none of them empty. */
  static ResultCursor over(List<Column> columns, List<Origin> origins, Iterator<Batch> remaining) {
    record Ready(List<Column> columns, List<Origin> origins, Iterator<Batch> remaining)
        implements ResultCursor {

      @Override
      public @Nullable Batch next() {
        return remaining.hasNext() ? remaining.next() : null;
      }

      @Override
      public void close() {}
    }
    return new Ready(columns, origins, remaining);
  }
}
