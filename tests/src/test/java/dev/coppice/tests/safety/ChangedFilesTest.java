package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Damage to files that a process has mapped and verified already, and its repair. */
@DisabledOnOs(OS.WINDOWS)
class ChangedFilesTest {
  private static final String DAMAGED = "XX001";
  private static final String SUMS = "SELECT SUM(k), SUM(shop), SUM(v) FROM sales";

  @TempDir Path top;
  private Path database;
  private Connection connection;
  private List<String> sums;
  private Path segment;

  @BeforeEach
  void readSales() throws SQLException {
    database = top.resolve("database");
    connection = Jdbc.open(database);
    Sales.create(connection);
    sums = query(connection, SUMS);
    segment = Sales.pathOf(database, Sales.segment(database, 1).file());
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  /** As a failing disk would, which leaves the file's time alone. */
  private static void rot(Path file) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    Sales.flipBit(file, Files.size(file) / 2);
    Files.setLastModifiedTime(file, time);
  }

  private static void truncate(Path file) throws IOException {
    Files.write(Sales.writable(file), new byte[0]);
  }

  @Test
  void dataFilesAreReadOnly() throws IOException {
    assertThat(Files.getPosixFilePermissions(segment))
        .doesNotContain(PosixFilePermission.OWNER_WRITE, PosixFilePermission.GROUP_WRITE);
  }

  @ParameterizedTest
  @EnumSource
  void theNextStatementFindsItEvenInTheSameTransaction(DamageTest.Harm harm)
      throws SQLException, IOException {
    execute(connection, "BEGIN", SUMS);
    harm.strike(segment);
    assertFails(connection, SUMS, DAMAGED)
        .hasMessageContainingAll("partition P2", segment.getFileName().toString());
  }

  @Test
  void aFileThatWasOnlyTouchedStillAnswers() throws SQLException, IOException {
    Files.setLastModifiedTime(segment, FileTime.fromMillis(0));
    assertThat(query(connection, SUMS)).isEqualTo(sums);
  }

  @Test
  void anOpenResultFindsItsFileTruncated() throws SQLException, IOException {
    execute(
        connection,
        "TRUNCATE TABLE sales",
        "INSERT INTO sales SELECT 1, 1, n FROM generate_series(1, 400000) AS g(n)");
    try (Connection single = Sales.open(database, "threads=1");
        ResultSet rows = single.createStatement().executeQuery("SELECT v FROM sales")) {
      assertThat(rows.next()).isTrue();
      truncate(Sales.pathOf(database, Sales.segment(database, 0).file()));
      assertThat(catchThrowableOfType(SQLException.class, () -> Jdbc.rows(rows)).getSQLState())
          .isEqualTo(DAMAGED);
    }
  }

  @Test
  void whateverStoresRowsVerifiesThemThoughNoTimeHasChanged() throws SQLException, IOException {
    execute(connection, "CREATE TABLE copy (v BIGINT)");
    for (String sql :
        List.of(
            "ALTER TABLE sales MOVE PARTITION p2 ORDER BY v",
            "ALTER TABLE sales SPLIT PARTITION p2 AT (15)",
            "UPDATE sales SET shop = 0 WHERE k = 15",
            "MERGE INTO sales USING (SELECT 15 AS k) s ON (sales.k = s.k) WHEN MATCHED THEN UPDATE SET shop = 0",
            "DELETE FROM sales WHERE MOD(v, 7) = 1",
            "CREATE BITMAP INDEX i ON sales (v) LOCAL",
            "CREATE TABLE t AS SELECT * FROM sales",
            "INSERT INTO copy SELECT v FROM sales",
            "CREATE MATERIALIZED VIEW m AS SELECT k, SUM(v) AS v FROM sales GROUP BY k",
            "CHECK DATABASE")) {
      assertThat(query(connection, SUMS)).isEqualTo(sums);
      rot(segment);
      assertFails(connection, sql, DAMAGED);
      assertFails(connection, SUMS, DAMAGED);
      rot(segment);
    }
  }

  @Test
  void soDoesAnAutomaticMerge() throws SQLException, IOException {
    String insert =
        "INSERT INTO sales SELECT 1, 1, MOD(n * 7919, 100003) * 9973 FROM generate_series(1, 20000) AS g(n)";
    execute(connection, "TRUNCATE TABLE sales", insert, SUMS);
    Path first = Sales.pathOf(database, Sales.segment(database, 0).file());
    rot(first);
    for (int segments = 1; segments < 9; segments++) {
      execute(connection, insert);
    }
    connection.close(); // It waits for the merge.
    connection = Jdbc.open(database);
    assertFails(connection, "CHECK DATABASE", DAMAGED)
        .hasMessageContaining(first.getFileName().toString());
  }

  @Test
  void restoringReplacesTheDamagedFilesForEveryProcess() throws SQLException, IOException {
    String restore = "RESTORE DAMAGED FILES FROM '" + top.resolve("backup") + "'";
    execute(connection, "BACKUP TO '" + top.resolve("backup") + "'");
    Path index = Sales.pathOf(database, Sales.segment(database, 0).column(1).indexFile());
    try (Child reader = new Child(SqlProcess.class, database, "read_only=true;file_access=true");
        Statement statement = connection.createStatement()) {
      reader.send(SUMS);
      assertThat(reader.nextLine()).isEqualTo(sums.get(0));
      rot(segment);
      Files.delete(index);
      reader.send(restore);
      assertThat(reader.nextLine()).contains("read-only");

      assertThat(statement.executeUpdate(restore)).isEqualTo(2);
      assertThat((Throwable) statement.getWarnings())
          .hasMessageContainingAll("partition P1", index.getFileName().toString());
      reader.send(SUMS);
      assertThat(reader.nextLine()).isEqualTo(sums.get(0));
      execute(connection, "CHECK DATABASE");
      assertThat(statement.executeUpdate(restore)).isZero();
    }
    assertThat(database.resolve("data").toFile().list()).hasSize(6);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void restoringBringsBackTheWholeDataDirectory() throws SQLException, IOException {
    execute(connection, "BACKUP TO '" + top.resolve("backup") + "'");
    Files.move(database.resolve("data"), top.resolve("lost"));
    execute(connection, "RESTORE DAMAGED FILES FROM '" + top.resolve("backup") + "'");
    assertThat(query(connection, SUMS)).isEqualTo(sums);
  }

  @Test
  void restoringTakesNoDamagedCopyAndObeysFileAccess() throws SQLException, IOException {
    Path backup = top.resolve("backup");
    String restore = "RESTORE DAMAGED FILES FROM '" + backup + "'";
    assertFails(connection, restore, "58030").hasMessageContaining("is not a backup");
    execute(connection, "BACKUP TO '" + backup + "'");
    Path other = Sales.pathOf(database, Sales.segment(database, 2).file());
    truncate(other);
    truncate(segment);
    rot(backup.resolve("data").resolve(segment.getFileName()));
    try (Connection confined = Sales.open(database, "file_access=false")) {
      assertFails(confined, restore, "42501");
    }
    assertFails(connection, restore, DAMAGED)
        .hasMessageContainingAll(
            segment.getFileName() + " was not restored: its copy is damaged too",
            other.getFileName() + " was restored");
    assertThat(segment).isEmptyFile();
  }
}
