package dev.coppice.bench.fairness;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A statement on a thread of its own, which fetches all its rows. */
final class RunningStatement {
  private static final String CANCELLED = "57014";

  /**
   * How it ended.
   *
   * @param digest of its rows, in any order; 0 if it was cancelled
   */
  record End(long nanoTime, long digest) {}

  private final Statement statement;
  private final FutureTask<End> end;

  RunningStatement(Connection connection, String sql) throws SQLException {
    statement = connection.createStatement();
    end = new FutureTask<>(() -> run(sql));
    new Thread(end, "bench-client").start();
  }

  private End run(String sql) throws SQLException {
    try {
      long digest = digestOf(statement, sql);
      return new End(System.nanoTime(), digest);
    } catch (SQLException e) {
      if (!CANCELLED.equals(e.getSQLState())) {
        throw e;
      }
      return new End(System.nanoTime(), 0);
    }
  }

  /** Runs a statement on the calling thread. */
  static long digestOf(Statement statement, String sql) throws SQLException {
    long digest = 0;
    if (statement.execute(sql)) {
      try (ResultSet rows = statement.getResultSet()) {
        int columns = rows.getMetaData().getColumnCount();
        while (rows.next()) {
          long row = 0;
          for (int column = 1; column <= columns; column++) {
            row = 31 * row + Objects.hashCode(rows.getString(column));
          }
          digest += row * row;
        }
      }
    }
    return digest;
  }

  boolean hasEnded() {
    return end.isDone();
  }

  void cancel() throws SQLException {
    statement.cancel();
  }

  End await() throws SQLException, InterruptedException {
    try (statement) {
      return end.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e);
    }
  }
}
