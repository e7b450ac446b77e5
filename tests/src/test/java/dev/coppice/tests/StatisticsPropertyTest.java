package dev.coppice.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Estimates stay near the true counts on skewed data of every type. {@code -Dseeds=100} tries more.
 */
class StatisticsPropertyTest {
  private static final int ROWS = 60_000;

  /** Each turns a whole number into a value of one type. */
  private static final List<String> TYPES =
      List.of(
          "CAST(%s AS INTEGER)",
          "CAST(%s * 0.25 AS DECIMAL(14,2))",
          "CAST(%s AS NUMBER)",
          "CAST(%s * 1000000000000000000000 AS DECIMAL(30,0))",
          "CAST(%s / 7 AS DOUBLE)",
          "DATE '2000-01-01' + CAST(%s AS INTEGER)",
          "CAST(DATE '2000-01-01' + CAST(%s AS INTEGER) AS TIMESTAMP)",
          "'key-' || LPAD(CAST(%s AS INTEGER), 6, '0')");

  @TempDir Path directory;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 2 * TYPES.size()));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void estimatesAreNearTheCounts(int seed) throws SQLException {
    SplittableRandom random = new SplittableRandom(seed);
    String type = TYPES.get(seed % TYPES.size());
    int values = List.of(7, 200, 3000, 100_000).get(random.nextInt(4));
    int leaves = List.of(1, 4, 60).get(random.nextInt(3));
    int skew = 1 + random.nextInt(6);
    String percent = List.of("DBMS_STATS.AUTO_SAMPLE_SIZE", "100", "40").get(random.nextInt(3));
    // The leaves hold either the same values, or each a stretch of its own.
    String leaf = random.nextBoolean() ? "MOD(n, " + leaves + ")" : "FLOOR(u * " + leaves + ")";
    String value = type.formatted("FLOOR(POWER(u, " + skew + ") * " + values + ")");
    String rows =
        "SELECT CAST(%s AS INTEGER) AS leaf, CASE WHEN MOD(n, %s) > 0 THEN %s END AS v FROM (SELECT n, CAST(MOD(n * %s, 1000003) AS DOUBLE) / 1000003 AS u FROM generate_series(1, %s) AS g(n))"
            .formatted(leaf, 3 + random.nextInt(100), value, 618_034, ROWS);
    try (Connection connection = Jdbc.open(directory)) {
      Jdbc.execute(
          connection,
          "CREATE TABLE t PARTITION BY RANGE (leaf) INTERVAL (1) (PARTITION p VALUES LESS THAN (1)) AS "
              + rows,
          "DELETE FROM t WHERE v < " + type.formatted(random.nextInt(2)),
          "EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, 't', estimate_percent => " + percent + ")");
      long distinct = number(connection, "SELECT COUNT(DISTINCT v) FROM t");
      assertThat(
              (double)
                  number(
                      connection,
                      "SELECT num_distinct FROM user_tab_columns WHERE column_name = 'V'"))
          .isCloseTo((double) distinct, within(1 + 0.07 * distinct));
      for (int round = 0; round < 6; round++) {
        String[] some = new String[3];
        Arrays.setAll(
            some, at -> type.formatted((int) (Math.pow(random.nextDouble(), skew) * values)));
        for (String condition :
            List.of(
                "v = %1$s",
                "v <> %1$s",
                "v IN (%1$s, %2$s, %3$s)",
                "v < %1$s",
                "v >= %1$s AND leaf IS NOT NULL AND v <= %2$s",
                "v IS NULL OR v > %1$s")) {
          String from = " FROM t WHERE " + condition.formatted((Object[]) some);
          long actual = number(connection, "SELECT COUNT(*)" + from);
          Jdbc.execute(connection, "EXPLAIN PLAN FOR SELECT *" + from);
          long estimate =
              number(
                  connection,
                  "SELECT cardinality FROM plan_table WHERE id = 0 ORDER BY plan_id DESC LIMIT 1");
          boolean isExact = values == 7 && !percent.equals("40");
          assertThat((double) estimate)
              .as("%s, with %s values in %s leaves at %s", from, values, leaves, percent)
              .isCloseTo((double) actual, within(isExact ? 1 : 0.015 * ROWS));
        }
      }
    }
  }

  private static long number(Connection connection, String query) throws SQLException {
    return Long.parseLong(Jdbc.query(connection, query).get(0));
  }
}
