package dev.coppice.engine.session;

import dev.coppice.engine.command.BatchPage;
import dev.coppice.engine.command.BatchResult;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.CommandResult;
import dev.coppice.engine.command.DatabaseCommands;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.QueryCursor;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.dictionary.DictionaryRelation;
import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.file.copy.FileFinder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.PlannedQuery;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.ScratchFile;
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
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection's use of a database. It runs one statement at a time, but any number of its
 * results can be open, each on the snapshot that it started with.
 */
public final class Session implements AutoCloseable {
  private static final CommandResult NO_ROWS = new CommandResult.RowCount(0);

  private static final AtomicLong LAST_ID = new AtomicLong();

  private final long id = LAST_ID.incrementAndGet();
  private final SharedDatabase database;
  private final MemoryBudget budget;
  private final Settings settings;
  private final SessionTransaction transactions;
  private final Dictionary dictionary;
  private final Set<ResultCursor> openCursors = ConcurrentHashMap.newKeySet();
  private final OpenHandles handles = new OpenHandles();
  private final CallLock lock = new CallLock();
  private volatile String schema = QualifiedNames.MAIN;
  private volatile PlanOptions options = PlanOptions.DEFAULT;
  private volatile boolean readOnly;
  private volatile @Nullable Cancellation running;
  private volatile boolean closed;
  private boolean released;

  private Session(SharedDatabase database, Settings settings) {
    this.database = database;
    this.settings = settings;
    this.budget = database.budget(settings.memoryLimit());
    this.dictionary = new Dictionary(database.planner(), database.activity(), budget);
    this.transactions =
        new SessionTransaction(
            database.store(), database.planner(), new PooledMergeHost(budget, database.activity()));
    this.readOnly = settings.readOnly();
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
    return database.planner().parse(sql, sessionContext());
  }

  /** Runs a statement. The caller closes the outcome if it is a {@link ResultCursor}. */
  public CommandResult execute(
      Invocation invocation, GeneratedKeys keys, Cancellation cancellation) {
    return call(cancellation, limits -> execute(invocation, keys, limits));
  }

  private CommandResult execute(
      Invocation invocation, GeneratedKeys keys, StatementControl limits) {
    invocation.requireBinds();
    Statement statement = invocation.statement();
    if (!(statement instanceof Statement.Select)) {
      dictionary.startStatement();
    }
    Optional<Consumer<StatementControl>> control = sessionControl(statement);
    if (control.isPresent()) {
      control.get().accept(limits);
      return NO_ROWS;
    }
    if (invocation.returnsRows()) {
      admitResult();
    }
    Runnable unlist = list(invocation, limits);
    CommandResult outcome;
    try {
      outcome = run(invocation, keys, limits);
    } catch (RuntimeException | Error e) {
      unlist.run();
      throw e;
    }
    if (outcome instanceof ResultCursor rows) {
      return TrackedCursor.of(rows, limits, openCursors, unlist);
    }
    unlist.run();
    return outcome;
  }

  private void admitResult() {
    BooleanSupplier hasRoom = () -> budget.admitsResult(openCursors.size());
    if (!hasRoom.getAsBoolean() && !OpenHandles.reclaim(hasRoom)) {
      throw budget.tooManyResults(openCursors.size());
    }
  }

  private CommandResult run(Invocation invocation, GeneratedKeys keys, StatementControl limits) {
    Statement statement = invocation.statement();
    if (statement instanceof Statement.Backup backup) {
      return limits.call(() -> DatabaseCommands.backUp(backup.directory(), fileAccess()));
    } else if (statement instanceof Statement.CheckDatabase) {
      return limits.call(() -> DatabaseCommands.check(database.store()));
    }
    Function<Transaction, CommandResult> work =
        scheduled(
            limits,
            context ->
                StatementDispatcher.run(statement, invocation.bindsIfComplete(), keys, context));
    if (invocation.writes()) {
      checkWritable();
      return transactions.write(work, limits);
    }
    return transactions.read(work);
  }

  /** The commit is left out: it may wait for another process, and is too late to be stopped. */
  private <T> Function<Transaction, T> scheduled(
      StatementControl limits, Function<CommandContext, T> work) {
    return transaction -> limits.call(() -> work.apply(context(transaction, limits)));
  }

  private Runnable list(Invocation invocation, StatementControl limits) {
    return database
        .activity()
        .list(id, invocation.parsed().text(), invocation.parallelCounter(), limits);
  }

  /** What a statement does, if it is about the session and not the database. */
  private Optional<Consumer<StatementControl>> sessionControl(Statement statement) {
    if (statement instanceof Statement.Begin) {
      return Optional.of(limits -> transactions.begin());
    } else if (statement instanceof Statement.Commit) {
      return Optional.of(transactions::commit);
    } else if (statement instanceof Statement.Rollback) {
      return Optional.of(limits -> transactions.rollback());
    } else if (statement instanceof Statement.SetSavepoint savepoint) {
      return Optional.of(limits -> setSavepoint(savepoint.name()));
    } else if (statement instanceof Statement.RollbackTo target) {
      return Optional.of(limits -> rollBackTo(transactions.savepoints().named(target.name())));
    } else if (statement instanceof Statement.ReleaseSavepoint target) {
      return Optional.of(limits -> release(transactions.savepoints().named(target.name())));
    } else if (statement instanceof Statement.AlterSession alter) {
      return Optional.of(limits -> alter(alter.settings()));
    }
    return Optional.empty();
  }

  private void alter(Map<String, String> given) {
    Map<String, String> switches = new LinkedHashMap<>(given);
    String schema = switches.remove(Statement.AlterSession.SCHEMA);
    PlanOptions next = PlannerSwitches.apply(switches, options);
    if (schema != null) {
      setSchema(schema);
    }
    options = next;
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
    return schema;
  }

  /** Takes the name as it is or, if no schema has that, in upper case. No rollback undoes it. */
  public void setSchema(String name) {
    lock.run(
        () -> {
          Snapshot snapshot = snapshot();
          String found = snapshot.schemas().contains(name) ? name : name.toUpperCase(Locale.ROOT);
          snapshot.requireSchema(found);
          schema = found;
        });
  }

  /** The tables and views of all schemas, as the next statement would see them. */
  public List<DictionaryRelation> relations() {
    return DictionaryRelation.allIn(snapshot(), database.planner(), filesToDescribe());
  }

  /** Whatever is added to these is closed with the session at the latest. */
  public OpenHandles handles() {
    return handles;
  }

  /** An empty batch, which the caller closes. */
  public QueuedBatch newBatch() {
    return new QueuedBatch(
        new StatementControl(Scheduler.shared(), 1, budget, database.activity()));
  }

  /** A place for the keys that a statement will generate, which the caller closes. */
  public GeneratedKeys newKeys(GeneratedKeys.Choice choice) {
    StatementControl control =
        new StatementControl(Scheduler.shared(), 1, budget, database.activity());
    return new GeneratedKeys(choice, new MemoryAccount(control.memory(), ScratchFile::temporary));
  }

  /** Runs statements that change the database, all of them or none. */
  public BatchResult executeBatch(
      QueuedBatch batch, GeneratedKeys keys, Cancellation cancellation) {
    return call(cancellation, limits -> executeBatch(batch, keys, limits));
  }

  private BatchResult executeBatch(QueuedBatch batch, GeneratedKeys keys, StatementControl limits) {
    List<BatchPage> pages = batch.pages();
    if (pages.isEmpty()) {
      return new BatchResult(List.of(), List.of());
    }
    for (BatchPage page : pages) {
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
    Runnable unlist = list(new Invocation(pages.get(0).parsed(), List.of()), limits);
    try {
      return transactions.write(
          scheduled(limits, context -> StatementDispatcher.runAll(pages, keys, context)), limits);
    } finally {
      unlist.run();
    }
  }

  /** Does work that can be stopped, also while it waits for another thread's call to end. */
  private <T> T call(Cancellation cancellation, Function<StatementControl, T> work) {
    StatementControl limits =
        cancellation.newControl(settings.threads(), budget, database.activity());
    return lock.call(
        limits,
        () -> {
          running = cancellation;
          checkOpen();
          return work.apply(limits);
        });
  }

  /** For a call that is no statement, which only an interrupt or closing the connection stops. */
  private <T> T call(Function<StatementControl, T> work) {
    return call(new Cancellation(Duration.ZERO), work);
  }

  private CommandContext context(Transaction transaction, StatementControl control) {
    return new CommandContext(
        transaction,
        database.planner(),
        sessionContext(),
        control,
        fileAccess(),
        dictionary,
        new ArrayList<>());
  }

  private SessionContext sessionContext() {
    return SessionContext.of(schema, options);
  }

  private FileCatalog filesToDescribe() {
    return new FileFinder(fileAccess(), new StatementControl(1, budget), warning -> {});
  }

  private FileAccess fileAccess() {
    return new FileAccess(settings.fileAccess(), database.store());
  }

  /** The heading that a statement which returns rows would return, over no rows. */
  public ResultCursor describeResult(Invocation invocation) {
    if (invocation.statement() instanceof Statement.Select select) {
      QueryPlan plan = describe(select, invocation.bindsIfComplete()).plan();
      return ResultCursor.over(
          QueryCursor.columnsOf(plan), plan.origins(), Collections.emptyIterator());
    }
    return ResultCursor.over(
        invocation.statement() instanceof Statement.CheckDatabase
            ? DatabaseCommands.CHECK_OUTPUT
            : Dictionary.PLAN_OUTPUT,
        Batch.EMPTY);
  }

  /** The types that the context suggests for a statement's parameters; NULL where it has none. */
  public List<DataType> parameterTypes(ParsedStatement parsed) {
    // A procedure reads each of its arguments as a text.
    DataType otherwise =
        parsed.statement() instanceof Statement.Calls ? DataType.TEXT : DataType.NULL;
    return rowSourceOf(parsed.statement())
        .map(source -> describe(source, null).parameterTypes())
        .orElseGet(() -> Collections.nCopies(parsed.parameters().size(), otherwise));
  }

  /** Throws unless the statement's query, if it has one, can be planned for these binds. */
  public void checkTypes(Invocation invocation) {
    rowSourceOf(invocation.statement())
        .ifPresent(source -> describe(source, invocation.bindsIfComplete()));
  }

  private static Optional<Statement.RowSource> rowSourceOf(Statement statement) {
    if (statement instanceof Statement.Explain explain) {
      return Optional.of(explain.subject());
    } else if (statement instanceof Definition.CreateTable create) {
      return Optional.ofNullable(create.source());
    }
    return statement instanceof Statement.RowSource source ? Optional.of(source) : Optional.empty();
  }

  private PlannedQuery describe(Statement.RowSource source, @Nullable List<Literal> binds) {
    List<DataType> types = binds == null ? null : binds.stream().map(Literal::type).toList();
    return call(
        limits ->
            limits.call(
                () ->
                    database
                        .planner()
                        .plan(source, snapshot(), sessionContext(), types, filesToDescribe())));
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
    call(
        limits -> {
          transactions.setAutoCommit(enabled, limits);
          return NO_ROWS;
        });
  }

  public boolean isInTransaction() {
    return lock.call(transactions::isInTransaction);
  }

  public void commit() {
    call(
        limits -> {
          transactions.commit(limits);
          return NO_ROWS;
        });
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
