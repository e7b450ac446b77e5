package dev.coppice.tests.embedding;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.engine.jdbc.LocatedConnection;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Leftovers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of results, statements and connections that nobody closes. */
@Timeout(120)
class AbandonmentTest {
  private static final String CREATE =
      "CREATE TABLE t AS SELECT n, MD5(n) AS s FROM generate_series(1, 10000) AS g(n)";
  private static final String ALL = "SELECT * FROM t";

  @TempDir Path database;

  @Test
  void droppedResultsAreLetGoAndHeldOnesAreRefused() throws SQLException {
    try (Connection careless = open();
        Connection careful = open()) {
      execute(careless, CREATE);
      for (int count = 0; count < 100; count++) {
        assertThat(careless.createStatement().executeQuery(ALL).next()).isTrue();
      }
      List<ResultSet> held = new ArrayList<>();
      assertThatThrownBy(
              () -> {
                while (held.size() < 1000) {
                  held.add(careless.createStatement().executeQuery(ALL));
                }
              })
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("53200"))
          .hasMessageContaining("open results");
      assertThat(Jdbc.statistic(careful, "memory in use")).isBetween(24L << 20, 32L << 20);
      assertThat(Jdbc.rows(held.get(0))).hasSize(10000);
      for (ResultSet each : held) {
        each.close();
      }
      assertThat(Jdbc.statistic(careless, "memory in use")).isZero();
    }
  }

  @Test
  void whatAFileIsReadAheadCounts(@TempDir Path files) throws SQLException {
    String file = "'" + files.resolve("t.csv") + "'";
    try (Connection connection = open()) {
      execute(connection, CREATE, "COPY t TO " + file);
      try (ResultSet rows = connection.createStatement().executeQuery("SELECT n FROM " + file)) {
        assertThat(rows.next()).isTrue();
        assertThat(Jdbc.statistic(connection, "memory in use")).isGreaterThan(1 << 20);
      }
      assertThat(Jdbc.statistic(connection, "memory in use")).isZero();
    }
  }

  @Test
  void aDroppedStatementFreesItsResultAndItsBatch() throws Exception {
    try (Connection connection = open()) {
      execute(connection, CREATE);
      leaveAResultAndABatch(connection);
      execute(connection, "DROP TABLE t");
      collectUntil(
          () ->
              Jdbc.statistic(connection, "memory in use") == 0
                  && Leftovers.dataFiles(database).isEmpty());
    }
  }

  @Test
  void aDroppedConnectionIsRolledBackAndClosesItsDatabase() throws Exception {
    leaveATransaction(open());
    Path temporary = leaveATransaction(DriverManager.getConnection("jdbc:coppice:"));
    collectUntil(() -> !Files.exists(temporary) && Leftovers.descriptors(database).isEmpty());
    assertThat(Leftovers.mappings(database)).isEmpty();
    try (Connection connection = open()) {
      assertThat(number(connection, "SELECT COUNT(*) FROM t")).isEqualTo(10000);
    }
  }

  private static Path leaveATransaction(Connection connection) throws SQLException {
    execute(connection, CREATE, "BEGIN", "INSERT INTO t " + ALL);
    leaveAResultAndABatch(connection);
    return connection.unwrap(LocatedConnection.class).directory();
  }

  private static void leaveAResultAndABatch(Connection connection) throws SQLException {
    connection.createStatement().executeQuery(ALL + " ORDER BY s").next();
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, 'x')");
    for (int n = 0; n < 5000; n++) {
      insert.setInt(1, n);
      insert.addBatch();
    }
  }

  private static void collectUntil(Callable<Boolean> isClean) throws Exception {
    while (!isClean.call()) {
      System.gc();
      Thread.sleep(100);
    }
  }

  private Connection open() throws SQLException {
    return DriverManager.getConnection("jdbc:coppice:" + database + ";memory_limit=32MB");
  }
}
