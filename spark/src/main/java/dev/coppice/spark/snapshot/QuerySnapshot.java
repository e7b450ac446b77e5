package dev.coppice.spark.snapshot;

import dev.coppice.storage.RetainedSnapshot;
import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The state of the database that one query sees. Spark may run a plan again at any time, and never
 * says that it is done with one; so this is pinned until nothing refers to it.
 */
public final class QuerySnapshot {
  private final Store store;
  private final RetainedSnapshot retained;
  private final Path dataDirectory;
  private @Nullable Transaction unused;

  QuerySnapshot(Store store, Cleaner cleaner) {
    this.store = store;
    Transaction transaction = store.begin();
    RetainedSnapshot pin = transaction.retain();
    retained = pin;
    unused = transaction;
    dataDirectory = transaction.dataDirectory();
    cleaner.register(
        this,
        () -> {
          try (pin) {
            transaction.close();
          }
        });
  }

  /**
   * The table as it is in this snapshot. It throws unless it has the columns that Spark was told
   * of.
   */
  public Table current(Table analyzed) {
    return current(analyzed, retained.snapshot());
  }

  /** The same in any snapshot. */
  public static Table current(Table analyzed, Snapshot snapshot) {
    return snapshot
        .findTable(analyzed.name())
        .filter(table -> table.id() == analyzed.id() && table.columns().equals(analyzed.columns()))
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.CONFLICT,
                    "table %s was dropped or altered after Spark looked at it; make the query again"
                        .formatted(analyzed.name())));
  }

  public Path dataDirectory() {
    return dataDirectory;
  }

  /**
   * A transaction for the caller to end. The first is on this snapshot, so it conflicts with what
   * others did since. A later one is refused if the table's columns have changed.
   */
  public synchronized Transaction begin(Table analyzed) {
    Transaction first = unused;
    unused = null;
    Transaction transaction = first == null ? store.begin() : first;
    try {
      current(analyzed, transaction.snapshot());
      return transaction;
    } catch (RuntimeException e) {
      transaction.close();
      throw e;
    }
  }
}
