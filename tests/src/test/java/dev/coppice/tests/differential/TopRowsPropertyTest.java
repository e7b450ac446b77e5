package dev.coppice.tests.differential;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pruning by order and fetching late give the first rows of the whole sort, ties included. */
class TopRowsPropertyTest {
  private static final int ROUNDS = Integer.getInteger("seeds", 40);
  private static final List<String> KEYS =
      List.of("k", "few", "big", "price", "ratio", "word", "code", "story", "fixed", "wide", "day");
  private static final List<String> FILTERS =
      List.of("TRUE", "TRUE", "few = 3", "k >= 120", "word = 'w1'", "MOD(n, 9000) = 7", "k < 0");

  @TempDir static Path directory;
  private static Connection pruning;
  private static Connection plain;

  @BeforeAll
  static void load() throws SQLException {
    pruning = Jdbc.open(directory);
    plain = Jdbc.open(directory);
    execute(plain, "ALTER SESSION SET partition_pruning_enabled = FALSE");
    String insert =
        """
        INSERT INTO t
        SELECT n, FLOOR(n / 100), NULLIF(MOD(r, 7), 0), (r - 50000) * 184000000000000, MOD(r, 999) * 0.25,
               CASE MOD(r, 1000) WHEN 0 THEN CAST('NaN' AS DOUBLE) WHEN 1 THEN NULL ELSE r - 9 END,
               NULLIF('w' || MOD(r, 5), 'w0'), 'é' || r, RPAD('x', 63, 'x') || MOD(r, 300), 'c' || MOD(r, 11),
               CAST(r AS DECIMAL(38, 2)) * CASE WHEN n > 20000 THEN -1000000000000000000 ELSE 1 END,
               CASE WHEN n > 9000 THEN DATE '2020-01-01' - CAST(FLOOR(n / 7) AS INTEGER) END
        FROM (SELECT n, MOD(n * 7919, 100003) AS r FROM generate_series(%s, %s) AS g(n)) s""";
    execute(
        pruning,
        """
        CREATE TABLE t (n INTEGER, k INTEGER, few INTEGER, big BIGINT, price NUMBER, ratio DOUBLE, word VARCHAR(9),
                        code VARCHAR(9), story VARCHAR(99), fixed CHAR(4), wide DECIMAL(38, 2), day DATE)
        PARTITION BY RANGE (k) (PARTITION a VALUES LESS THAN (30), PARTITION b VALUES LESS THAN (220),
                                PARTITION c VALUES LESS THAN (MAXVALUE))""",
        insert.formatted(0, 23_000),
        insert.formatted(23_001, 26_000),
        "CREATE BITMAP INDEX t_few ON t (few) LOCAL",
        "DELETE FROM t WHERE n < 50 OR n > 25990",
        "CREATE TABLE d AS SELECT n AS id, 'name ' || n AS name FROM generate_series(1, 21000) AS g(n)");
  }

  @AfterAll
  static void close() throws SQLException {
    plain.close();
    pruning.close();
  }

  @Test
  void theFirstRowsAreThoseOfTheWholeSort() throws SQLException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Dice dice = new Dice(seed);
      String join = dice.oneOf("", "", "JOIN d ON id = n", "LEFT JOIN d ON id = n");
      String sorted =
          "SELECT n, %s, UPPER(code)%s FROM t %s WHERE %s ORDER BY %s %s%s"
              .formatted(
                  dice.oneOf(KEYS),
                  join.isEmpty() ? "" : ", name",
                  join,
                  dice.oneOf(FILTERS),
                  dice.oneOf(KEYS),
                  dice.direction(),
                  dice.percent(50) ? "" : ", " + dice.oneOf(KEYS) + " " + dice.direction());
      assertFirstRows(sorted, dice.oneOf(List.of(0, 0, 3, 5000)), dice.oneOf(List.of(1, 7, 150)));
    }
  }

  @Test
  void extremesAndCountsAreThoseOfAllRows() throws SQLException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      Dice dice = new Dice(seed);
      String sql =
          "SELECT %s(%s), %s(%s) FROM t WHERE %s"
              .formatted(
                  dice.oneOf("MIN", "MAX"),
                  dice.oneOf(KEYS),
                  dice.oneOf("MIN", "MAX", "COUNT"),
                  dice.oneOf(KEYS),
                  dice.oneOf(FILTERS));
      assertThat(query(pruning, sql)).as(sql).isEqualTo(query(plain, sql));
    }
  }

  @Test
  void columnsThatAreOnlyReturnedAreFetchedLast() throws SQLException {
    String sorted = "SELECT t.*, name FROM t LEFT JOIN d ON id = n ORDER BY big";
    assertThat(query(pruning, "EXPLAIN " + sorted + " LIMIT 99"))
        .filteredOn(line -> line.contains("TABLE ACCESS BY USER ROWID"))
        .hasSize(2);
    assertFirstRows(sorted, 0, 99);
  }

  /** The plan is made before the limit is known. */
  @Test
  void anyNumberOfRowsCanBeFetched() throws SQLException {
    String sorted = "SELECT t.*, name FROM t LEFT JOIN d ON id = n ORDER BY big";
    try (PreparedStatement first = pruning.prepareStatement(sorted + " LIMIT ?")) {
      first.setInt(1, 1_000_000);
      assertThat(Jdbc.rows(first.executeQuery())).isEqualTo(query(plain, sorted));
    }
  }

  @Test
  void aFunctionThatReversesTheOrderPrunes() throws SQLException {
    execute(
        pruning,
        "CREATE TABLE m (k INTEGER) PARTITION BY RANGE (k) (PARTITION a VALUES LESS THAN (60000), PARTITION b VALUES LESS THAN (MAXVALUE))",
        "INSERT INTO m SELECT n FROM generate_series(1, 120000) AS g(n)");
    assertThat(query(pruning, "SELECT k FROM m ORDER BY FLOOR((5 - k) / 10), k LIMIT 2"))
        .containsExactly("119996", "119997");
    assertThat(Jdbc.partitionsRead(pruning, "M")).containsExactly("B");
  }

  /**
   * Each value of the key is in one row, so the row that the sort puts first is the only answer.
   */
  @Test
  void pickedValuesAreThoseOfTheFirstRows() throws SQLException {
    for (String key : List.of("n", "code", "wide", "CAST(big AS DOUBLE)")) {
      String groups = "SELECT MOD(n, 500), %s FROM t GROUP BY MOD(n, 500) ORDER BY 1";
      assertThat(
              query(pruning, groups.formatted("MAX_BY(code, %s), MIN_BY(n, %<s)".formatted(key))))
          .isEqualTo(
              query(
                  pruning,
                  groups.formatted(
                      "ANY_VALUE(code ORDER BY %s DESC), ANY_VALUE(n ORDER BY %<s)"
                          .formatted(key))));
    }
  }

  private static void assertFirstRows(String sorted, int offset, int limit) throws SQLException {
    String sql = "%s LIMIT %s OFFSET %s".formatted(sorted, limit, offset);
    try (Statement whole = plain.createStatement()) {
      whole.setMaxRows(limit);
      try (ResultSet rows = whole.executeQuery(sorted + " OFFSET " + offset)) {
        assertThat(query(pruning, sql)).as(sql).isEqualTo(Jdbc.rows(rows));
      }
    }
  }
}
