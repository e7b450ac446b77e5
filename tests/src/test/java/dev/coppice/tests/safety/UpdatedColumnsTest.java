package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.file.DataFile;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Leftovers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The files of columns that were updated are kept, checked, copied and freed like any others. */
class UpdatedColumnsTest extends DatabaseDirectory {
  private static final String SUMS = "SELECT SUM(k), SUM(v) FROM sales";

  @Test
  void eachFileIsCheckedAndRestored() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      Sales.create(connection);
      Path backup = top.resolve("backup");
      execute(connection, "UPDATE sales SET v = k", "BACKUP TO '" + backup + "'");
      List<String> sums = query(connection, SUMS);
      List<DataFile> files = Sales.segment(database, 0).columnFiles();
      assertThat(files).hasSize(2);
      for (DataFile file : files) {
        Files.delete(Sales.pathOf(database, file));
        Sales.assertFails(connection, "CHECK DATABASE", "XX001")
            .hasMessageContainingAll("1 damaged file", file.name(), "P1");
        Sales.assertFails(connection, SUMS, "XX001").hasMessageContaining("P1");
        execute(connection, "RESTORE DAMAGED FILES FROM '" + backup + "'");
        assertThat(query(connection, SUMS)).isEqualTo(sums);
      }
    }
  }

  @Test
  void filesGoOnceNoColumnAndNoReaderNeedsThem() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database);
        Connection reader = Jdbc.open(database)) {
      Sales.create(connection);
      execute(connection, "UPDATE sales SET v = 1");
      execute(reader, "BEGIN");
      for (int round = 0; round < 3; round++) {
        execute(connection, "UPDATE sales SET v = v + 1", "UPDATE sales SET shop = shop + 1");
      }
      assertThat(number(reader, "SELECT MAX(v) FROM sales")).isEqualTo(1);
      execute(reader, "COMMIT");
    }
    // In each partition: the first file, one for each of the two columns, and the index.
    assertThat(Leftovers.dataFiles(database)).hasSize(3 * 4);
    try (Connection connection = Jdbc.open(database)) {
      execute(connection, "ALTER TABLE sales DROP COLUMN v");
    }
    assertThat(Leftovers.dataFiles(database)).hasSize(3 * 3);
  }

  @Test
  void valuesThatDoNotFitInMemoryWaitOnDisk() throws SQLException {
    try (Connection connection = Sales.open(database, "memory_limit=16MB")) {
      Sales.create(connection);
      execute(connection, "ALTER TABLE sales ADD note TEXT");
      long spilled = Jdbc.statistic(connection, "bytes spilled");
      execute(connection, "UPDATE sales SET note = RPAD('n' || v, 150, '.')");
      assertThat(Jdbc.statistic(connection, "bytes spilled")).isGreaterThan(spilled);
      assertThat(
              number(
                  connection, "SELECT COUNT(*) FROM sales WHERE note = RPAD('n' || v, 150, '.')"))
          .isEqualTo(3 * Sales.ROWS_PER_PARTITION);
    }
  }

  @Test
  void aLongValueInManyRowsIsStoredOnce() throws SQLException {
    try (Connection connection = Jdbc.open(database)) {
      execute(
          connection,
          "CREATE TABLE t AS SELECT n, 'note ' || n AS note FROM generate_series(1, 40000) AS g(n)",
          "UPDATE t SET note = RPAD('x', 30000, 'x') WHERE n > 20000",
          "UPDATE t SET note = 'text ' || n WHERE MOD(n, 2) = 0");
      assertThat(number(connection, "SELECT bytes FROM user_segments")).isLessThan(2 << 20);
      assertThat(number(connection, "SELECT SUM(LENGTH(note)) FROM t WHERE n IN (1, 39999)"))
          .isEqualTo(30_006);
    }
  }
}
