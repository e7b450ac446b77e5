package dev.coppice.engine.jdbc;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.command.CommandResult;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.jdbc.base.BasicStatement;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.session.Invocation;
import dev.coppice.engine.session.OpenHandles;
import dev.coppice.engine.session.QueuedBatch;
import dev.coppice.engine.session.Session;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.lang.ref.Reference;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs SQL texts, and holds the result of the last. Only {@link #cancel} is for other threads. */
public class CoppiceStatement extends BasicStatement implements WatchedStatement {
  private static final List<Column> NO_KEYS =
      List.of(new Column("GENERATED_KEY", DataType.BIGINT, true));

  private final CoppiceConnection connection;
  private @Nullable QueuedBatch batch;
  private OpenHandles.@Nullable Handle batchHandle;
  private volatile @Nullable StatementControl running;
  private @Nullable CoppiceResultSet results;
  private List<String> warnings = List.of();
  private final List<String> databaseWarnings = new ArrayList<>();
  private GeneratedKeys keys = GeneratedKeys.NONE;
  private OpenHandles.@Nullable Handle keysHandle;
  private @Nullable ResultSet keyRows;
  private long updateCount = -1;
  private long maxRows;
  private int timeoutSeconds;
  private boolean closesOnCompletion;
  private volatile boolean closed;

  CoppiceStatement(CoppiceConnection connection) {
    this.connection = connection;
  }

  final Session session() {
    return connection.session();
  }

  /** What the calls that take a SQL text are to run. */
  Invocation invocationOf(String sql) throws SQLException {
    checkOpen();
    return new Invocation(connection.parse(sql), List.of());
  }

  /** The last run's results end even if this text does not parse. */
  private Invocation startWith(String sql) throws SQLException {
    reset();
    return invocationOf(sql);
  }

  final void reset() throws SQLException {
    clearWarnings();
    discardResult();
    discardKeys();
  }

  /** The columns that a run without its own SQL text is to keep as generated keys, if any. */
  GeneratedKeys.@Nullable Choice keyChoice() {
    return null;
  }

  @Override
  public final boolean executeText(String sql, GeneratedKeys.@Nullable Choice keyChoice)
      throws SQLException {
    return run(startWith(sql), keyChoice);
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(startWith(sql));
  }

  @Override
  public final long updateText(String sql, GeneratedKeys.@Nullable Choice keyChoice)
      throws SQLException {
    return update(startWith(sql), keyChoice);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    enqueue(invocationOf(sql));
  }

  final ResultSet query(Invocation invocation) throws SQLException {
    if (!invocation.returnsRows()) {
      throw SqlExceptions.misuse(
          "the statement returns no rows; run it with executeUpdate or execute");
    }
    run(invocation, null);
    return requireNonNull(results);
  }

  final long update(Invocation invocation, GeneratedKeys.@Nullable Choice keyChoice)
      throws SQLException {
    if (invocation.returnsRows()) {
      throw SqlExceptions.misuse("the statement returns rows; run it with executeQuery or execute");
    }
    run(invocation, keyChoice);
    return updateCount;
  }

  final boolean run(Invocation invocation, GeneratedKeys.@Nullable Choice keyChoice)
      throws SQLException {
    int maxFieldSize = getMaxFieldSize();
    int fetchSize = getFetchSize();
    CommandResult result =
        perform(keyChoice, control -> session().execute(invocation, keys, control));
    if (result instanceof ResultCursor cursor) {
      results = new CoppiceResultSet(connection, this, cursor);
      results.limitTo(maxRows, maxFieldSize);
      results.fetchSize = fetchSize;
      warnings = cursor.warnings();
      return true;
    }
    CommandResult.UpdateCount count = (CommandResult.UpdateCount) result;
    updateCount = count.rows();
    warnings = count.warnings();
    return false;
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    // They are taken only when someone asks, so that none goes unheard.
    databaseWarnings.addAll(session().takeWarnings());
    return SqlExceptions.warnings(
        Stream.concat(warnings.stream(), databaseWarnings.stream()).toList(), "01000");
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    warnings = List.of();
    databaseWarnings.clear();
  }

  final void enqueue(Invocation invocation) throws SQLException {
    try {
      SqlExceptions.run(() -> batch().add(invocation));
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private QueuedBatch batch() {
    if (batch == null) {
      batch = session().newBatch();
      batchHandle = session().handles().add(this, batch::close);
    }
    return batch;
  }

  /** It may follow a commit, and so must not fail. */
  private void discardBatch() {
    OpenHandles.Handle ending = batchHandle;
    batch = null;
    batchHandle = null;
    try {
      if (ending != null) {
        ending.close();
      }
    } catch (RuntimeException | Error e) {
      System.getLogger(CoppiceStatement.class.getName())
          .log(System.Logger.Level.DEBUG, "batch not freed", e);
    }
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    discardBatch();
  }

  @Override
  public int[] executeBatch() throws SQLException {
    int[] counts = new int[batchSize()];
    List<Long> done = runBatch();
    for (int entry = 0; entry < counts.length; entry++) {
      counts[entry] = saturated(done.get(entry));
    }
    return counts;
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    long[] counts = new long[batchSize()];
    List<Long> done = runBatch();
    for (int entry = 0; entry < counts.length; entry++) {
      counts[entry] = done.get(entry);
    }
    return counts;
  }

  /** The array of counts is made first: a full heap must not fail a batch that has committed. */
  private int batchSize() throws SQLException {
    checkOpen();
    return batch == null ? 0 : batch.size();
  }

  private List<Long> runBatch() throws SQLException {
    try {
      QueuedBatch.Result result =
          perform(keyChoice(), control -> session().executeBatch(batch(), keys, control));
      warnings = result.warnings();
      return result.counts();
    } catch (SQLException e) {
      // No entry has a count, as a batch that fails is undone whole.
      BatchUpdateException failure =
          new BatchUpdateException(
              e.getMessage(), e.getSQLState(), e.getErrorCode(), new long[0], e);
      failure.setNextException(e);
      throw failure;
    } finally {
      discardBatch();
    }
  }

  private <T> T perform(
      GeneratedKeys.@Nullable Choice keyChoice, Function<StatementControl, T> work)
      throws SQLException {
    reset();
    if (keyChoice != null) {
      keys = session().newKeys(keyChoice);
      keysHandle = session().handles().add(this, keys::close);
    }
    StatementControl control = session().newControl(Duration.ofSeconds(timeoutSeconds));
    running = control;
    try {
      return SqlExceptions.call(() -> work.apply(control));
    } catch (SQLException e) {
      discardKeys();
      throw e;
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    checkOpen();
    closeKeyRows();
    ResultCursor rows = keys.cursor().orElseGet(() -> ResultCursor.over(NO_KEYS, Batch.EMPTY));
    keyRows = new CoppiceResultSet(connection, this, rows);
    return keyRows;
  }

  private void closeKeyRows() throws SQLException {
    if (keyRows != null) {
      keyRows.close();
      keyRows = null;
    }
  }

  private void discardKeys() throws SQLException {
    closeKeyRows();
    OpenHandles.Handle ending = keysHandle;
    keysHandle = null;
    keys = GeneratedKeys.NONE;
    if (ending != null) {
      SqlExceptions.run(ending::close);
    }
  }

  private void discardResult() throws SQLException {
    CoppiceResultSet previous = results;
    results = null;
    updateCount = -1;
    if (previous != null) {
      previous.close();
    }
  }

  final void resultsClosed(CoppiceResultSet closedResults) throws SQLException {
    if (closesOnCompletion && closedResults.equals(results)) {
      close();
    }
  }

  @Override
  public void cancel() throws SQLException {
    checkOpen();
    stopRunning();
  }

  @Override
  public OptionalDouble fractionDone() {
    StatementControl control = running;
    long expected = control == null ? 0 : control.progress().expected();
    return control == null || expected == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.min(1, (double) control.progress().done() / expected));
  }

  private void stopRunning() {
    StatementControl control = running;
    if (control != null) {
      control.cancel();
    }
  }

  @Override
  public @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return results;
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return updateCount;
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    checkOpen();
    if (current == KEEP_CURRENT_RESULT) {
      throw SqlExceptions.unsupported("several results of one statement");
    } else if (current != CLOSE_CURRENT_RESULT && current != CLOSE_ALL_RESULTS) {
      throw SqlExceptions.misuse(current + " does not say what to do with the current result");
    }
    discardResult();
    return false;
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    checkOpen();
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long max) throws SQLException {
    checkOpen();
    SqlExceptions.requireNotNegative(max, "the row limit");
    maxRows = max;
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    checkOpen();
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    checkOpen();
    SqlExceptions.requireNotNegative(seconds, "the time-out");
    timeoutSeconds = seconds;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    checkOpen();
    closesOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    checkOpen();
    return closesOnCompletion;
  }

  @Override
  public final CoppiceConnection connection() {
    return connection;
  }

  @Override
  public boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  public void close() throws SQLException {
    closed = true;
    stopRunning();
    discardBatch();
    discardResult();
    discardKeys();
  }
}
