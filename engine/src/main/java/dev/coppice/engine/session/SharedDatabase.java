package dev.coppice.engine.session;

import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.expression.BuiltinFunctions;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.Planner;
import dev.coppice.storage.Store;
import dev.coppice.storage.write.MergeHost;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the sessions of one directory share: its store, cached plans and memory. */
final class SharedDatabase {
  private record Key(String identity, boolean readOnly) {}

  /**
   * Its monitor also guards each database's count of sessions. No store opens or closes under it,
   * as that can take long.
   */
  private static final Map<Key, SharedDatabase> OPEN = new HashMap<>();

  /** The heap is the process's, so the databases that do not set a limit share half of it. */
  private static final MemoryBudget DEFAULT_BUDGET = new MemoryBudget(Settings.DEFAULT_MEMORY);

  private final Store store;
  private final DatabaseActivity activity;
  private final Planner planner = new Planner(BuiltinFunctions.LIBRARY, Dictionary.TABLES);
  private final Map<Long, MemoryBudget> budgets = new ConcurrentHashMap<>();
  private final Scheduler scheduler = Scheduler.shared();
  private int sessions;

  private SharedDatabase(Store store, DatabaseActivity activity) {
    this.store = store;
    this.activity = activity;
  }

  /** With no directory it is private and temporary. The caller must {@link #release} it. */
  static SharedDatabase acquire(@Nullable Path directory, boolean readOnly) {
    ClassPreloader.start();
    // Only opening tells which directory a path leads to now. The store is spare if that is open.
    Store store = directory == null ? Store.temporary() : Store.open(directory, readOnly);
    SharedDatabase database = null;
    try {
      synchronized (OPEN) {
        database =
            OPEN.computeIfAbsent(
                new Key(store.identity(), store.isReadOnly()),
                absent -> new SharedDatabase(store, activityOf(store)));
        database.sessions++;
        return database;
      }
    } finally {
      if (database == null || !database.store.equals(store)) {
        store.close();
      }
    }
  }

  /** One directory may be open both to read and to write. */
  private static DatabaseActivity activityOf(Store store) {
    return OPEN.values().stream()
        .filter(other -> other.store.identity().equals(store.identity()))
        .findAny()
        .map(SharedDatabase::activity)
        .orElseGet(DatabaseActivity::new);
  }

  void release() {
    synchronized (OPEN) {
      if (--sessions > 0) {
        return;
      }
      OPEN.values().remove(this);
    }
    try {
      store.close();
    } finally {
      if (noneIsOpen()) {
        // Nothing may now keep the driver from being unloaded.
        scheduler.dismissWorkers();
        ClassPreloader.stop();
        RecordLeakWorkaround.forget();
      }
    }
  }

  private static boolean noneIsOpen() {
    synchronized (OPEN) {
      return OPEN.isEmpty();
    }
  }

  Store store() {
    return store;
  }

  DatabaseActivity activity() {
    return activity;
  }

  StatementControl newControl(int threads, MemoryBudget budget) {
    return new StatementControl(scheduler, threads, budget, activity);
  }

  MergeHost mergeHost(MemoryBudget budget) {
    return new PooledMergeHost(this, budget);
  }

  Planner planner() {
    return planner;
  }

  /** The one budget of all the sessions that ask for this limit. */
  MemoryBudget budget(long limit) {
    return limit == DEFAULT_BUDGET.limit()
        ? DEFAULT_BUDGET
        : budgets.computeIfAbsent(limit, MemoryBudget::new);
  }
}
