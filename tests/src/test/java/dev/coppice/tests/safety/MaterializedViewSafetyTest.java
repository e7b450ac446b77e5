package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.partitionsRead;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.Store;
import dev.coppice.storage.file.Disk;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * A materialized view outlasts refreshes that do not finish, checkpoints and backups. {@link
 * CrashTest} fails each file operation of a refresh in turn.
 */
class MaterializedViewSafetyTest extends DatabaseDirectory {
  private static final String REPORT =
      "SELECT shop, SUM(v) AS total, MIN(1 / v) AS least_part FROM sales GROUP BY shop";
  private static final String REFRESH = "CALL DBMS_MVIEW.REFRESH('m', 'C')";

  @Test
  void aRefreshThatFailsOnARowLeavesTheViewAsItWas() throws SQLException, IOException {
    try (Store store = Store.open(database, false);
        Connection connection = Jdbc.open(database)) {
      createWithP2Stale(connection);
      execute(connection, "INSERT INTO sales VALUES (25, 1, 0)");
      List<Object> before = Contents.of(store);
      assertFails(connection, REFRESH, "22012");
      execute(connection, "BEGIN");
      assertFails(connection, REFRESH, "22012");
      execute(connection, "COMMIT");
      assertAsBefore(before, store, Disk.local());
    }
  }

  @Test
  void aCommitWhoseRefreshFailsIsRolledBack() throws SQLException, IOException {
    try (Store store = Store.open(database, false);
        Connection connection = Jdbc.open(database)) {
      createWithP2Stale(connection);
      execute(connection, "ALTER MATERIALIZED VIEW m REFRESH ON COMMIT", REFRESH);
      List<Object> before = Contents.of(store);
      assertFails(connection, "INSERT INTO sales VALUES (5, 1, 1), (25, 1, 0)", "22012");
      assertAsBefore(before, store, Disk.local());
    }
  }

  @Test
  void aChangeOfADimensionThatCannotBeProbedStalesAll() throws SQLException {
    SimulatedDisk disk = new SimulatedDisk(top);
    try (Store unused = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database)) {
      Sales.create(connection);
      execute(
          connection,
          "CREATE TABLE shops AS SELECT DISTINCT shop FROM sales WHERE shop > 0",
          "CREATE MATERIALIZED VIEW m AS SELECT COUNT(*) AS n FROM sales JOIN shops USING (shop)",
          "BEGIN",
          "INSERT INTO shops VALUES (0)");
      disk.observe(
          (operation, path) -> {
            if (operation.equals("open") && path.toString().endsWith(".arrow")) {
              throw new IOException("Input/output error");
            }
          });
      execute(connection, "COMMIT");
      disk.observe((operation, path) -> {});
      assertThat(query(connection, "SELECT n FROM m")).containsExactly("60000");
      assertThat(partitionsRead(connection, "SALES")).containsExactly("P1", "P2", "P3");
    }
  }

  @Test
  void aCancelledRefreshLeavesTheViewAsItWas() throws SQLException, IOException {
    SimulatedDisk disk = new SimulatedDisk(top);
    try (Store store = Store.open(disk, database, false);
        Connection connection = Sales.open(database, "threads=1");
        Statement statement = connection.createStatement()) {
      createWithP2Stale(connection);
      List<Object> before = Contents.of(store);
      disk.observe(
          (operation, path) -> {
            if (operation.equals("create")) {
              cancel(statement);
            }
          });
      assertThatThrownBy(() -> statement.execute(REFRESH)).hasMessageContaining("cancelled");
      disk.observe((operation, path) -> {});
      assertAsBefore(before, store, disk);
      assertThat(factsReadByReport(connection)).containsExactly("P2");
    }
  }

  /**
   * Each complete refresh makes the same rows again. {@code -Dkills=N} sets how many are killed.
   */
  @Test
  void aKilledRefreshLeavesTheViewWhole() throws Exception {
    List<Object> before;
    try (Store store = Store.open(database, false);
        Connection connection = Jdbc.open(database)) {
      createWithP2Stale(connection);
      execute(connection, REFRESH);
      before = Contents.of(store);
    }
    Random random = new Random(Long.getLong("seed", 1));
    for (int kills = Integer.getInteger("kills", 2); kills > 0; kills--) {
      try (Child child = new Child(Repeater.class, database, REFRESH)) {
        assertThat(child.nextLine()).isEqualTo("done");
        Thread.sleep(random.nextInt(100));
        child.kill();
      }
      try (Store store = Store.open(database, false);
          Connection connection = Jdbc.open(database)) {
        assertAsBefore(before, store, Disk.local());
        assertThat(factsReadByReport(connection)).isEmpty();
        execute(connection, "CHECK DATABASE");
      }
    }
  }

  @Test
  void aCheckpointKeepsWhatIsFreshAndWhatIsStale() throws SQLException {
    try (Connection connection = Jdbc.open(database)) {
      createWithP2Stale(connection);
      while (Files.exists(database.resolve("log/0000000001.commits"))) {
        execute(connection, "COMMENT ON TABLE sales IS '" + "x".repeat(9_000) + "'");
      }
    }
    assertP2IsStaleUntilRefreshed(database);
  }

  @Test
  void soDoesABackup() throws SQLException {
    Path copy = top.resolve("copy");
    try (Connection connection = Jdbc.open(database)) {
      createWithP2Stale(connection);
      execute(connection, "BACKUP TO '" + copy + "'");
    }
    assertP2IsStaleUntilRefreshed(copy);
  }

  private static void createWithP2Stale(Connection connection) throws SQLException {
    Sales.create(connection);
    execute(
        connection,
        "CREATE MATERIALIZED VIEW m ENABLE QUERY REWRITE AS " + REPORT,
        "DELETE FROM sales WHERE k = 15");
  }

  private static void assertP2IsStaleUntilRefreshed(Path directory) throws SQLException {
    try (Connection connection = Jdbc.open(directory)) {
      assertThat(factsReadByReport(connection)).containsExactly("P2");
      execute(connection, "CHECK DATABASE", "CALL DBMS_MVIEW.REFRESH('m')");
      assertThat(partitionsRead(connection, "SALES")).containsExactly("P2");
      assertThat(factsReadByReport(connection)).isEmpty();
    }
  }

  private void assertAsBefore(List<Object> before, Store store, Disk disk) throws IOException {
    assertThat(Contents.of(store)).isEqualTo(before);
    assertThat(disk.list(database.resolve("data")))
        .containsExactlyInAnyOrderElementsOf(Contents.files(store));
  }

  private static List<String> factsReadByReport(Connection connection) throws SQLException {
    List<String> twin = query(connection, REPORT.replace("SELECT", "SELECT /*+ NO_REWRITE */"));
    assertThat(query(connection, REPORT)).containsExactlyInAnyOrderElementsOf(twin);
    return partitionsRead(connection, "SALES");
  }

  private static void cancel(Statement statement) throws IOException {
    try {
      statement.cancel();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
