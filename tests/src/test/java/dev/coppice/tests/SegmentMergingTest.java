package dev.coppice.tests;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.Store;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Merges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Automatic merges, and the transactions that they overtake. */
class SegmentMergingTest {
  @TempDir Path directory;
  private Connection user;
  private Connection other;

  @BeforeEach
  void createTable() throws SQLException {
    user = Jdbc.open(directory);
    other = Jdbc.open(directory);
    execute(
        user,
        """
        CREATE TABLE t (k INTEGER, v NUMBER) PARTITION BY RANGE (k) (
          PARTITION low VALUES LESS THAN (100000), PARTITION high VALUES LESS THAN (MAXVALUE))""",
        "CREATE TABLE stage (k INTEGER, v NUMBER)");
  }

  @AfterEach
  void close() throws SQLException {
    user.close();
    other.close();
  }

  @Test
  void aTrickleLeavesFewSegmentsInOrderThoughAReaderIdles() throws SQLException {
    execute(other, "BEGIN");
    assertThat(query(other, "SELECT COUNT(*) FROM t")).containsExactly("0");
    try (PreparedStatement insert = user.prepareStatement("INSERT INTO t VALUES (?, ? / 4)")) {
      for (int k = 0; k < 200; k++) {
        insert.setInt(1, k);
        insert.setInt(2, k);
        insert.execute();
      }
    }
    assertThat(segments()).isLessThan(16);
    assertThat(query(other, "SELECT COUNT(*) FROM t")).containsExactly("0");
    reopen();
    assertThat(query(user, "SELECT k, v * 4 - k FROM t"))
        .isEqualTo(query(user, "SELECT n, 0 FROM generate_series(0, 199) AS g(n)"));
  }

  @Test
  void aLargeSegmentIsNeverRewrittenForAnInsert() throws Exception {
    execute(user, "INSERT INTO t SELECT 100000 + n, n FROM generate_series(1, 130000) AS g(n)");
    List<Path> large = dataFiles();
    for (int k = 0; k < 70; k++) {
      execute(user, "INSERT INTO t VALUES (100000, " + k + ")");
    }
    reopen();
    assertThat(dataFiles()).containsAll(large).hasSize(8);
  }

  @Test
  void aHeavyMergeEndsBeforeItsConnectionCloses() throws Exception {
    for (int load = 0; load < 8; load++) {
      execute(user, "INSERT INTO t SELECT n, n FROM generate_series(1, 20000) AS g(n)");
    }
    reopen();
    assertThat(dataFiles()).hasSize(1);
    assertThat(query(user, "SELECT COUNT(*), SUM(v) FROM t"))
        .containsExactly("160000 | 1600080000");
  }

  @Test
  void aSegmentThatIsHalfDeletedShrinks() throws SQLException {
    // In no order, since rising numbers take next to no room.
    execute(
        user,
        "INSERT INTO t SELECT n, n FROM generate_series(1, 10000) AS g(n) ORDER BY MOD(n * 7919, 10007)");
    String size = "SELECT bytes FROM user_tables WHERE table_name = 'T'";
    long before = Long.parseLong(query(user, size).get(0));
    execute(user, "DELETE FROM t WHERE MOD(k, 4) > 0");
    assertThat(Long.parseLong(query(user, size).get(0))).isLessThan(before / 2);
    assertThat(query(user, "SELECT COUNT(*), SUM(v) FROM t")).containsExactly("2500 | 12505000");
  }

  /** The fifth insert of the other connection's brings the merge about. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM t WHERE k IN (3, 12)                            | 1 4 11 13 14 21 22 23 24
          UPDATE t SET k = k + 50 WHERE k IN (1, 14)                  | 3 4 11 12 13 21 22 23 24 51 64
          DELETE FROM t WHERE k < 12; DELETE FROM t WHERE k = 13      | 12 14 21 22 23 24
          INSERT INTO t VALUES (7, 0), (8, 0); DELETE FROM t WHERE k IN (4, 7) | 1 3 11 12 13 14 21 22 23 24 8
          """)
  void deletedRowsAreFoundAgain(String statements, String keys) throws SQLException {
    execute(
        user,
        "INSERT INTO t SELECT n, 0 FROM generate_series(1, 4) AS g(n)",
        "DELETE FROM t WHERE k = 2",
        "INSERT INTO t SELECT n, 0 FROM generate_series(11, 14) AS g(n)",
        "INSERT INTO t SELECT n, 0 FROM generate_series(21, 24) AS g(n)",
        "BEGIN");
    execute(user, statements.split(";"));
    for (int k = 0; k < 5; k++) {
      execute(other, "INSERT INTO t VALUES (90, 0), (91, 0)");
    }
    assertThat(segments()).isEqualTo(1);
    execute(user, "COMMIT");
    reopen();
    assertThat(query(user, "SELECT k FROM t WHERE k < 90")).containsExactly(keys.split(" "));
    assertThat(query(user, "SELECT COUNT(*) FROM t WHERE k >= 90")).containsExactly("10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM t WHERE k > 15000                                  | t                 | 5000
          ALTER TABLE t EXCHANGE PARTITION low WITH TABLE stage          | stage             | 10000
          ALTER TABLE t SPLIT PARTITION low AT (50000) INTO (PARTITION a, PARTITION b) | t PARTITION (a) | 10000
          ALTER TABLE t SPLIT PARTITION low AT (12001) INTO (PARTITION a, PARTITION b) | t PARTITION (a) | 2000
          ALTER TABLE t MERGE PARTITIONS low, high INTO PARTITION a      | t PARTITION (a)   | 10000
          ALTER TABLE t MOVE PARTITION low                               | t                 | 10000
          ALTER TABLE t RENAME PARTITION low TO a                        | t PARTITION (a)   | 10000
          ALTER TABLE t DROP PARTITION low                               | t                 | 0
          ALTER TABLE t TRUNCATE PARTITION low                           | t                 | 0
          TRUNCATE TABLE t                                               | t                 | 0
          CREATE BITMAP INDEX t_v ON t (v) LOCAL                         | t WHERE v = 3     | 1000
          ALTER INDEX t_k REBUILD                                        | t WHERE k = 10001 | 1
          ALTER TABLE t ADD (w INTEGER DEFAULT 5)                        | t WHERE w = 5     | 10000
          ALTER TABLE t ADD UNIQUE (k)                                   | t                 | 10000
          """)
  void aTransactionThatAMergeOvertookCommits(String statement, String from, String count)
      throws Exception {
    execute(user, "CREATE BITMAP INDEX t_k ON t (k) LOCAL");
    beginJustBeforeAMerge();
    execute(user, statement, "COMMIT");
    reopen();
    assertThat(query(user, "SELECT COUNT(*) FROM " + from)).containsExactly(count);
    execute(user, "CHECK DATABASE", "DROP TABLE t", "DROP TABLE stage");
    assertThat(dataFiles()).isEmpty();
  }

  @Test
  void guardsOfKeysLetAMergePass() throws Exception {
    execute(
        user, "ALTER TABLE t ADD UNIQUE (k)", "CREATE TABLE child (k INTEGER REFERENCES t (k))");
    beginJustBeforeAMerge();
    execute(user, "INSERT INTO t VALUES (1, 0)", "INSERT INTO child VALUES (10001)", "COMMIT");
    assertThat(query(other, "SELECT COUNT(*) FROM t JOIN child USING (k)")).containsExactly("1");
  }

  @Test
  void aMergeHidesNoConflict() throws SQLException {
    execute(user, "INSERT INTO t VALUES (1, 0), (2, 0)", "BEGIN", "DELETE FROM t WHERE k = 1");
    execute(other, "UPDATE t SET v = 1 WHERE k = 1");
    for (int k = 0; k < 7; k++) {
      execute(other, "INSERT INTO t VALUES (3, 0)");
    }
    assertThat(segments()).isEqualTo(1);
    assertThatThrownBy(() -> execute(user, "COMMIT")).hasMessageContaining("same row of");
  }

  /** Opens the user's transaction, and then merges two segments that have index files. */
  private void beginJustBeforeAMerge() throws SQLException {
    execute(
        user,
        "INSERT INTO t SELECT n, MOD(n, 10) FROM generate_series(10001, 15000) AS g(n)",
        "INSERT INTO t SELECT n, MOD(n, 10) FROM generate_series(15001, 20000) AS g(n)",
        "BEGIN");
    try (Store store = Store.open(directory, false)) {
      Merges.mergeAll(store, "T");
    }
    assertThat(segments()).isEqualTo(1);
  }

  private int segments() throws SQLException {
    return Integer.parseInt(
        query(other, "SELECT segment_count FROM user_tables WHERE table_name = 'T'").get(0));
  }

  private List<Path> dataFiles() throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve("data"))) {
      return files.toList();
    }
  }

  private void reopen() throws SQLException {
    close();
    user = Jdbc.open(directory);
    other = Jdbc.open(directory);
  }
}
