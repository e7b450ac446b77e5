package dev.coppice.tests;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files partition maintenance touches, and what it conflicts with. */
class MaintenanceTest {
  @TempDir Path directory;
  private Connection user;

  @BeforeEach
  void createTable() throws SQLException {
    user = Jdbc.open(directory);
    execute(
        user,
        """
        CREATE TABLE t (k INTEGER) PARTITION BY RANGE (k) INTERVAL (100000) (
          PARTITION a VALUES LESS THAN (100000), PARTITION b VALUES LESS THAN (200000))""",
        "CREATE BITMAP INDEX t_k ON t (k) LOCAL",
        "CREATE TABLE stage FOR EXCHANGE WITH TABLE t");
  }

  @AfterEach
  void close() throws SQLException {
    user.close();
  }

  @Test
  void aSplitRewritesOnlyWhatStraddlesAndAMergeNothing() throws Exception {
    List<Path> below = load("t", 0);
    List<Path> straddling = load("t", 10000);
    List<Path> above = load("t", 20000);
    execute(user, "ALTER TABLE t SPLIT PARTITION a AT (15000) INTO (PARTITION x, PARTITION y)");
    List<Path> split = files();
    assertThat(split)
        .containsAll(below)
        .containsAll(above)
        .doesNotContainAnyElementsOf(straddling)
        .hasSize(8);
    execute(user, "ALTER TABLE t MERGE PARTITIONS x, y, b INTO PARTITION z");
    assertThat(files()).isEqualTo(split);
    assertThat(query(user, "SELECT COUNT(DISTINCT k) FROM t PARTITION (z)"))
        .containsExactly("30000");
  }

  @Test
  void aSplitKeepsASegmentWhoseOnlyStraysAreDeleted() throws Exception {
    List<Path> loaded = load("t", 0);
    execute(user, "DELETE FROM t WHERE k < 10", "ALTER TABLE t SPLIT PARTITION a AT (10)");
    assertThat(files()).isEqualTo(loaded);
  }

  @Test
  void whatStatisticsProveOpensNoFile() throws Exception {
    execute(user, "CREATE BITMAP INDEX stage_k ON stage (k)");
    // Any reading would fail their checksums. They must stay, as a commit names no missing file.
    for (Path file : load("stage", 0)) {
      byte[] zeros = new byte[Math.toIntExact(Files.size(file))];
      Files.delete(file);
      Files.write(file, zeros);
    }
    execute(
        user,
        "ALTER TABLE t EXCHANGE PARTITION a WITH TABLE stage INCLUDING INDEXES",
        "ALTER TABLE t SPLIT PARTITION a AT (10000) INTO (PARTITION x, PARTITION y)");
    assertThat(query(user, "SELECT partition_name, num_rows FROM user_tab_partitions"))
        .containsExactly("X | 10000", "Y | 0", "B | 0");
  }

  @Test
  void aRebuildMendsALostIndex() throws Exception {
    deleteWhileClosed(
        load("t", 0).stream().filter(file -> file.toString().endsWith(".index")).toList());
    assertThatThrownBy(() -> execute(user, "CHECK DATABASE")).hasMessageContaining(".index");
    execute(user, "ALTER INDEX t_k REBUILD PARTITION a", "CHECK DATABASE");
    assertThat(files()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ALTER TABLE t SPLIT PARTITION a AT (5)   | INSERT INTO t VALUES (7)                   | true
          ALTER TABLE t SPLIT PARTITION a AT (5)   | INSERT INTO t VALUES (100007)              | false
          ALTER TABLE t SPLIT PARTITION a AT (5)   | INSERT INTO t VALUES (900000)              | false
          ALTER TABLE t SPLIT PARTITION a AT (5)   | ALTER TABLE t SPLIT PARTITION b AT (100005) | true
          ALTER TABLE t MERGE PARTITIONS a, b      | DELETE FROM t WHERE k = 1                  | true
          ALTER TABLE t MERGE PARTITIONS FOR (200000), FOR (400000) | INSERT INTO t VALUES (300000) | true
          ALTER TABLE t TRUNCATE PARTITION a       | INSERT INTO t VALUES (7)                   | true
          ALTER TABLE t TRUNCATE PARTITION a       | ALTER TABLE t MOVE PARTITION b             | false
          ALTER TABLE t MOVE PARTITION a           | UPDATE t SET k = 3 WHERE k = 1             | true
          ALTER TABLE t MOVE PARTITION a           | ALTER TABLE t ADD (v INTEGER)              | true
          ALTER TABLE t MOVE PARTITION a           | CREATE TABLE u (k INTEGER)                 | false
          ALTER TABLE t RENAME PARTITION a TO c    | ALTER TABLE t DROP PARTITION a             | true
          ALTER INDEX t_k REBUILD PARTITION a      | DROP INDEX t_k                             | false
          """)
  void theSecondToCommitLosesOnlyIfTheyOverlap(
      String one, String another, boolean conflict, @TempDir Path copies) throws SQLException {
    execute(user, "INSERT INTO t VALUES (1), (9), (100001), (200000), (400000)");
    for (List<String> order : List.of(List.of(one, another), List.of(another, one))) {
      Path copy = copies.resolve(order.get(0).equals(one) ? "forward" : "backward");
      execute(user, "BACKUP TO '" + copy + "'");
      try (Connection second = Jdbc.open(copy);
          Connection first = Jdbc.open(copy)) {
        execute(second, "BEGIN", order.get(1));
        execute(first, order.get(0));
        if (conflict) {
          assertThatThrownBy(() -> execute(second, "COMMIT"))
              .isInstanceOf(SQLTransactionRollbackException.class);
        } else {
          execute(second, "COMMIT");
        }
        execute(second, "CHECK DATABASE");
      }
    }
  }

  /** Inserts 10,000 keys, and returns the new segment file and index file. */
  private List<Path> load(String table, int first) throws SQLException, IOException {
    List<Path> before = files();
    execute(
        user,
        "INSERT INTO " + table + " SELECT n + " + first + " FROM generate_series(0, 9999) AS g(n)");
    List<Path> added = files().stream().filter(file -> !before.contains(file)).toList();
    assertThat(added).hasSize(2);
    return added;
  }

  private void deleteWhileClosed(List<Path> doomed) throws SQLException, IOException {
    user.close();
    for (Path file : doomed) {
      Files.delete(file);
    }
    user = Jdbc.open(directory);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve("data"))) {
      return files.sorted().toList();
    }
  }
}
