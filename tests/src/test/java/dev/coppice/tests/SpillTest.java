package dev.coppice.tests;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With a megabyte of memory, every operator gives the answer that it gives with plenty. */
@Tag("slow")
class SpillTest {
  @TempDir static Path directory;
  private static Connection roomy;
  private static Connection cramped;

  /** A third of the rows share one key, and some have none. Keys differ in type between tables. */
  @BeforeAll
  static void load() throws SQLException {
    roomy = DriverManager.getConnection("jdbc:coppice:" + directory);
    cramped = DriverManager.getConnection("jdbc:coppice:" + directory + ";memory_limit=1MB");
    execute(
        roomy,
        """
        CREATE TABLE a AS
        SELECT n, CASE WHEN MOD(n, 97) = 0 THEN NULL WHEN MOD(n, 3) = 0 THEN 7 ELSE MOD(n * 7919, 50021) END AS k,
               NULLIF('text ' || MOD(n * 31, 20011), 'text 5') AS t, CAST(MOD(n * 13, 1009) AS DOUBLE) / 8 AS d,
               CAST(MOD(n, 30011) AS DECIMAL(38, 2)) * CASE WHEN MOD(n, 30011) < 99 THEN 100000000000000000000 ELSE 1 END AS w
        FROM generate_series(1, 150000) AS g(n)""",
        """
        CREATE TABLE b AS
        SELECT n, CAST(CASE WHEN MOD(n, 89) > 0 THEN MOD(n * 104729, 70001) END AS DECIMAL(9, 1)) AS k,
               'text ' || MOD(n * 17, 40009) AS t
        FROM generate_series(1, 40000) AS g(n)""",
        "CREATE TABLE wide AS SELECT n, RPAD(MOD(n * 7919, 2999), 3000, 'x' || n) AS t FROM generate_series(1, 3000) AS g(n)",
        "INSERT INTO b VALUES (0, 7, NULL), (-1, 7.5, 'half')");
  }

  @AfterAll
  static void close() throws SQLException {
    cramped.close();
    roomy.close();
  }

  static Stream<String> joins() {
    List<String> queries = new ArrayList<>();
    for (String on : List.of("a.k = b.k", "a.k = b.k AND MOD(a.n + b.n, 3) > 0", "a.t = b.t")) {
      for (String kind : List.of("INNER", "LEFT", "RIGHT", "FULL")) {
        queries.add("SELECT a.n, a.w, b.n, b.t FROM a %s JOIN b ON %s".formatted(kind, on));
      }
      for (String tables : List.of("a WHERE %s (SELECT 1 FROM b", "b WHERE %s (SELECT 1 FROM a")) {
        for (String test : List.of("EXISTS", "NOT EXISTS", "n = 1 OR EXISTS")) {
          queries.add("SELECT n FROM %s WHERE %s)".formatted(tables.formatted(test), on));
        }
      }
    }
    return queries.stream();
  }

  @ParameterizedTest
  @MethodSource("joins")
  @ValueSource(
      strings = {
        "SELECT n, k IN (SELECT k FROM a) FROM b",
        "SELECT n, k IN (SELECT k FROM a WHERE k IS NOT NULL) FROM b",
        "SELECT n, (k, t) IN (SELECT k, t FROM a) FROM b WHERE n < 500",
        "SELECT n, k IN (SELECT k FROM a WHERE a.t = b.t) FROM b",
        "SELECT x.n, y.n FROM a x JOIN a y ON x.w = y.w AND x.t IS NOT DISTINCT FROM y.t",
        "SELECT a.n, b.n FROM a FULL JOIN b ON a.n BETWEEN 5 * b.n AND 5 * b.n + 1",
        "SELECT a.n, b.n FROM a FULL JOIN b ON a.t = b.t AND a.n > 9 AND a.n / SIGN(FLOOR(a.n / 9)) = b.n",
        "SELECT a.n, b.n FROM a LEFT JOIN b ON b.n <> 0 AND a.n = b.n * b.n / b.n",
        "SELECT k, t FROM a EXCEPT SELECT k, t FROM b",
        "SELECT DISTINCT t, d FROM a",
        "SELECT n, COUNT(*), MAX(t) FROM a GROUP BY n",
        "SELECT w, SUM(k), AVG(d), MIN(t), MEDIAN(n), COUNT(DISTINCT k) FROM a GROUP BY w",
        "SELECT MEDIAN(n * n), PERCENTILE_DISC(0.3) WITHIN GROUP (ORDER BY d * n DESC), MODE(k * k) FROM a",
        "SELECT MOD(n, 3), MEDIAN(n * d), MAX_BY(t, n) FROM a GROUP BY ROLLUP (MOD(n, 3))",
        "SELECT k, COUNT(DISTINCT n), SUM(DISTINCT n) FROM a GROUP BY k",
        "SELECT COUNT(DISTINCT n), COUNT(DISTINCT t), SUM(DISTINCT w), COUNT(*) FROM a",
        "SELECT t, k, GROUPING(t, k), SUM(n), COUNT(DISTINCT n) FROM a GROUP BY CUBE (t, k)",
        "WITH c AS (SELECT n, t, k + 1 AS m FROM a) SELECT x.t, y.m FROM c x JOIN c y ON x.n = y.n + 1",
      })
  void theSameRows(String sql) throws SQLException {
    assertThat(digest(spilling(sql).stream().sorted().toList()))
        .isEqualTo(digest(query(roomy, sql).stream().sorted().toList()));
  }

  /**
   * Fused loops keep partial results of their own, which must not hide how large the groups are.
   */
  @Test
  void manySumsOfFusedLoops() throws SQLException {
    String sums =
        IntStream.range(0, 24).mapToObj("SUM(n * 2 + %s)"::formatted).collect(joining(", "));
    execute(cramped, "ALTER SESSION SET fusion_enabled = FORCE");
    try {
      theSameRows("SELECT %s FROM b GROUP BY MOD(n, 12000)".formatted(sums));
    } finally {
      execute(cramped, "ALTER SESSION SET fusion_enabled = TRUE");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "GROUP BY MOD(n, 3)"})
  void manyPercentilesShareTheirRoom(String groups) throws SQLException {
    String calls =
        IntStream.range(1, 20)
            .mapToObj("PERCENTILE_CONT(%s * 0.05) WITHIN GROUP (ORDER BY n * n)"::formatted)
            .collect(joining(", "));
    theSameRows("SELECT %s FROM a %s".formatted(calls, groups));
  }

  /** Each in one partition of all rows, in three long ones, and in one long among many short. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ROW_NUMBER() OVER (%s ORDER BY d, n), NTILE(7) OVER (%<s ORDER BY d, n)",
        "RANK() OVER (%s ORDER BY t), DENSE_RANK() OVER (%<s ORDER BY t), CUME_DIST() OVER (%<s ORDER BY t)",
        "SUM(w) OVER (%s), COUNT(DISTINCT n) OVER (%<s), MIN(t) OVER (%<s)",
        "SUM(n) OVER (%s ORDER BY k), MAX(t) OVER (%<s ORDER BY k GROUPS 3 PRECEDING EXCLUDE TIES)",
        "AVG(k) OVER (%s ORDER BY n ROWS BETWEEN 5000 PRECEDING AND 3 FOLLOWING)",
        "SUM(n) OVER (%s ORDER BY k DESC RANGE BETWEEN 900 PRECEDING AND 2 PRECEDING)",
        "LISTAGG(t, ',') OVER (%s ORDER BY n ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING)",
        "LAG(t, 3000, 'none') OVER (%s ORDER BY n), LEAD(k) IGNORE NULLS OVER (%<s ORDER BY n)",
        "NTH_VALUE(t, 2500) OVER (%s ORDER BY n), LAST_VALUE(k) IGNORE NULLS OVER (%<s ORDER BY n)",
      })
  void theSameWindowValues(String calls) throws SQLException {
    for (String partitions : List.of("", "PARTITION BY MOD(n, 3)", "PARTITION BY k")) {
      theSameRows("SELECT n, %s FROM a".formatted(calls.formatted(partitions)));
    }
  }

  /** Rows that tie keep the table's order, which is that of n. */
  @ParameterizedTest
  @ValueSource(strings = {"k", "t DESC, d", "w DESC NULLS LAST", "d, k NULLS FIRST", "MOD(n, 1)"})
  void theSameOrder(String keys) throws SQLException {
    String sql = "SELECT * FROM a ORDER BY " + keys;
    assertThat(digest(spilling(sql))).isEqualTo(digest(query(roomy, sql + ", n")));
    assertThat(query(cramped, sql + " OFFSET 99000 LIMIT 3"))
        .isEqualTo(query(roomy, sql + ", n OFFSET 99000 LIMIT 3"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM (SELECT n, t FROM wide ORDER BY t, n LIMIT 1500) first",
        "SELECT n, LAG(t) OVER (ORDER BY t, n), COUNT(*) OVER (ORDER BY t) FROM wide",
        "SELECT COUNT(DISTINCT t) FROM wide",
        "SELECT MAX(t) FROM wide GROUP BY n",
        "SELECT x.n, y.n FROM wide x JOIN wide y ON x.t = y.t",
      })
  void theSameRowsOfLongTexts(String sql) throws SQLException {
    theSameRows(sql);
  }

  @Test
  void longTextsAreGathered() throws SQLException {
    execute(cramped, "CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'wide', estimate_percent => 100)");
    assertThat(
            query(
                cramped,
                "SELECT sample_size, histogram FROM user_tab_columns WHERE table_name = 'WIDE' AND column_name = 'T'"))
        .containsExactly("3000 | HYBRID");
  }

  @Test
  void whatCannotSpillFailsByName() {
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(() -> query(cramped, "SELECT LISTAGG(t) FROM a"))
        .withMessageContainingAll("GROUP BY", "memory_limit");
  }

  private static List<String> spilling(String sql) throws SQLException {
    long before = Jdbc.statistic(cramped, "bytes spilled");
    List<String> rows = query(cramped, sql);
    assertThat(Jdbc.statistic(cramped, "bytes spilled")).as("bytes spilled").isGreaterThan(before);
    return rows;
  }

  /** Short enough to be shown when a test fails. */
  private static String digest(List<String> rows) {
    return rows.size() + " rows, hash " + rows.hashCode();
  }
}
