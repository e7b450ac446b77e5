package dev.coppice.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random expressions give the same answers and the same errors with fusion off and forced. */
class FusionPropertyTest {
  private static final List<String> NUMBERS =
      List.of("tiny", "small", "medium", "huge", "money", "rate", "bare", "tens", "real");
  private static final List<String> LITERALS =
      List.of(
          "0",
          "1",
          "-1",
          "7",
          "100",
          "0.5",
          "-2.25",
          "1000000007",
          "4611686018427387904",
          "NULL",
          "2.5e0");

  @TempDir Path directory;
  private Dice dice;

  static IntStream seeds() {
    return Dice.seeds(2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void loopsAgreeWithKernels(int seed) throws SQLException {
    dice = new Dice(seed);
    try (Connection kernels = Jdbc.open(directory);
        Connection loops = Jdbc.open(directory)) {
      load(kernels);
      Jdbc.execute(kernels, "ALTER SESSION SET fusion_enabled = FALSE");
      Jdbc.execute(loops, "ALTER SESSION SET fusion_enabled = FORCE");
      int answered = 0;
      for (int round = 0; round < 70; round++) {
        String query = query();
        List<String> expected = outcome(kernels, query);
        assertThat(outcome(loops, query)).as("seed %s: %s", seed, query).isEqualTo(expected);
        answered += expected.equals(List.of("fails")) ? 0 : 1;
      }
      assertThat(answered).isBetween(30, 69);
    }
  }

  /** The partitions differ in their ranges, their widths of codes and their NULLs. */
  private static void load(Connection db) throws SQLException {
    Jdbc.execute(
        db,
        """
        CREATE TABLE t (id INTEGER, tiny SMALLINT, small INTEGER, medium INTEGER, huge BIGINT, money DECIMAL(10,2),
          rate DECIMAL(9,6), bare NUMBER, tens BIGINT, real DOUBLE, day DATE, moment TIMESTAMP, flag BOOLEAN, label VARCHAR(9))
        PARTITION BY RANGE (id) (PARTITION a VALUES LESS THAN (2500), PARTITION b VALUES LESS THAN (MAXVALUE))""",
        """
        INSERT INTO t SELECT n, 1 + MOD(a, 9), NULLIF(MOD(a, 41) - 20, CASE WHEN n < 2500 THEN 99 ELSE 3 END) * (1 + FLOOR(n / 2500) * 40),
          CASE WHEN MOD(n, 11) > 0 THEN a - 1000000000 END, (a - 1073741824) * CASE WHEN n < 2500 THEN 1 ELSE 8589934591 END,
          (MOD(a, 100003) - 50) * 0.01, CASE WHEN MOD(n, 3) = 0 THEN MOD(a, 1999) * 0.000125 END, MOD(a, 777) * 0.5, MOD(a, 50) * 1000,
          CASE MOD(n, 400) WHEN 0 THEN NULL WHEN 1 THEN -0e0 WHEN 2 THEN CAST('NaN' AS DOUBLE) ELSE (MOD(a, 2001) - 1000) / 8e0 END,
          CASE WHEN MOD(n, 13) > 0 THEN DATE '1969-11-01' + MOD(a, 200) END,
          TIMESTAMP '1969-12-01 00:00:00' + MOD(a, 9000000) * INTERVAL '1' SECOND,
          CASE WHEN MOD(n, 5) > 0 THEN MOD(a, 3) = 0 END, CASE WHEN MOD(n, 7) > 0 THEN 'L' || MOD(a, 4) END
        FROM (SELECT n, MOD(n * n * 48271 + n, 2147483647) AS a FROM generate_series(0, 5999) AS g(n))""");
  }

  /** Where several rows fail, either error is right. */
  private static List<String> outcome(Connection db, String query) {
    try {
      return Jdbc.query(db, query);
    } catch (SQLException failure) {
      assertThat(failure.getSQLState()).as("%s: %s", query, failure).matches("22...|42...");
      return List.of("fails");
    }
  }

  private String query() {
    String from = " FROM t" + (dice.percent(60) ? " WHERE " + condition(2) : "");
    if (dice.percent(35)) {
      return "SELECT id, " + (dice.percent(75) ? number(3) : condition(2)) + from + " ORDER BY id";
    }
    String calls =
        IntStream.range(0, dice.between(1, 4))
            .mapToObj(any -> aggregate())
            .collect(Collectors.joining(", "));
    String key =
        dice.oneOf(
            List.of(
                "tiny",
                "label",
                "small",
                "flag",
                "MONTH(day)",
                "DATE_TRUNC('week', moment)",
                "FLOOR(real / 50) + 0",
                "CASE WHEN small < 0 THEN 'low' WHEN flag THEN 'set' END"));
    return dice.percent(35)
        ? "SELECT " + calls + from
        : "SELECT %s, %s%s GROUP BY 1 ORDER BY 1".formatted(key, calls, from);
  }

  private String aggregate() {
    String call =
        dice.percent(10)
            ? "COUNT(*)"
            : dice.oneOf(List.of("SUM", "SUM", "AVG", "MIN", "MAX", "COUNT"))
                + "("
                + number(2)
                + ")";
    return call + (dice.percent(20) ? " FILTER (WHERE " + condition(1) + ")" : "");
  }

  private String number(int depth) {
    if (depth == 0 || dice.percent(15)) {
      return dice.oneOf(dice.percent(75) ? NUMBERS : LITERALS);
    }
    String form =
        dice.oneOf(
            List.of(
                "(# + #)",
                "(# - #)",
                "(# * #)",
                "(# / #)",
                "(# / NULLIF(#, 0))",
                "(# * 100 / tiny)",
                "ROUND(# / tiny, 2)",
                "FLOOR(# / 7)",
                "(# / 4)",
                "MOD(#, 7)",
                "MOD(#, tiny)",
                "(0 - #)",
                "ABS(#)",
                "ROUND(#, 1)",
                "TRUNC(#, -2)",
                "CEIL(#)",
                "GREATEST(#, #)",
                "LEAST(#, #)",
                "COALESCE(#, #)",
                "CASE WHEN ? THEN # END",
                "CASE WHEN ? THEN # WHEN ? THEN # ELSE # END",
                "CASE WHEN small <> 0 THEN # / small ELSE 0 END",
                "CAST(# AS INTEGER)",
                "CAST(# AS DECIMAL(12,3))",
                "CAST(# AS DOUBLE)",
                "(@ - @)",
                "EXTRACT(HOUR FROM moment)",
                "MINUTE(moment)",
                "DATEDIFF('month', @, moment)",
                "DATEDIFF('hour', moment, @)",
                "DAYOFWEEK(@)",
                "SIGN(#)",
                "WIDTH_BUCKET(#, -5, 77.5, 9)",
                "(moment - @)",
                "((moment - @) * 24)",
                "EXTRACT(EPOCH FROM moment + INTERVAL '90' MINUTE)",
                "TIMESTAMPDIFF(HOUR, @, moment)",
                "LENGTH(label || flag)"));
    return filled(form, depth);
  }

  private String condition(int depth) {
    List<String> simple =
        List.of(
            "# < #",
            "# >= #",
            "# = #",
            "# <> #",
            "# IS NULL",
            "# IS NOT DISTINCT FROM #",
            "# IN (1, 2.5, NULL)",
            "# NOT IN (0, 7)",
            "flag",
            "label = 'L1'",
            "label IS NULL",
            "@ > moment",
            "@ <= @",
            "MONTH(day) = 12",
            "MOD(small, 3) = 1",
            "tiny > 4",
            "real > 10",
            "rate IS NULL",
            "# / tiny > #",
            "# / tiny = # / 3",
            "moment - @ < INTERVAL '3' DAY",
            "@ + INTERVAL '2' DAY > moment");
    return depth > 0 && dice.percent(50)
        ? filled(dice.oneOf(List.of("(? AND ?)", "(? OR ?)", "(? OR ? AND ?)", "(NOT ?)")), depth)
        : "(" + filled(dice.oneOf(simple), Math.max(1, depth)) + ")";
  }

  private String day() {
    return dice.oneOf(
        List.of(
            "day",
            "(day + tiny)",
            "(day - small)",
            "CAST(moment AS DATE)",
            "CAST(DATE_TRUNC('hour', moment) AS DATE)",
            "DATE '1970-01-01'"));
  }

  /** Puts a number for each #, a condition for each ? and a day for each @. */
  private String filled(String form, int depth) {
    return form.chars()
        .mapToObj(
            mark ->
                mark == '#'
                    ? number(depth - 1)
                    : mark == '?'
                        ? condition(depth - 1)
                        : mark == '@' ? day() : Character.toString(mark))
        .collect(Collectors.joining());
  }
}
