package dev.coppice.engine.session;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.command.BatchOutcome;
import dev.coppice.engine.command.Commands;
import dev.coppice.engine.command.Context;
import dev.coppice.engine.command.Cursor;
import dev.coppice.engine.command.DatabaseCommands;
import dev.coppice.engine.command.EntryPage;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.Outcome;
import dev.coppice.engine.copy.FileFinder;
import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.dictionary.Relation;
import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.engine.schedule.MemoryBudget;
import dev.coppice.engine.schedule.Scheduler;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.planner.PlannedQuery;
import dev.coppice.planner.bind.FileCatalog;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.ScratchFile;
import dev.coppice.storage.type.DataType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection's use of a database. It runs one statement at a time, but any number of its
 * results can be open, each on the snapshot that it started with.
 */
public final class Session implements AutoCloseable {
  private static final Outcome NO_ROWS = new Outcome.RowCount(0);

  private static final AtomicLong LAST_ID = new AtomicLong();

  private final long id = LAST_ID.incrementAndGet();
  private final Database database;
  private final MemoryBudget budget;
  private final Settings settings;
  private final Transactions transactions;
  private final Dictionary dictionary;
  private final Set<Cursor> openCursors = ConcurrentHashMap.newKeySet();
  private final Set<QueuedBatch> openBatches = ConcurrentHashMap.newKeySet();
  private final Set<GeneratedKeys> openKeys = ConcurrentHashMap.newKeySet();
  private PlanOptions options = PlanOptions.DEFAULT;
  private volatile boolean readOnly;
  private volatile @Nullable Cancellation running;
  private volatile boolean closed;
  private boolean released;

  private Session(Database database, Settings settings) {
    this.database = database;
    this.settings = settings;
    this.budget = database.budget(settings.memoryLimit());
    this.dictionary = new Dictionary(database.planner(), database.activity(), budget);
    this.transactions =
        new Transactions(
            database.store(), database.planner(), new PoolMerges(budget, database.activity()));
    this.readOnly = settings.readOnly();
  }

  /** Opens the database in a directory or, with none, a private temporary one. */
  public static Session open(@Nullable Path directory, Settings settings) {
    return new Session(Database.acquire(directory, settings.readOnly()), settings);
  }

  /** The statement keeps the schema that is current now, whenever it runs. */
  public ParsedStatement parse(String sql) {
    return database.planner().parse(sql, schema());
  }

  /** Runs a statement. The caller closes the outcome if it is a {@link Cursor}. */
  public synchronized Outcome execute(
      Invocation invocation, GeneratedKeys keys, Cancellation cancellation) {
    start(cancellation);
    invocation.requireBinds();
    Statement statement = invocation.statement();
    if (!(statement instanceof Statement.Select)) {
      dictionary.startStatement();
    }
    Optional<Runnable> control = sessionControl(statement);
    if (control.isPresent()) {
      control.get().run();
      return NO_ROWS;
    }
    StatementControl limits = newControl(cancellation);
    Runnable unlist = list(invocation, limits);
    Outcome outcome;
    try {
      outcome = run(invocation, keys, limits);
    } catch (RuntimeException | Error e) {
      unlist.run();
      throw e;
    }
    if (outcome instanceof Cursor rows) {
      return ListedCursor.of(rows, limits, openCursors, unlist);
    }
    unlist.run();
    return outcome;
  }

  private Outcome run(Invocation invocation, GeneratedKeys keys, StatementControl limits) {
    Statement statement = invocation.statement();
    if (statement instanceof Statement.Backup backup) {
      return Scheduler.shared()
          .attend(limits, () -> DatabaseCommands.backUp(backup.directory(), fileAccess(), limits));
    } else if (statement instanceof Statement.CheckDatabase) {
      return Scheduler.shared()
          .attend(limits, () -> DatabaseCommands.check(database.store(), limits));
    }
    Function<Transaction, Outcome> work =
        scheduled(
            limits,
            context -> Commands.run(statement, invocation.bindsIfComplete(), keys, context));
    if (invocation.writes()) {
      checkWritable();
      return transactions.write(work, limits);
    }
    return transactions.read(work);
  }

  /** The commit is left out: it may wait for another process, and is too late to be stopped. */
  private <T> Function<Transaction, T> scheduled(
      StatementControl limits, Function<Context, T> work) {
    return transaction ->
        Scheduler.shared().attend(limits, () -> work.apply(context(transaction, limits)));
  }

  /** For a commit that is no statement, and that only closing the connection stops. */
  private StatementControl commitControl() {
    Cancellation cancellation = new Cancellation(Duration.ZERO);
    start(cancellation);
    return newControl(cancellation);
  }

  private Runnable list(Invocation invocation, StatementControl limits) {
    return database
        .activity()
        .list(id, invocation.parsed().text(), invocation.parallelCounter(), limits);
  }

  /** What a statement does, if it is about the session and not the database. */
  private Optional<Runnable> sessionControl(Statement statement) {
    if (statement instanceof Statement.Begin) {
      return Optional.of(transactions::begin);
    } else if (statement instanceof Statement.Commit) {
      return Optional.of(() -> transactions.commit(newControl(requireNonNull(running))));
    } else if (statement instanceof Statement.Rollback) {
      return Optional.of(transactions::rollback);
    } else if (statement instanceof Statement.SetSavepoint savepoint) {
      return Optional.of(() -> setSavepoint(savepoint.name()));
    } else if (statement instanceof Statement.RollbackTo target) {
      return Optional.of(() -> rollBackTo(transactions.savepoints().named(target.name())));
    } else if (statement instanceof Statement.ReleaseSavepoint target) {
      return Optional.of(() -> release(transactions.savepoints().named(target.name())));
    } else if (statement instanceof Statement.AlterSession alter) {
      return Optional.of(() -> alter(alter.settings()));
    }
    return Optional.empty();
  }

  private void alter(Map<String, String> given) {
    Map<String, String> switches = new LinkedHashMap<>(given);
    String schema = switches.remove(Statement.AlterSession.SCHEMA);
    PlanOptions next = Switches.apply(switches, options);
    if (schema != null) {
      setSchema(schema);
    }
    options = next;
  }

  public Path directory() {
    return database.store().directory();
  }

  /** The schema of unqualified names. */
  public String schema() {
    return dictionary.schema();
  }

  /** Takes the name as it is or, if no schema has that, in upper case. No rollback undoes it. */
  public synchronized void setSchema(String name) {
    Snapshot snapshot = snapshot();
    String schema = snapshot.schemas().contains(name) ? name : name.toUpperCase(Locale.ROOT);
    snapshot.requireSchema(schema);
    dictionary.setSchema(schema);
  }

  /** The tables and views of all schemas, as the next statement would see them. */
  public List<Relation> relations() {
    return Relation.allIn(snapshot(), database.planner(), filesToDescribe());
  }

  /** An empty batch, which the caller closes. */
  public QueuedBatch newBatch() {
    QueuedBatch batch =
        new QueuedBatch(new StatementControl(1, budget, database.activity()), openBatches::remove);
    openBatches.add(batch);
    return batch;
  }

  /** A place for the keys that a statement will generate, which the caller closes. */
  public GeneratedKeys newKeys(GeneratedKeys.Choice choice) {
    MemoryAccount memory =
        new MemoryAccount(
            new StatementControl(1, budget, database.activity()), ScratchFile::temporary);
    GeneratedKeys keys = new GeneratedKeys(choice, memory, openKeys::remove);
    openKeys.add(keys);
    return keys;
  }

  /** Runs statements that change the database, all of them or none. */
  public synchronized BatchOutcome executeBatch(
      QueuedBatch batch, GeneratedKeys keys, Cancellation cancellation) {
    start(cancellation);
    List<EntryPage> pages = batch.pages();
    if (pages.isEmpty()) {
      return new BatchOutcome(List.of(), List.of());
    }
    for (EntryPage page : pages) {
      if (!new Invocation(page.parsed(), List.of()).writes()
          || sessionControl(page.parsed().statement()).isPresent()) {
        throw new CoppiceException(
            ErrorCode.INVALID_CALL,
            "batch entry %s: a batch can only change tables; run queries, EXPLAIN, ALTER SESSION, BACKUP, CHECK DATABASE and the statements that control a transaction by themselves"
                .formatted(page.first() + 1));
      }
    }
    checkWritable();
    dictionary.startStatement();
    StatementControl limits = newControl(cancellation);
    Runnable unlist = list(new Invocation(pages.get(0).parsed(), List.of()), limits);
    try {
      return transactions.write(
          scheduled(limits, context -> Commands.runAll(pages, keys, context)), limits);
    } finally {
      unlist.run();
    }
  }

  private void start(Cancellation cancellation) {
    running = cancellation;
    checkOpen();
  }

  private StatementControl newControl(Cancellation cancellation) {
    return cancellation.newControl(settings.threads(), budget, database.activity());
  }

  private Context context(Transaction transaction, StatementControl control) {
    return new Context(
        transaction,
        database.planner(),
        options,
        control,
        fileAccess(),
        dictionary,
        new ArrayList<>());
  }

  private FileCatalog filesToDescribe() {
    return new FileFinder(fileAccess(), new StatementControl(1, budget), warning -> {});
  }

  private FileAccess fileAccess() {
    return new FileAccess(settings.fileAccess(), database.store());
  }

  /** The columns that a statement which returns rows would return. */
  public synchronized List<Column> resultColumns(Invocation invocation) {
    if (invocation.statement() instanceof Statement.Select select) {
      return Commands.columnsOf(describe(select, invocation.bindsIfComplete()).plan());
    }
    return invocation.statement() instanceof Statement.CheckDatabase
        ? DatabaseCommands.CHECK_OUTPUT
        : Dictionary.PLAN_OUTPUT;
  }

  /** The types that the context suggests for a statement's parameters; NULL where it has none. */
  public synchronized List<DataType> parameterTypes(ParsedStatement parsed) {
    Statement statement = parsed.statement();
    if (statement instanceof Statement.Explain explain) {
      statement = explain.subject();
    } else if (statement instanceof Definition.CreateTable create && create.source() != null) {
      statement = create.source();
    }
    if (statement instanceof Statement.RowSource source) {
      return describe(source, null).parameterTypes();
    }
    // A procedure reads each of its arguments as a text.
    return Collections.nCopies(
        parsed.parameters().size(),
        statement instanceof Statement.Calls ? DataType.TEXT : DataType.NULL);
  }

  private PlannedQuery describe(Statement.RowSource source, @Nullable List<Literal> binds) {
    return database
        .planner()
        .plan(
            source,
            snapshot(),
            options,
            binds == null ? null : binds.stream().map(Literal::type).toList(),
            filesToDescribe());
  }

  /** The catalog as the next statement would see it. */
  public synchronized Snapshot snapshot() {
    checkOpen();
    return transactions.snapshot();
  }

  public synchronized boolean isAutoCommit() {
    return transactions.isAutoCommit();
  }

  /** Switching it on commits. */
  public synchronized void setAutoCommit(boolean enabled) {
    transactions.setAutoCommit(enabled, commitControl());
  }

  public synchronized boolean isInTransaction() {
    return transactions.isInTransaction();
  }

  public synchronized void commit() {
    transactions.commit(commitControl());
  }

  public synchronized void rollback() {
    checkOpen();
    transactions.rollback();
  }

  public synchronized Savepoints.Point setSavepoint(@Nullable String name) {
    checkOpen();
    return transactions.savepoints().set(name);
  }

  public synchronized void rollBackTo(Savepoints.Point savepoint) {
    checkOpen();
    transactions.savepoints().rollBackTo(savepoint);
  }

  public synchronized void release(Savepoints.Point savepoint) {
    checkOpen();
    transactions.savepoints().release(savepoint);
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  /** A session that was opened with {@code read_only} stays so. */
  public void setReadOnly(boolean enabled) {
    checkOpen();
    readOnly = enabled || settings.readOnly();
  }

  private void checkWritable() {
    if (readOnly) {
      throw new CoppiceException(
          ErrorCode.READ_ONLY,
          "the connection is read-only; to change the database, "
              + (settings.readOnly() ? "connect without read_only" : "call setReadOnly(false)"));
    }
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
    Cancellation cancellation = running;
    if (cancellation != null) {
      cancellation.cancel();
    }
  }

  /**
   * Closes the open results and rolls back the open transaction. Any thread may call it, and again.
   */
  @Override
  public void close() {
    abandon();
    synchronized (this) {
      if (released) {
        return;
      }
      released = true;
      try {
        List.copyOf(openCursors).forEach(Cursor::close);
        List.copyOf(openBatches).forEach(QueuedBatch::close);
        List.copyOf(openKeys).forEach(GeneratedKeys::close);
        transactions.discard();
      } finally {
        database.release();
      }
    }
  }
}
