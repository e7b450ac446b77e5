package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.Store;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A disk without one free byte, which is filled again after each statement. */
class FullDiskTest {
  private Path database;
  private SimulatedDisk disk;

  @BeforeEach
  void makeDisk(@TempDir Path directory) throws IOException {
    database = Files.createDirectory(directory.toRealPath().resolve("database"));
    disk = new SimulatedDisk(database.getParent());
  }

  private void assertFrees(Connection connection, String sql) throws SQLException, IOException {
    disk.fill();
    assertFails(connection, "CREATE SCHEMA s", "58030").hasMessageContaining(Faults.NO_SPACE);
    long before = disk.used();
    execute(connection, sql);
    assertThat(disk.used()).as(sql).isLessThan(before);
  }

  @Test
  void everyDropAndTruncationFreesItsSpace() throws SQLException, IOException {
    try (Store unused = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database)) {
      Sales.create(connection);
      execute(
          connection,
          "CREATE TABLE shops (id INTEGER GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n INTEGER)",
          "INSERT INTO shops (n) SELECT n FROM generate_series(1, 900) AS g(n)",
          "CREATE TABLE visits (shop INTEGER REFERENCES shops)",
          "CREATE MATERIALIZED VIEW m REFRESH ON COMMIT AS SELECT shop, SUM(v) AS v FROM sales GROUP BY shop");
    }
    disk.fill();
    try (Store unused = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database)) {
      for (String sql :
          List.of(
              "ALTER TABLE sales DROP PARTITION p1",
              "ALTER TABLE sales TRUNCATE PARTITION p2",
              "DROP INDEX sales_shop",
              "DROP MATERIALIZED VIEW m",
              "TRUNCATE TABLE sales",
              "DROP TABLE shops CASCADE CONSTRAINTS")) {
        assertFrees(connection, sql);
      }
      execute(connection, "CHECK DATABASE");
    }
  }

  /** It has no reserve, and no room for the checkpoint that would move it to version 2. */
  @Test
  void aDatabaseOfFormatVersion1CanDropWhileItsLogHasRoom() throws SQLException, IOException {
    Path old = FormatUpgradeTest.copyOfFixture(database.resolveSibling("old"));
    try (Stream<Path> paths = Files.walk(old)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        Path copy = database.resolve(old.relativize(file));
        disk.createDirectories(copy.getParent());
        disk.create(copy, List.of(ByteBuffer.wrap(Files.readAllBytes(file))));
      }
    }
    Path filler = database.resolveSibling("filler");
    disk.create(filler, List.of(ByteBuffer.allocate(300)));
    disk.fill();
    disk.delete(filler);
    try (Store unused = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database)) {
      assertFails(connection, "CREATE SCHEMA s", "58030");
      long before = disk.list(database.resolve("data")).size();
      execute(connection, "DROP TABLE compressed", "CHECK DATABASE");
      assertThat(disk.list(database.resolve("data"))).hasSize((int) before - 1);
    }
  }

  @Test
  void dropsThatFreeNothingDoNotUseTheReserveUp() throws SQLException, IOException {
    try (Store unused = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database)) {
      execute(connection, "CREATE TABLE empty (n INTEGER)");
      Sales.create(connection);
      for (int round = 0; round < 40; round++) {
        disk.fill();
        execute(connection, "TRUNCATE TABLE empty");
      }
      assertFrees(connection, "DROP TABLE sales");
    }
  }
}
