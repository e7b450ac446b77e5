package dev.coppice.engine.session;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.view.RefreshContext;
import dev.coppice.engine.view.ViewMaintenance;
import dev.coppice.planner.Planner;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.write.MergeHost;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A session's transaction, and the rule that a statement happens wholly or not at all. The session
 * keeps its callers to one at a time.
 */
final class SessionTransaction {
  /** Attempts of an autocommit statement. Two are enough for a conflict over a table. */
  private static final int ATTEMPTS = 5;

  private final Store store;
  private final Planner planner;
  private final SessionState state;
  private final MergeHost merges;

  private boolean autoCommit = true;
  private @Nullable Transaction open;
  private @Nullable Savepoints savepoints;

  SessionTransaction(Store store, Planner planner, SessionState state, MergeHost merges) {
    this.store = store;
    this.planner = planner;
    this.state = state;
    this.merges = merges;
  }

  boolean isAutoCommit() {
    return autoCommit;
  }

  void setAutoCommit(boolean enabled, StatementControl control) {
    if (enabled && !autoCommit) {
      commit(control);
    }
    autoCommit = enabled;
  }

  /** Always so without autocommit, though only the first statement takes the snapshot. */
  boolean isInTransaction() {
    return open != null || !autoCommit;
  }

  void execute(Statement.TransactionControl statement, StatementControl control) {
    Supplier<Savepoints.Point> named =
        () -> savepoints().named(requireNonNull(statement.savepoint()));
    Runnable action =
        switch (statement.action()) {
          case BEGIN -> this::begin;
          case COMMIT -> () -> commit(control);
          case ROLLBACK -> this::rollback;
          case SAVEPOINT -> () -> savepoints().set(statement.savepoint());
          case ROLLBACK_TO -> () -> savepoints().rollBackTo(named.get());
          case RELEASE -> () -> savepoints().release(named.get());
        };
    action.run();
  }

  private void begin() {
    if (open != null) {
      throw new CoppiceException(
          ErrorCode.TRANSACTION_STATE,
          "a transaction is already open; COMMIT or ROLLBACK it first");
    }
    open = store.begin(merges);
  }

  void commit(StatementControl control) {
    try (Transaction ending = open) {
      open = null;
      savepoints = null;
      if (ending != null) {
        commit(ending, control);
      }
    }
  }

  private void commit(Transaction transaction, StatementControl control) {
    List<MaterializedView> views = ViewMaintenance.viewsTouchedBy(transaction);
    if (!views.isEmpty()) {
      maintenance(transaction, control, refresh -> ViewMaintenance.beforeCommit(views, refresh));
    }
    Snapshot followed = transaction.commit(new PooledCommitHost(planner, control));
    try {
      catchUp(ViewMaintenance.viewsOnCommit(transaction, followed), control);
    } catch (RuntimeException | Error e) {
      // The commit stands whatever happens here, and a stale view only makes queries slower.
      DiskFailures.note(e);
    }
  }

  private void catchUp(List<MaterializedView> views, StatementControl control) {
    if (!views.isEmpty()) {
      try (Transaction own = store.begin(merges)) {
        maintenance(own, control, refresh -> ViewMaintenance.catchUp(views, refresh));
        own.commit(new PooledCommitHost(planner, control));
      }
    }
  }

  private void maintenance(
      Transaction transaction, StatementControl control, Consumer<RefreshContext> work) {
    control.run(
        () ->
            work.accept(
                new RefreshContext(transaction, planner.views(), state.context(), control)));
  }

  void rollback() {
    if (!isInTransaction()) {
      throw new CoppiceException(
          ErrorCode.TRANSACTION_STATE,
          "there is no transaction to roll back, as each statement has committed by itself; open one with BEGIN");
    }
    discard();
  }

  void discard() {
    Transaction ending = open;
    open = null;
    savepoints = null;
    if (ending != null) {
      ending.close();
    }
  }

  /** Those of the open transaction. */
  Savepoints savepoints() {
    if (!isInTransaction()) {
      throw new CoppiceException(
          ErrorCode.TRANSACTION_STATE,
          "savepoints need a transaction, but each statement commits by itself; open one with BEGIN or setAutoCommit(false)");
    }
    if (savepoints == null) {
      savepoints = new Savepoints(current());
    }
    return savepoints;
  }

  /** What the next statement would see. Asking opens no transaction. */
  Snapshot snapshot() {
    if (open != null) {
      return open.snapshot();
    }
    try (Transaction brief = store.begin()) {
      return brief.snapshot();
    }
  }

  <T> T read(Function<Transaction, T> work) {
    if (isInTransaction()) {
      return work.apply(current());
    }
    try (Transaction own = store.begin(merges)) {
      return work.apply(own);
    }
  }

  /** Does all of the work or none. Outside a transaction it commits, and may be run again. */
  <T> T write(Function<Transaction, T> work, StatementControl control) {
    return isInTransaction() ? writeWithin(current(), work) : writeAndCommit(work, control);
  }

  private Transaction current() {
    if (open == null) {
      open = store.begin(merges);
    }
    return open;
  }

  private static <T> T writeWithin(Transaction transaction, Function<Transaction, T> work) {
    Transaction.Mark start = transaction.mark();
    try {
      return work.apply(transaction);
    } catch (RuntimeException | Error e) {
      transaction.undoTo(start);
      throw e;
    }
  }

  /** Work that loses is run again with its tables locked, and then nobody can overtake it. */
  private <T> T writeAndCommit(Function<Transaction, T> work, StatementControl control) {
    Transaction next = store.begin(merges);
    for (int attempt = 1; ; attempt++) {
      try (Transaction own = next) {
        T result = work.apply(own);
        commit(own, control);
        return result;
      } catch (CoppiceException e) {
        if (e.code() != ErrorCode.CONFLICT || attempt == ATTEMPTS) {
          throw e;
        }
      }
      next = control.callUnscheduled(next::again);
    }
  }
}
