package dev.coppice.engine.session;

import dev.coppice.engine.command.CommandResult;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.storage.Store;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.ScratchFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection's use of a database. It runs one statement at a time, but any number of its
 * results can be open, each on the snapshot that it started with. This class does the locking and
 * the closing, and leaves the rest to {@link StatementExecutor}, {@link StatementDescriber}, {@link
 * SessionTransaction} and {@link SessionState}.
 */
public final class Session implements AutoCloseable {

  private static final AtomicLong LAST_ID = new AtomicLong();

  private final long id = LAST_ID.incrementAndGet();
  private final SharedDatabase database;
  private final MemoryBudget budget;
  private final Settings settings;
  private final SessionTransaction transactions;
  private final SessionState state;
  private final StatementExecutor executor;
  private final OpenHandles handles = new OpenHandles();
  private final CallLock lock = new CallLock();
  private volatile @Nullable StatementControl running;
  private volatile boolean closed;
  private boolean released;

  private Session(SharedDatabase database, Settings settings) {
    this.database = database;
    this.settings = settings;
    this.budget = database.budget(settings.memoryLimit());
    this.state = new SessionState(settings);
    this.transactions =
        new SessionTransaction(
            database.store(), database.planner(), state, database.mergeHost(budget));
    this.executor = new StatementExecutor(this, database, budget);
  }

  /** Opens the database in a directory or, with none, a private temporary one. */
  public static Session open(@Nullable Path directory, Settings settings) {
    if (directory != null) {
      settings.recoverTo().ifPresent(commit -> Store.recover(directory, commit));
    }
    return new Session(SharedDatabase.acquire(directory, settings.readOnly()), settings);
  }

  /** The statement keeps the schema that is current now, whenever it runs. */
  public ParsedStatement parse(String sql) {
    return database.planner().parse(sql, state.context());
  }

  /** The limits of one call, by which any thread can stop it. A time-out of zero is none. */
  public StatementControl newControl(Duration timeout) {
    StatementControl control = database.newControl(settings.threads(), budget);
    if (!timeout.isZero()) {
      control.setTimeout(timeout);
    }
    return control;
  }

  /** Runs a statement. The caller closes the result if it is a {@link ResultCursor}. */
  public CommandResult execute(
      Invocation invocation, GeneratedKeys keys, StatementControl control) {
    return call(control, () -> executor.execute(invocation, keys, control));
  }

  /** Runs statements that change the database, all of them or none. */
  public QueuedBatch.Result executeBatch(
      QueuedBatch batch, GeneratedKeys keys, StatementControl control) {
    return call(control, () -> executor.executeBatch(batch, keys, control));
  }

  public StatementDescriber describer() {
    return new StatementDescriber(this, budget);
  }

  public Path directory() {
    return database.store().directory();
  }

  /** The warnings about the database that no session of this process has taken yet. */
  public List<String> takeWarnings() {
    return database.store().takeWarnings();
  }

  /** The schema of unqualified names. */
  public String schema() {
    return state.context().schema();
  }

  /** The zone in which instants and local times are converted. */
  public ZoneId zone() {
    return state.context().zone();
  }

  /** Takes the name as it is or, if no schema has that, in upper case. No rollback undoes it. */
  public void setSchema(String name) {
    lock.run(() -> state.setSchema(name, snapshot()));
  }

  /** Whatever is added to these is closed with the session at the latest. */
  public OpenHandles handles() {
    return handles;
  }

  /** An empty batch, which the caller closes. */
  public QueuedBatch newBatch() {
    return new QueuedBatch(database.newControl(1, budget));
  }

  /** A place for the keys that a statement will generate, which the caller closes. */
  public GeneratedKeys newKeys(GeneratedKeys.Choice choice) {
    StatementControl control = database.newControl(1, budget);
    return new GeneratedKeys(choice, new MemoryAccount(control.memory(), ScratchFile::temporary));
  }

  /** Does work that can be stopped, also while it waits for another thread's call to end. */
  private <T> T call(StatementControl control, Supplier<T> work) {
    return lock.call(
        control,
        () -> {
          running = control;
          checkOpen();
          return work.get();
        });
  }

  /** For a call that is no statement, which only an interrupt or closing the connection stops. */
  <T> T call(Function<StatementControl, T> work) {
    StatementControl control = newControl(Duration.ZERO);
    return call(control, () -> work.apply(control));
  }

  private void run(Consumer<StatementControl> work) {
    call(
        control -> {
          work.accept(control);
          return this;
        });
  }

  long id() {
    return id;
  }

  SharedDatabase database() {
    return database;
  }

  SessionState state() {
    return state;
  }

  SessionTransaction transactions() {
    return transactions;
  }

  FileAccess fileAccess() {
    return new FileAccess(settings.fileAccess(), database.store());
  }

  /** The catalog as the next statement would see it. */
  public Snapshot snapshot() {
    return whileOpen(transactions::snapshot);
  }

  public boolean isAutoCommit() {
    return lock.call(transactions::isAutoCommit);
  }

  /** Switching it on commits. */
  public void setAutoCommit(boolean enabled) {
    run(control -> transactions.setAutoCommit(enabled, control));
  }

  public boolean isInTransaction() {
    return lock.call(transactions::isInTransaction);
  }

  public void commit() {
    run(transactions::commit);
  }

  public void rollback() {
    runWhileOpen(transactions::rollback);
  }

  public Savepoints.Point setSavepoint(@Nullable String name) {
    return whileOpen(() -> transactions.savepoints().set(name));
  }

  public void rollBackTo(Savepoints.Point savepoint) {
    runWhileOpen(() -> transactions.savepoints().rollBackTo(savepoint));
  }

  public void release(Savepoints.Point savepoint) {
    runWhileOpen(() -> transactions.savepoints().release(savepoint));
  }

  private <T> T whileOpen(Supplier<T> work) {
    return lock.call(
        () -> {
          checkOpen();
          return work.get();
        });
  }

  private void runWhileOpen(Runnable work) {
    lock.run(
        () -> {
          checkOpen();
          work.run();
        });
  }

  public boolean isReadOnly() {
    return state.isReadOnly();
  }

  /** A session that was opened with {@code read_only} stays so. */
  public void setReadOnly(boolean enabled) {
    checkOpen();
    state.setReadOnly(enabled);
  }

  private void checkOpen() {
    if (closed) {
      throw new CoppiceException(ErrorCode.CLOSED, "the connection is closed");
    }
  }

  public boolean isClosed() {
    return closed;
  }

  /** Refuses further work and cancels the running statement, without waiting for it. */
  public void abandon() {
    closed = true;
    StatementControl control = running;
    if (control != null) {
      control.cancel();
    }
  }

  /** Closes open results and rolls back. Any thread may call it, more than once. */
  @Override
  public void close() {
    abandon();
    lock.run(this::releaseAll);
  }

  private void releaseAll() {
    if (released) {
      return;
    }
    released = true;
    try {
      handles.close();
    } finally {
      try {
        transactions.discard();
      } finally {
        database.release();
      }
    }
  }
}
