package dev.coppice.tests;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load of child rows, while another connection changes their partitioned parent. */
class PartitionedParentsTest {
  @TempDir Path directory;
  private Connection loader;
  private Connection other;

  @BeforeEach
  void createTables() throws SQLException {
    loader = Jdbc.open(directory);
    other = Jdbc.open(directory);
    String byDay = " PARTITION BY RANGE (day) INTERVAL (10) (PARTITION p VALUES LESS THAN (10))";
    execute(
        loader,
        "CREATE TABLE orders (id INT UNIQUE, day INT, PRIMARY KEY (id, day))" + byDay,
        "CREATE TABLE items (day INT, id INT, FOREIGN KEY (id, day) REFERENCES orders)" + byDay,
        "CREATE TABLE notes (id INT REFERENCES orders (id))",
        "INSERT INTO orders VALUES (1, 5), (2, 15), (3, 25)",
        "INSERT INTO items VALUES (5, 1), (15, 2)",
        "BEGIN");
  }

  @AfterEach
  void close() throws SQLException {
    other.close();
    loader.close();
  }

  @Test
  void anOldMonthLeavesBothTablesWhileANewOneLoads() throws SQLException {
    execute(loader, "INSERT INTO items VALUES (25, 3)");
    execute(
        other,
        "BEGIN",
        "ALTER TABLE items DROP PARTITION p",
        "ALTER TABLE orders DROP PARTITION p",
        "COMMIT");
    execute(loader, "COMMIT");
    assertThat(query(other, "SELECT id FROM items ORDER BY id")).containsExactly("2", "3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM orders WHERE id = 3",
        "UPDATE orders SET day = 45 WHERE id = 3",
        "ALTER TABLE orders DROP PARTITION FOR (25)",
        "ALTER TABLE orders TRUNCATE PARTITION FOR (25)"
      })
  void theLossOfTheParentConflicts(String loss) throws SQLException {
    execute(loader, "INSERT INTO items VALUES (25, 3)");
    execute(other, loss);
    assertCommitConflicts();
  }

  @Test
  void aKeyWithoutThePartitionKeyWatchesEveryPartition() throws SQLException {
    execute(loader, "INSERT INTO notes VALUES (3)");
    execute(other, "ALTER TABLE orders DROP PARTITION FOR (25)");
    assertCommitConflicts();
  }

  private void assertCommitConflicts() {
    assertThatThrownBy(() -> execute(loader, "COMMIT"))
        .isInstanceOfSatisfying(
            SQLException.class, lost -> assertThat(lost.getSQLState()).isEqualTo("40001"));
  }
}
