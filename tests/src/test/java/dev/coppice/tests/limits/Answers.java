package dev.coppice.tests.limits;

import com.google.common.util.concurrent.Futures;
import dev.coppice.tests.support.Jdbc;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;

/**
 * What a statement comes to: its first row, nothing if it has none, or its SQLState and message.
 */
final class Answers {
  private Answers() {}

  /** Each {@code ?} is bound to its own number. */
  static String onStackOf(int bytes, Connection connection, String sql) {
    FutureTask<String> task = new FutureTask<>(() -> of(connection, sql));
    new Thread(null, task, "query", bytes).start();
    return Futures.getUnchecked(task);
  }

  private static String of(Connection connection, String sql) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int at = (int) sql.chars().filter(each -> each == '?').count(); at > 0; at--) {
        statement.setInt(at, at);
      }
      statement.setMaxRows(1);
      return statement.execute() ? String.join("", Jdbc.rows(statement.getResultSet())) : "";
    } catch (SQLException failure) {
      String overflow = failure.getCause() instanceof VirtualMachineError ? "overflow: " : "";
      return overflow + failure.getSQLState() + " " + failure.getMessage();
    }
  }
}
