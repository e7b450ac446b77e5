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

/** Races between two connections over partitions that inserts make, or that lose keys. */
class MadePartitionsTest {
  @TempDir Path directory;
  private Connection one;
  private Connection other;

  @BeforeEach
  void createTables() throws SQLException {
    one = Jdbc.open(directory);
    other = Jdbc.open(directory);
    execute(
        one,
        "CREATE TABLE t (k INT, v INT) PARTITION BY RANGE (k) INTERVAL (10) (PARTITION p VALUES LESS THAN (10))",
        "CREATE TABLE h (k INT) PARTITION BY HASH (k) PARTITIONS 2");
  }

  @AfterEach
  void close() throws SQLException {
    other.close();
    one.close();
  }

  private void assertCommitConflicts() {
    assertThatThrownBy(() -> execute(one, "COMMIT"))
        .isInstanceOfSatisfying(
            SQLException.class, lost -> assertThat(lost.getSQLState()).isEqualTo("40001"));
  }

  @Test
  void twoWritersWhoMakeOneSlotBothCommit() throws SQLException {
    execute(one, "BEGIN", "INSERT INTO t VALUES (41, 1), (25, 2), (43, 0)");
    execute(one, "INSERT INTO t VALUES (42, 4)", "DELETE FROM t WHERE k = 43");
    execute(other, "INSERT INTO t VALUES (49, 8), (31, 16)");
    execute(one, "COMMIT");
    close();
    one = Jdbc.open(directory);
    assertThat(query(one, "SELECT SUM(v) FROM t WHERE k >= 20")).containsExactly("31");
    assertThat(Jdbc.partitionsRead(one, "T")).containsExactly("SYS_P20", "SYS_P30", "SYS_P40");
  }

  @Test
  void twoWritersWhoMakeOneListBothCommit() throws SQLException {
    execute(
        one, "CREATE TABLE l (k NUMBER) PARTITION BY LIST (k) AUTOMATIC (PARTITION p VALUES (0))");
    execute(one, "BEGIN", "INSERT INTO l VALUES (5)");
    execute(other, "INSERT INTO l VALUES (0.25), (5.00)");
    execute(one, "COMMIT");
    assertThat(query(one, "SELECT COUNT(*) FROM l PARTITION FOR (5)")).containsExactly("2");
  }

  @Test
  void aUniqueKeyHoldsInASlotThatBothMake() throws SQLException {
    execute(one, "ALTER TABLE t ADD UNIQUE (k)", "BEGIN", "INSERT INTO t VALUES (41, 1)");
    execute(other, "INSERT INTO t VALUES (41, 2)");
    assertCommitConflicts();
    execute(one, "BEGIN", "INSERT INTO t VALUES (51, 1)");
    execute(other, "INSERT INTO t VALUES (61, 2)");
    execute(one, "COMMIT");
  }

  @Test
  void makingASlotIsNoChangeOfBounds() throws SQLException {
    execute(one, "INSERT INTO t VALUES (11, 1)", "BEGIN", "ALTER TABLE t DROP PARTITION FOR (11)");
    execute(other, "INSERT INTO t VALUES (21, 2)");
    execute(one, "COMMIT");
    assertThat(query(one, "SELECT k FROM t")).containsExactly("21");
  }

  @Test
  void aSlotOfAnIntervalThatHasChangedIsNotMade() throws SQLException {
    execute(one, "BEGIN", "INSERT INTO t VALUES (41, 1)");
    execute(other, "ALTER TABLE t SET INTERVAL (7)");
    assertCommitConflicts();
  }

  @Test
  void aSlotThatIsMadeAgainDoesNotTakeTheKeysThatItOnceInherited() throws SQLException {
    execute(one, "INSERT INTO t VALUES (41, 1)", "ALTER TABLE t SET INTERVAL (10)");
    execute(one, "BEGIN", "INSERT INTO t VALUES (15, 2)");
    execute(other, "ALTER TABLE t DROP PARTITION FOR (41)", "INSERT INTO t VALUES (42, 4)");
    assertCommitConflicts();
  }

  /** Of two partitions, the first has key 2 and gives keys to a third; the second has key 1. */
  @Test
  void aNewHashPartitionConflictsOnlyWithWritesToItsDonor() throws SQLException {
    execute(one, "BEGIN", "INSERT INTO h VALUES (2)");
    try (Connection third = Jdbc.open(directory)) {
      execute(third, "BEGIN", "INSERT INTO h VALUES (1)");
      execute(other, "ALTER TABLE h ADD PARTITION");
      execute(third, "COMMIT");
    }
    assertCommitConflicts();
    assertThat(query(one, "SELECT k FROM h")).containsExactly("1");
  }
}
