package dev.coppice.cli.shell;

import dev.coppice.cli.output.OutputOptions;
import dev.coppice.cli.output.TextRows;
import dev.coppice.engine.jdbc.WatchedStatement;
import java.io.IOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time under a progress bar. Another thread may cancel it. */
final class StatementRunner {
  private interface Reading {
    void read(Statement executed, boolean hasRows, Writer out) throws IOException, SQLException;
  }

  private static final long CANCEL_PERIOD_MILLIS = 20;

  private final Connection connection;
  private final Terminal terminal;
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;

  StatementRunner(Connection connection, Terminal terminal) {
    this.connection = connection;
    this.terminal = terminal;
  }

  void print(String sql, OutputOptions layout) throws IOException, SQLException {
    run(
        sql,
        (statement, hasRows, out) -> {
          if (hasRows) {
            layout.print(TextRows.of(statement.getResultSet()), out, terminal.outIsScreen());
          } else {
            layout.printUpdateCount(statement.getLargeUpdateCount(), out);
          }
        });
  }

  /** The rows of a query's first column, as the lines of one text. */
  String text(String sql) throws IOException, SQLException {
    StringBuilder text = new StringBuilder();
    run(
        sql,
        (statement, hasRows, out) -> {
          ResultSet rows = statement.getResultSet();
          while (rows.next()) {
            text.append(rows.getString(1)).append('\n');
          }
        });
    return text.toString();
  }

  private void run(String sql, Reading reading) throws IOException, SQLException {
    try (Statement statement = connection.createStatement()) {
      running = statement;
      try (ProgressBar bar = new ProgressBar(statement.unwrap(WatchedStatement.class), terminal)) {
        reading.read(statement, statement.execute(sql), bar.output());
      } finally {
        running = null;
        terminal.out().flush();
      }
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        terminal.warn(String.valueOf(each.getMessage()));
      }
    }
  }

  /** It goes on until the statement ends, as one that is still being parsed takes no notice. */
  void cancel() {
    cancelled = true;
    Statement statement = running;
    try {
      while (statement != null && statement.equals(running)) {
        statement.cancel();
        Thread.sleep(CANCEL_PERIOD_MILLIS);
      }
    } catch (SQLException closedMeanwhile) {
      // There is nothing left to stop.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Whether there has been a cancellation since {@link #resume}. */
  boolean isCancelled() {
    return cancelled;
  }

  void resume() {
    cancelled = false;
  }
}
