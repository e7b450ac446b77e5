package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;

import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;

/** A process that writes to the {@link RollingWindow} in SQL, and prints each commit. */
final class JdbcWriter {
  private JdbcWriter() {}

  public static void main(String[] arguments) throws SQLException {
    Child.exitWithParent();
    try (Connection connection = Jdbc.open(Path.of(arguments[0]))) {
      for (long note = 1; ; note++) {
        execute(connection, "INSERT INTO notes VALUES (%s, %s)".formatted(arguments[1], note));
        System.out.println("note " + note);
        try {
          System.out.println("roll " + roll(connection));
        } catch (SQLTransactionRollbackException lost) {
          // Another writer has rolled this month in.
        }
      }
    }
  }

  private static long roll(Connection connection) throws SQLException {
    execute(connection, "BEGIN");
    long month = Long.parseLong(query(connection, "SELECT MAX(month) + 1 FROM rolls").get(0));
    for (String table : RollingWindow.FACTS) {
      execute(
          connection,
          "INSERT INTO stage SELECT %s, n FROM generate_series(1, %s) AS g(n)"
              .formatted(month, RollingWindow.rowsPerMonth(table)),
          "ALTER TABLE %s ADD PARTITION m%s VALUES LESS THAN (%s)"
              .formatted(table, month, month + 1),
          "ALTER TABLE %s EXCHANGE PARTITION m%s WITH TABLE stage".formatted(table, month),
          "ALTER TABLE %s DROP PARTITION m%s".formatted(table, month - RollingWindow.MONTHS));
    }
    execute(connection, "INSERT INTO rolls VALUES (" + month + ")", "COMMIT");
    return month;
  }
}
