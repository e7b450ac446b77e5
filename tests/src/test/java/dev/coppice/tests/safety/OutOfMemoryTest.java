package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Memory runs out at one allocation of a commit after another. A call that returns has committed,
 * one that throws has not, and the next statement works. {@code -Dallocations=all} leaves none out.
 */
class OutOfMemoryTest {
  private static final boolean ALL = "all".equals(System.getProperty("allocations"));
  private static final String UPDATE = "UPDATE t SET n = n + 1";

  /** Each adds one to the sum of T. */
  enum Write {
    /** It writes one file and retires another. */
    STATEMENT(3),
    BATCH(11),
    WITH_CHECKPOINT(37),
    WITH_MERGE(67),
    WITH_REFRESH(29);

    private final int stride;

    Write(int stride) {
      this.stride = stride;
    }
  }

  private static Driver driver;

  @BeforeAll
  static void loadDriver() throws ReflectiveOperationException {
    driver =
        Class.forName("dev.coppice.engine.jdbc.CoppiceDriver", true, new ShortHeap())
            .asSubclass(Driver.class)
            .getConstructor()
            .newInstance();
  }

  @ParameterizedTest
  @EnumSource
  @Timeout(600)
  void aCallThrowsOnlyIfItHasNotCommitted(Write write) throws SQLException {
    int succeeded = 0;
    int failed = 0;
    for (boolean lasting : new boolean[] {false, true}) {
      try (Connection connection = driver.connect("jdbc:coppice:", new Properties())) {
        execute(connection, "CREATE TABLE t AS SELECT 1 AS n");
        if (write == Write.WITH_REFRESH) {
          execute(
              connection,
              "CREATE MATERIALIZED VIEW m REFRESH ON COMMIT AS SELECT MAX(n) AS n FROM t");
        }
        boolean struck = true;
        for (int step = 0; struck; step += ALL ? 1 : write.stride) {
          prepare(write, connection);
          long before = number(connection, "SELECT SUM(n) FROM t");
          Throwable failure = null;
          try (Statement statement = connection.createStatement()) {
            ShortHeap.failAt(step, lasting);
            try {
              run(write, statement);
            } catch (SQLException | OutOfMemoryError e) {
              failure = e;
            }
            struck = ShortHeap.relent();
          }
          long added = number(connection, "SELECT SUM(n) FROM t") - before;
          if (added != (failure == null ? 1 : 0)) {
            throw new AssertionError("allocation %s added %s".formatted(step, added), failure);
          }
          succeeded += failure == null && struck ? 1 : 0;
          failed += failure == null ? 0 : 1;
        }
        execute(connection, "CHECK DATABASE");
      }
    }
    assertThat(succeeded).isPositive();
    assertThat(failed).isPositive();
  }

  /** Shows that nothing is wedged, and does the housekeeping that the last failure put off. */
  private static void prepare(Write write, Connection connection) throws SQLException {
    execute(connection, UPDATE);
    if (write == Write.WITH_MERGE) {
      execute(connection, "TRUNCATE TABLE t");
      for (int segments = 0; segments < 7; segments++) {
        execute(connection, "INSERT INTO t VALUES (1)");
      }
    }
  }

  private static void run(Write write, Statement statement) throws SQLException {
    switch (write) {
      case STATEMENT, WITH_REFRESH -> statement.executeUpdate(UPDATE);
      case WITH_MERGE -> statement.executeUpdate("INSERT INTO t VALUES (1)");
      case BATCH -> {
        statement.addBatch(UPDATE);
        statement.executeBatch();
      }
      case WITH_CHECKPOINT -> {
        statement.execute("BEGIN");
        statement.execute(UPDATE);
        statement.execute("COMMENT ON TABLE t IS '" + "x".repeat(270_000) + "'");
        statement.execute("COMMENT ON TABLE t IS ''");
        statement.execute("COMMIT");
      }
    }
  }
}
