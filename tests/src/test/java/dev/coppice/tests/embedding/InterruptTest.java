package dev.coppice.tests.embedding;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Leftovers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An interrupt cancels the thread's statement, and leaves the flag and the connection. */
@Timeout(120)
class InterruptTest {
  private static final String ENDLESS = "generate_series(1, 1000000000000000) AS g(n)";
  private static final String CANCELLED = "57014, flag set";

  @TempDir Path directory;
  private Path database;
  private Connection connection;
  private Connection watcher;

  private interface Work {
    void run() throws SQLException;
  }

  @BeforeEach
  void open() throws SQLException {
    database = directory.resolve("db");
    connection = Jdbc.open(database);
    watcher = Jdbc.open(database);
    execute(connection, "CREATE TABLE t AS SELECT CAST(1 AS BIGINT) AS n");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    watcher.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT MAX(MOD(n, 7)) FROM @",
        "SELECT /*+ NO_PARALLEL */ MAX(MOD(n, 7)) FROM @",
        "SELECT n FROM @ WHERE MOD(n, 7) = 9",
        "INSERT INTO t SELECT n FROM @",
        "COPY (SELECT n FROM @) TO '#'"
      })
  void aRunningStatementIsUndone(String template) throws Exception {
    String sql = template.replace("@", ENDLESS).replace("#", directory.resolve("x.csv").toString());
    execute(connection, "BEGIN", "INSERT INTO t VALUES (2)");
    List<String> files = Leftovers.dataFiles(database);
    FutureTask<String> outcome = outcomeOf(() -> execute(connection, sql));
    Thread thread = start(outcome);
    awaitAStatement();
    thread.interrupt();
    assertThat(outcome.get()).isEqualTo(CANCELLED);
    assertThat(Leftovers.dataFiles(database)).isEqualTo(files);
    assertThat(directory.toFile().list()).containsExactly("db");
    execute(connection, "COMMIT");
    assertThat(number(watcher, "SELECT SUM(n) FROM t")).isEqualTo(3);
  }

  @Test
  void aFetchIsCancelled() throws Exception {
    try (Statement statement = connection.createStatement()) {
      ResultSet rows = statement.executeQuery("SELECT n FROM " + ENDLESS);
      assertThat(
              afterAnInterrupt(
                  () -> {
                    while (rows.next()) {
                      rows.getLong(1);
                    }
                  }))
          .isEqualTo(CANCELLED);
    }
    assertThat(Jdbc.statistic(watcher, "memory in use")).isLessThan(1 << 20);
  }

  @Test
  void aWaitForASharedConnectionIsCancelled() throws Exception {
    try (Statement first = connection.createStatement()) {
      FutureTask<String> running =
          outcomeOf(() -> first.execute("SELECT MAX(MOD(n, 7)) FROM " + ENDLESS));
      start(running);
      awaitAStatement();
      assertThat(afterAnInterrupt(() -> execute(connection, "DELETE FROM t"))).isEqualTo(CANCELLED);
      assertThat(running).isNotDone();
      first.cancel();
      assertThat(running.get()).isEqualTo("57014, flag clear");
    }
  }

  @Test
  void nothingStartsOnAnInterruptedThreadButTheEndOfATransaction() throws Exception {
    String file = "'" + directory.resolve("t.parquet") + "'";
    execute(connection, "COPY t TO " + file, "BEGIN", "INSERT INTO t VALUES (2)");
    for (String sql : List.of("DELETE FROM t", "COPY t FROM " + file, "SELECT * FROM " + file)) {
      assertThat(afterAnInterrupt(() -> execute(connection, sql))).as(sql).isEqualTo(CANCELLED);
    }
    assertThat(
            afterAnInterrupt(
                () -> connection.prepareStatement("SELECT n + 1 FROM t").getMetaData()))
        .isEqualTo(CANCELLED);
    assertThat(afterAnInterrupt(() -> execute(connection, "COMMIT", "BEGIN", "ROLLBACK")))
        .isEqualTo("done, flag set");
    assertThat(afterAnInterrupt(connection::close)).isEqualTo("done, flag set");
    assertThat(number(watcher, "SELECT SUM(n) FROM t")).isEqualTo(3);
  }

  private void awaitAStatement() throws SQLException, InterruptedException {
    while (number(
            watcher,
            "SELECT COUNT(*) FROM v$statements WHERE elapsed_ms > 100 AND sql_text LIKE '%g(' || 'n)%'")
        == 0) {
      Thread.sleep(10);
    }
  }

  private static String afterAnInterrupt(Work work) throws Exception {
    FutureTask<String> outcome =
        outcomeOf(
            () -> {
              Thread.currentThread().interrupt();
              work.run();
            });
    start(outcome);
    return outcome.get();
  }

  private static FutureTask<String> outcomeOf(Work work) {
    return new FutureTask<>(
        () -> {
          String state = "done";
          try {
            work.run();
          } catch (SQLException e) {
            state = e.getSQLState();
          }
          return state + (Thread.interrupted() ? ", flag set" : ", flag clear");
        });
  }

  private static Thread start(Runnable task) {
    Thread thread = new Thread(task);
    thread.start();
    return thread;
  }
}
