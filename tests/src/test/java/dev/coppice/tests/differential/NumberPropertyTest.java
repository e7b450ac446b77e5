package dev.coppice.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Strategy;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bare NUMBERs of every magnitude, through storage and the operators, against BigDecimal. */
class NumberPropertyTest {
  private static final List<String> LAYOUTS =
      List.of(
          "",
          "PARTITION BY HASH (n) PARTITIONS 3",
          "PARTITION BY RANGE (n) (PARTITION a VALUES LESS THAN (0.000000000000005),"
              + " PARTITION b VALUES LESS THAN (40), PARTITION c VALUES LESS THAN (MAXVALUE))");

  @TempDir Path directory;

  private static BigDecimal draw(Dice dice, int spread) {
    BigDecimal digits = BigDecimal.valueOf(dice.between(-50, 50));
    if (dice.percent(30)) {
      digits = digits.multiply(BigDecimal.valueOf(1_000_000_007L * dice.between(1, 999)));
    }
    return digits.movePointLeft(dice.between(0, spread)).stripTrailingZeros();
  }

  private static String sql(BigDecimal value) {
    return "CAST('" + value + "' AS NUMBER)";
  }

  private static String text(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void answersAreThoseOfExactArithmetic(int seed) throws SQLException {
    Dice dice = new Dice(seed);
    List<BigDecimal> values = new ArrayList<>();
    try (Connection db = Jdbc.open(directory)) {
      Jdbc.execute(
          db, "CREATE TABLE t (n NUMBER) " + LAYOUTS.get(seed % 3), "CREATE INDEX i ON t (n)");
      // Each load makes segments of another encoding.
      for (int spread : List.of(0, 6, 22, seed < 3 ? 90 : 14)) {
        List<BigDecimal> more = Stream.generate(() -> draw(dice, spread)).limit(60).toList();
        Jdbc.execute(
            db,
            more.stream()
                .map(each -> "('" + each + "')")
                .collect(Collectors.joining(", ", "INSERT INTO t VALUES ", "")));
        values.addAll(more);
      }
      Jdbc.execute(
          db,
          "INSERT INTO t SELECT 7 FROM generate_series(1, 5000)",
          "ALTER TABLE t MOVE",
          "DELETE FROM t WHERE n = 7",
          "CHECK DATABASE");
      values.removeIf(each -> each.compareTo(BigDecimal.valueOf(7)) == 0);
      values.sort(null);
      for (int round = 0; round < 2; round++) {
        for (Strategy strategy : Strategy.values()) {
          check(db, strategy, values, dice.oneOf(values), dice.oneOf(values));
        }
      }
    }
  }

  private static void check(
      Connection db, Strategy strategy, List<BigDecimal> values, BigDecimal one, BigDecimal other)
      throws SQLException {
    Map<String, Predicate<BigDecimal>> conditions =
        Map.of(
            "n > %s AND n <= %s", n -> n.compareTo(one) > 0 && n.compareTo(other) <= 0,
            "n IN (%s, %s)", n -> n.compareTo(one) == 0 || n.compareTo(other) == 0,
            "n <> %s AND -n * 2 < %s",
                n -> n.compareTo(one) != 0 && n.add(n).negate().compareTo(other) < 0,
            "n IN (SELECT n FROM t WHERE n BETWEEN %s AND %s)",
                n -> n.compareTo(one) >= 0 && n.compareTo(other) <= 0);
    for (Map.Entry<String, Predicate<BigDecimal>> condition : conditions.entrySet()) {
      String rows = " FROM t WHERE " + condition.getKey().formatted(sql(one), sql(other));
      List<BigDecimal> kept = values.stream().filter(condition.getValue()).toList();
      assertThat(Jdbc.query(db, strategy.prepare(db, "SELECT DISTINCT n" + rows + " ORDER BY n")))
          .as("%s%s", strategy, rows)
          .isEqualTo(kept.stream().distinct().map(NumberPropertyTest::text).toList());
      BigDecimal total = kept.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
      assertThat(Jdbc.query(db, "SELECT COALESCE(SUM(n), 0)" + rows))
          .containsExactly(text(total.round(new MathContext(34))));
    }
  }
}
