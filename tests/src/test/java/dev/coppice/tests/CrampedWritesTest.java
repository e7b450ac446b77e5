package dev.coppice.tests;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static dev.coppice.tests.support.Jdbc.query;
import static dev.coppice.tests.support.Jdbc.statistic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** With a megabyte of memory, writes of many rows still succeed, and make large segments. */
class CrampedWritesTest {
  private Connection connection;

  @BeforeEach
  void open() throws SQLException {
    connection = DriverManager.getConnection("jdbc:coppice:;memory_limit=1MB");
  }

  @AfterEach
  void close() throws SQLException {
    try (Connection closing = connection) {
      assertThat(statistic(closing, "memory in use")).isZero();
    }
  }

  private void loadHundredPartitions(String key) throws SQLException {
    execute(
        connection,
        "CREATE TABLE t (k INTEGER, n BIGINT, s TEXT) PARTITION BY RANGE (k) INTERVAL (1) (PARTITION p VALUES LESS THAN (1))",
        "CREATE BITMAP INDEX t_s ON t (s)",
        "INSERT INTO t SELECT %s, n, NULLIF('s' || MOD(n, 7), 's0') FROM generate_series(0, 999999) AS g(n)"
            .formatted(key));
    assertThat(query(connection, "SELECT COUNT(*), SUM(n), COUNT(s) FROM t WHERE k = " + key))
        .containsExactly("1000000 | 499999500000 | 857142");
    assertThat(query(connection, "CHECK DATABASE").get(0)).startsWith("1 | 100 | 100 | 100 |");
  }

  @Test
  void rowsInNoOrderWaitOnDiskAndMakeOneSegmentForEachPartition() throws SQLException {
    loadHundredPartitions("MOD(n * 37, 100)");
    assertThat(statistic(connection, "bytes spilled")).isPositive();
    assertThat(query(connection, "SELECT n FROM t WHERE k = 5"))
        .isEqualTo(query(connection, "SELECT n FROM t WHERE k = 5 ORDER BY n"));
  }

  @Test
  void partitionsThatShareABucketAreSortedApartAgain() throws SQLException {
    // Four partitions have nearly all the rows, and their positions are equal modulo 256.
    execute(
        connection,
        "CREATE TABLE t (k INTEGER, n BIGINT, f DOUBLE, s TEXT) PARTITION BY RANGE (k) INTERVAL (1) (PARTITION p VALUES LESS THAN (1))",
        """
        INSERT INTO t SELECT CASE WHEN n < 800 THEN n ELSE 256 * MOD(n, 4) END, n, NULLIF(MOD(n, 3), 0), 's' || n
        FROM generate_series(0, 199999) AS g(n)""");
    assertThat(query(connection, "SELECT COUNT(*), SUM(f) FROM t WHERE s = 's' || n"))
        .containsExactly("200000 | 199999.0");
    assertThat(query(connection, "CHECK DATABASE").get(0)).startsWith("1 | 800 | 800 |");
    assertThat(query(connection, "SELECT n FROM t WHERE k = 512"))
        .hasSize(49_801)
        .isEqualTo(query(connection, "SELECT n FROM t WHERE k + 0 = 512 ORDER BY n"));
  }

  @Test
  void rowsInTheOrderOfTheirPartitionsAreWrittenAsTheyCome() throws SQLException {
    loadHundredPartitions("FLOOR(n / 10000)");
    assertThat(statistic(connection, "bytes spilled")).isZero();
  }

  @Test
  void keysAreCheckedAndRowsChangedAndIndexed() throws SQLException {
    execute(
        connection,
        "CREATE TABLE parent (id BIGINT PRIMARY KEY, s TEXT)",
        "CREATE TABLE child (id BIGINT UNIQUE, parent BIGINT REFERENCES parent ON DELETE CASCADE)",
        "INSERT INTO parent SELECT n, 'p' || n FROM generate_series(1, 300000) AS g(n)",
        "INSERT INTO child SELECT n, 300001 - n FROM generate_series(1, 300000) AS g(n)",
        "CREATE BITMAP INDEX child_parent ON child (parent)",
        "UPDATE child SET id = id + 1",
        "DELETE FROM parent WHERE MOD(id, 2) = 0",
        "MERGE INTO parent p USING child c ON (p.id = c.parent) WHEN MATCHED THEN UPDATE SET s = 'c' || c.id");
    assertThat(number(connection, "SELECT COUNT(*) FROM child")).isEqualTo(150_000);
    assertThat(number(connection, "SELECT COUNT(*) FROM parent WHERE s = 'c' || (300002 - id)"))
        .isEqualTo(150_000);
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(() -> execute(connection, "UPDATE child SET id = LEAST(id, 299999)"))
        .withMessageContaining("299999");
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(() -> execute(connection, "UPDATE child SET parent = parent + 2"))
        .withMessageContaining("300001");
  }

  @Test
  void aBatchWaitsOnDisk() throws SQLException {
    String columns =
        "(n BIGINT, s TEXT, d DECIMAL(30, 2), f DOUBLE, b BOOLEAN, day DATE, ts TIMESTAMP)";
    execute(connection, "CREATE TABLE t " + columns);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?)")) {
      for (long n = 0; n < 20_000; n++) {
        LocalDate day = LocalDate.of(1969, 12, 1).plusDays(n);
        insert.setLong(1, n);
        insert.setString(2, n % 5 == 0 ? null : "\uD83C\uDF33" + n);
        insert.setBigDecimal(3, BigDecimal.valueOf(-n, 2));
        insert.setDouble(4, n / 8.0);
        insert.setBoolean(5, n % 2 == 0);
        insert.setObject(6, day);
        insert.setObject(7, day.atTime(1, 2, 3, 4000));
        insert.addBatch();
      }
      assertThat(statistic(connection, "bytes spilled")).isPositive();
      assertThat(insert.executeBatch()).hasSize(20_000).containsOnly(1);
    }
    assertThat(
            query(
                connection,
                """
                SELECT COUNT(DISTINCT n), COUNT(s) FROM t
                WHERE COALESCE(s, '\uD83C\uDF33' || n) = '\uD83C\uDF33' || n AND d = n * -0.01 AND f * 8 = n
                  AND b = (MOD(n, 2) = 0) AND day = DATE '1969-12-01' + n
                  AND CAST(ts AS TEXT) = CAST(day AS TEXT) || ' 01:02:03.000004'"""))
        .containsExactly("20000 | 16000");
  }
}
