package dev.coppice.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Strategy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * An expression that can fail does so just if its guards let a bad row through, under every {@link
 * Strategy}. {@code -Dseeds=N} runs the seeds 1 to N, and {@code -Dseed=N} just that one.
 *
 * <p>A row is bad if its N is 0. An item is as good as its kind, and no item has a bad day.
 */
class GuardsPropertyTest {
  private static final int DEFAULT_SEEDS = 3;
  private static final String COLUMNS =
      "id INTEGER, n INTEGER, digits VARCHAR(9), due VARCHAR(10), big BIGINT, huge DECIMAL(32,0)";
  private static final String HUGE = "9".repeat(38);
  private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d+");

  @TestFactory
  Stream<DynamicTest> onlyRowsThatPassTheGuardsFail() {
    return Dice.seeds(DEFAULT_SEEDS)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> check(new Dice(seed))));
  }

  private static void check(Dice dice) throws SQLException {
    try (Connection coppice = DriverManager.getConnection("jdbc:coppice:");
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      fill(dice, coppice, duckDb);
      for (GuardedStatement query : GuardedStatement.queries(dice)) {
        List<String> expected = answer(duckDb, query.twin());
        for (Strategy strategy : Strategy.values()) {
          String sql = strategy.prepare(coppice, query.guarded());
          assertThat(answer(coppice, sql)).as("%s: %s", strategy, sql).isEqualTo(expected);
        }
        checkFailsUnguarded(query, dice, coppice);
      }
      coppice.setAutoCommit(false);
      for (GuardedStatement change : GuardedStatement.changes(dice)) {
        List<String> expected = itemsAfter(coppice, change.twin());
        String sql = dice.oneOf(List.of(Strategy.values())).prepare(coppice, change.guarded());
        assertThat(itemsAfter(coppice, sql)).as(sql).isEqualTo(expected);
        checkFailsUnguarded(change, dice, coppice);
      }
    }
  }

  private static void checkFailsUnguarded(GuardedStatement statement, Dice dice, Connection coppice)
      throws SQLException {
    if (statement.failsUnguarded()) {
      String sql = dice.oneOf(List.of(Strategy.values())).prepare(coppice, statement.unguarded());
      assertThatExceptionOfType(SQLException.class)
          .as(sql)
          .isThrownBy(
              () -> {
                if (sql.startsWith("SELECT") || sql.startsWith("WITH")) {
                  Jdbc.query(coppice, sql);
                } else {
                  Jdbc.execute(coppice, sql);
                }
              })
          .satisfies(failure -> assertThat(failure.getSQLState()).as(sql).matches("2[12]..."));
    }
  }

  /**
   * Any of the tables may be the largest, so that each is built in some plans and streams in some.
   */
  private static void fill(Dice dice, Connection coppice, Connection duckDb) throws SQLException {
    int kinds = dice.oneOf(List.of(8, 8, 400));
    IntUnaryOperator ofKind = kind -> kind % 7;
    List<String> items = new ArrayList<>();
    for (int id = 1, count = dice.oneOf(List.of(40, 300)); id <= count; id++) {
      int kind = id <= 8 ? id : dice.between(1, kinds);
      items.add(
          "(%s, %s, %s)".formatted(row(id, ofKind.applyAsInt(kind)), kind, dice.between(1, 9)));
    }
    String rows =
        """
        CREATE TABLE kinds (%1$s); INSERT INTO kinds VALUES %2$s;
        CREATE TABLE days (%1$s); INSERT INTO days VALUES %3$s;
        INSERT INTO items VALUES %4$s;
        CREATE TABLE notes (note INTEGER, n INTEGER, huge DECIMAL(38,0));
        INSERT INTO notes SELECT id, id, id FROM days WHERE id <= 6;
        INSERT INTO notes VALUES (0, 0, %5$s), (0, 0, %5$s)"""
            .formatted(
                COLUMNS,
                rows(kinds, ofKind),
                rows(dice.oneOf(List.of(12, 500)), day -> day <= 9 ? 1 + day % 6 : 0),
                String.join(", ", items),
                HUGE);
    String table = "CREATE TABLE items (%s, kind INTEGER, day INTEGER)".formatted(COLUMNS);
    Jdbc.execute(duckDb, table);
    Jdbc.execute(
        coppice,
        table + " PARTITION BY HASH (%s) PARTITIONS 4".formatted(dice.oneOf("day", "kind", "n")),
        "CREATE BITMAP INDEX by_kind ON items (kind) LOCAL",
        "CREATE BITMAP INDEX by_day ON items (day) LOCAL");
    Jdbc.execute(duckDb, rows.split(";"));
    Jdbc.execute(coppice, rows.split(";"));
  }

  private static String rows(int count, IntUnaryOperator n) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(id -> "(" + row(id, n.applyAsInt(id)) + ")")
        .collect(Collectors.joining(", "));
  }

  private static String row(int id, int n) {
    return n == 0
        ? "%s, 0, 'none', 'soon', %s, %s".formatted(id, Long.MAX_VALUE, "9".repeat(32))
        : "%1$s, %2$s, '%2$s', '2031-05-0%2$s', %2$s, %2$s".formatted(id, n);
  }

  private static List<String> itemsAfter(Connection coppice, String change) throws SQLException {
    try {
      Jdbc.execute(coppice, change);
    } catch (SQLException failure) {
      throw new AssertionError(change, failure);
    }
    List<String> items = answer(coppice, "SELECT id, day FROM items");
    coppice.rollback();
    return items;
  }

  private static List<String> answer(Connection connection, String sql) {
    try {
      return Jdbc.query(connection, sql).stream()
          .map(
              row ->
                  FRACTION
                      .matcher(row)
                      .replaceAll(
                          at -> new BigDecimal(at.group()).stripTrailingZeros().toPlainString()))
          .sorted()
          .toList();
    } catch (SQLException failure) {
      throw new AssertionError(sql + ": " + failure.getMessage(), failure);
    }
  }
}
