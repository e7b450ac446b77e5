package dev.coppice.tests.cluster;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever happens to the facts and the dimensions, a clustered table answers as a plain copy does.
 */
class ClusteringPropertyTest {
  private static final int STEPS = 14;

  @TempDir Path directory;

  @TestFactory
  Stream<DynamicTest> aClusteredTableAnswersAsAPlainOne() {
    return Dice.seeds(2).mapToObj(seed -> dynamicTest("seed " + seed, () -> check(seed)));
  }

  private void check(int seed) throws SQLException {
    Dice dice = new Dice(seed);
    Path database = directory.resolve("seed-" + seed);
    try (Connection user = Jdbc.open(database);
        Connection other = Jdbc.open(database)) {
      String columns =
          "(k %s, code VARCHAR(9), v INTEGER) "
              .formatted(dice.oneOf("INTEGER", "NUMBER", "DECIMAL(30, 2)"));
      String partitions = dice.oneOf("", "PARTITION BY HASH (v) PARTITIONS 2");
      execute(
          user,
          "CREATE TABLE d AS SELECT n * %s AS k, MOD(n * 7, 5) AS a, MOD(n, 11) AS b FROM generate_series(1, 900) AS g(n)"
              .formatted(dice.between(1, 2)),
          "CREATE TABLE e AS SELECT 'c' || n AS code, NULLIF(MOD(n, 4), 0) AS c FROM generate_series(1, 40) AS g(n)",
          "CREATE TABLE plain " + columns + partitions,
          "CREATE TABLE f " + columns + partitions + " CLUSTERING " + order(dice),
          dice.oneOf("CREATE BITMAP INDEX i ON f (k)", "CREATE BITMAP INDEX i ON f (code)"));
      change(user, load(dice, 60_000));
      for (int step = 0; step < STEPS; step++) {
        execute(user, "BEGIN");
        change(user, ofFacts(dice));
        execute(dice.percent(50) ? user : other, ofDimensions(dice));
        compare(user, dice);
        for (int loads = dice.percent(15) ? 9 : 0; loads > 0; loads--) {
          change(other, load(dice, 40));
        }
        execute(user, dice.percent(15) ? "ROLLBACK" : "COMMIT");
        compare(other, dice);
      }
      assertThat(query(user, "SELECT * FROM f EXCEPT ALL SELECT * FROM plain")).isEmpty();
      assertThat(query(user, "SELECT * FROM plain EXCEPT ALL SELECT * FROM f")).isEmpty();
      execute(user, "CHECK DATABASE");
    }
  }

  private static String order(Dice dice) {
    return "f JOIN d ON (f.k = d.k) JOIN e ON (f.code = e.code) BY "
        + dice.oneOf(
            "LINEAR ORDER (a, b, c)",
            "LINEAR ORDER (a, c, b)",
            "LINEAR ORDER (c, a, v)",
            "INTERLEAVED ORDER ((a, b), c)",
            "INTERLEAVED ORDER (a, b, v, c)");
  }

  /** Some of its keys are NULL, and some are in no dimension. */
  private static String load(Dice dice, int rows) {
    return "INSERT INTO # SELECT NULLIF(MOD(n * %s, %s), 17), 'c' || MOD(n, 43), MOD(n, 1000) FROM generate_series(1, %s) AS g(n)"
        .formatted(
            dice.between(1, 999), dice.oneOf(List.of(887, 1009)), dice.between(rows / 2, rows));
  }

  private static String ofFacts(Dice dice) {
    return dice.oneOf(
        load(dice, 20_000),
        load(dice, 40),
        "DELETE FROM # WHERE v = " + dice.between(0, 40),
        "UPDATE # SET k = k + 1 WHERE v < " + dice.oneOf("3", "900"),
        "UPDATE # SET code = 'c1' WHERE k < 500",
        "ALTER TABLE f MOVE",
        "ALTER TABLE f MODIFY CLUSTERING " + order(dice));
  }

  private static String ofDimensions(Dice dice) {
    int key = dice.between(0, 1100);
    return dice.oneOf(
        "UPDATE d SET a = %s WHERE k = %s".formatted(dice.between(0, 4), key),
        "UPDATE d SET k = k + 1 WHERE b = " + dice.between(0, 10),
        "DELETE FROM d WHERE k BETWEEN %s AND %1$s + 9".formatted(key),
        "INSERT INTO d VALUES (%s, %s, NULL), (NULL, 1, 1)".formatted(key, dice.between(0, 4)),
        "INSERT INTO e VALUES ('c%s', %s)".formatted(dice.between(38, 42), dice.between(1, 3)),
        "UPDATE e SET c = 2 WHERE code = 'c%s'".formatted(dice.between(1, 40)));
  }

  /** A # stands for each of the two tables. */
  private static void change(Connection connection, String sql) throws SQLException {
    execute(
        connection,
        Stream.of("f", "plain")
            .map(table -> sql.replace("#", table))
            .distinct()
            .toArray(String[]::new));
  }

  private static void compare(Connection connection, Dice dice) throws SQLException {
    String onD = dice.oneOf("a = 1", "a <> 2", "a = 3 AND b < 4", "b = 7", "b IS NULL", "a >= 0");
    String onE = dice.oneOf("c = 2", "c IS NULL", "c < 3");
    for (String rest :
        List.of(
            "JOIN d ON x.k = d.k WHERE " + onD,
            "JOIN d ON x.k = d.k JOIN e ON x.code = e.code WHERE %s AND %s".formatted(onD, onE),
            dice.oneOf(
                "JOIN d ON x.k IS NOT DISTINCT FROM d.k WHERE " + onD,
                "WHERE code IN (SELECT code FROM e WHERE %s)".formatted(onE),
                "WHERE k IN (5, 17, %s)".formatted(dice.between(880, 1009)),
                "WHERE k IS NULL OR k > " + dice.between(0, 1000)))) {
      String sql = "SELECT COUNT(*), SUM(v) FROM # x " + rest;
      assertThat(query(connection, sql.replace("#", "f")))
          .as(sql)
          .isEqualTo(query(connection, sql.replace("#", "plain")));
    }
  }
}
