package dev.coppice.engine.jdbc;

import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.jdbc.base.BasicConnection;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.metadata.CoppiceDatabaseMetaData;
import dev.coppice.engine.jdbc.value.Binds;
import dev.coppice.engine.jdbc.value.Coercions;
import dev.coppice.engine.session.Savepoints;
import dev.coppice.engine.session.Session;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.storage.core.error.ErrorCode;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.sql.CallableStatement;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection: one session, which is closed at the latest when the connection is garbage. */
public final class CoppiceConnection extends BasicConnection implements LocatedConnection {
  private final String url;
  private final Session session;
  private final Binds binds;
  private final List<String> databaseWarnings = new CopyOnWriteArrayList<>();
  private final AtomicInteger lastSavepointId = new AtomicInteger();

  CoppiceConnection(String url, Session session) {
    this.url = url;
    this.session = session;
    binds = new Binds(session::zone);
    session.handles().add(this, session::close);
  }

  /** Keeps the connection from being taken for abandoned while its session works. */
  @Override
  public <T> T call(Supplier<T> work) throws SQLException {
    try {
      return SqlExceptions.call(work);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private void run(Runnable work) throws SQLException {
    try {
      SqlExceptions.run(work);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    SQLWarning optionWarnings = super.getWarnings();
    databaseWarnings.addAll(session.takeWarnings());
    SQLWarning first = SqlExceptions.warnings(List.copyOf(databaseWarnings), "01000");
    if (first == null) {
      return optionWarnings;
    }
    first.setNextWarning(optionWarnings);
    return first;
  }

  @Override
  public void clearWarnings() throws SQLException {
    super.clearWarnings();
    databaseWarnings.clear();
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public ResultSet resultSetOf(ResultCursor rows) throws SQLException {
    checkOpen();
    return new CoppiceResultSet(this, null, rows);
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public Path directory() {
    return session.directory();
  }

  Binds binds() {
    return binds;
  }

  <T> T coerce(Class<T> target, Object value) {
    return Coercions.to(target, value, binds.zone());
  }

  ParsedStatement parse(@Nullable String sql) throws SQLException {
    checkOpen();
    String text = SqlExceptions.requireGiven(sql, "the SQL text");
    return call(() -> session.parse(text));
  }

  @Override
  public Statement createStatement() throws SQLException {
    checkOpen();
    return new CoppiceStatement(this);
  }

  @Override
  public PreparedStatement prepare(String sql, GeneratedKeys.@Nullable Choice keyChoice)
      throws SQLException {
    return new CoppicePreparedStatement(this, parse(sql), keyChoice);
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return new CoppiceCallableStatement(this, parse(sql));
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    checkOpen();
    return new CoppiceDatabaseMetaData(this);
  }

  @Override
  public String getSchema() throws SQLException {
    checkOpen();
    return session.schema();
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    checkOpen();
    if (schema == null) {
      throw SqlExceptions.misuse("the schema is null; the default one is MAIN");
    }
    run(() -> session.setSchema(schema));
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    checkOpen();
    return session.isAutoCommit();
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    run(() -> session.setAutoCommit(autoCommit));
  }

  @Override
  public void commit() throws SQLException {
    checkInTransaction("commit");
    run(session::commit);
  }

  @Override
  public void rollback() throws SQLException {
    checkInTransaction("rollback");
    run(session::rollback);
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    Savepoints.Point point = CoppiceSavepoint.pointOf(savepoint);
    run(() -> session.rollBackTo(point));
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return new CoppiceSavepoint(
        call(() -> session.setSavepoint(null)), null, lastSavepointId.incrementAndGet());
  }

  @Override
  public Savepoint setSavepoint(@Nullable String name) throws SQLException {
    if (name == null || name.isEmpty()) {
      throw SqlExceptions.misuse(
          "the savepoint's name is empty; call setSavepoint() for one without");
    }
    return new CoppiceSavepoint(call(() -> session.setSavepoint(name)), name, 0);
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    Savepoints.Point point = CoppiceSavepoint.pointOf(savepoint);
    run(() -> session.release(point));
  }

  private void checkInTransaction(String call) throws SQLException {
    checkOpen();
    if (!session.isInTransaction()) {
      throw SqlExceptions.of(
          ErrorCode.TRANSACTION_STATE,
          call + "() needs a transaction, but autocommit is on; call setAutoCommit(false) first");
    }
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    checkOpen();
    return session.isReadOnly();
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    run(() -> session.setReadOnly(readOnly));
  }

  @Override
  public boolean isClosed() {
    return session.isClosed();
  }

  @Override
  public void close() throws SQLException {
    run(session::close);
  }

  @Override
  public void abort(@Nullable Executor executor) throws SQLException {
    if (executor == null) {
      throw SqlExceptions.misuse("abort needs an executor, but it is null");
    }
    session.abandon();
    executor.execute(session::close);
  }
}
