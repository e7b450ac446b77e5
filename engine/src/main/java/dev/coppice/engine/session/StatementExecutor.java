package dev.coppice.engine.session;

import dev.coppice.engine.command.BatchPage;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.CommandResult;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.ActivityCounter;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Runs a session's statements: lists them in V$STATEMENTS, gives them a transaction, and tracks
 * their open results. The session keeps its callers to one at a time.
 */
final class StatementExecutor {
  private final Session session;
  private final MemoryBudget budget;
  private final Dictionary dictionary;
  private final Set<ResultCursor> openCursors = ConcurrentHashMap.newKeySet();

  StatementExecutor(Session session, SharedDatabase database, MemoryBudget budget) {
    this.session = session;
    this.budget = budget;
    this.dictionary = new Dictionary(database.planner(), database.activity(), budget);
  }

  CommandResult execute(Invocation invocation, GeneratedKeys keys, StatementControl control) {
    invocation.requireBinds();
    Statement statement = invocation.statement();
    if (!(statement instanceof Statement.Select)) {
      // A query may want to read what the statement before it did.
      dictionary.startStatement();
    }
    StatementDispatcher dispatcher =
        new StatementDispatcher(
            session, control, keys, command -> inTransaction(invocation, keys, control, command));
    if (statement.kind().isControl()) {
      return statement.accept(dispatcher);
    }
    if (statement.kind().returnsRows()) {
      admitResult();
    }
    Runnable unlist = list(invocation, control);
    CommandResult result;
    try {
      result = statement.accept(dispatcher);
    } catch (RuntimeException | Error e) {
      unlist.run();
      throw e;
    }
    if (result instanceof ResultCursor rows) {
      return new TrackedCursor(rows, control, openCursors, unlist);
    }
    unlist.run();
    return result;
  }

  /** The whole batch counts as one statement. */
  QueuedBatch.Result executeBatch(QueuedBatch batch, GeneratedKeys keys, StatementControl control) {
    List<BatchPage> pages = batch.pages();
    if (pages.isEmpty()) {
      return new QueuedBatch.Result(List.of(), List.of());
    }
    BatchCommand command = new BatchCommand(session, pages, keys);
    session.state().checkWritable();
    dictionary.startStatement();
    Invocation first = new Invocation(pages.get(0).parsed(), List.of());
    Runnable unlist = list(first, control);
    try {
      return inTransaction(first, keys, control, command::run);
    } finally {
      unlist.run();
    }
  }

  private void admitResult() {
    BooleanSupplier hasRoom = () -> budget.admitsResult(openCursors.size());
    if (!hasRoom.getAsBoolean() && !OpenHandles.reclaim(hasRoom)) {
      throw budget.tooManyResults(openCursors.size());
    }
  }

  /** Returns what takes the statement off the list again. */
  private Runnable list(Invocation invocation, StatementControl control) {
    ActivityCounter ifParallel =
        switch (invocation.statement().kind()) {
          case QUERY, EXPORT -> ActivityCounter.QUERIES_PARALLELIZED;
          case DML -> ActivityCounter.DML_PARALLELIZED;
          case DDL, UTILITY, TRANSACTION_CONTROL, SESSION_CONTROL ->
              ActivityCounter.DDL_PARALLELIZED;
        };
    DatabaseActivity activity = session.database().activity();
    return activity.list(session.id(), invocation.parsed().text(), ifParallel, control);
  }

  /** The command is scheduled, but not its commit, which may wait for another process. */
  private <T> T inTransaction(
      Invocation invocation,
      GeneratedKeys keys,
      StatementControl control,
      Function<CommandContext, T> command) {
    Function<Transaction, T> work =
        transaction -> {
          transaction.files().startStatement();
          keys.clear();
          CommandContext context =
              new CommandContext(
                  transaction,
                  session.database().planner(),
                  session.state().context(),
                  control,
                  session.fileAccess(),
                  dictionary,
                  invocation.bindsIfComplete(),
                  new ArrayList<>());
          return control.call(() -> command.apply(context));
        };
    if (!invocation.statement().kind().writes()) {
      return session.transactions().read(work);
    }
    session.state().checkWritable();
    return session.transactions().write(work, control);
  }
}
