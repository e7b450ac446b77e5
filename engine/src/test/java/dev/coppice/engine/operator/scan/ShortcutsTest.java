package dev.coppice.engine.operator.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * A condition keeps the same rows in a WHERE, where it prunes and uses indexes, as in a CASE, where
 * it can do neither.
 */
class ShortcutsTest {
  private static final int DRAWS = Integer.getInteger("shortcuts.draws", 40);
  private static final List<String> OPERATORS = List.of("=", "<>", "<", "<=", ">", ">=");
  private static final List<String> OF_NUMBERS =
      List.of(
          "@",
          "(@ + 5)",
          "(40 - @)",
          "(@ * -3)",
          "(@ / 7)",
          "(@ / -0.3)",
          "FLOOR(@)",
          "CEIL(@)",
          "ROUND(@, -1)",
          "TRUNC(@)",
          "(-@)",
          "CAST(@ AS INTEGER)",
          "CAST(@ AS DOUBLE)");
  private static final List<String> OF_DATES =
      List.of(
          "@",
          "(@ + 3)",
          "(@ - INTERVAL '1' MONTH)",
          "(@ + INTERVAL '30' HOUR)",
          "TRUNC(@, 'MM')",
          "TRUNC(@)",
          "CAST(@ AS DATE)",
          "CAST(@ AS TIMESTAMP)");
  private static final List<String> FROM_DATES =
      List.of(
          "@",
          "@",
          "EXTRACT(YEAR FROM @)",
          "TO_CHAR(@, 'YYYY-MM')",
          "TO_CHAR(@, 'YYYYMMDD')",
          "TO_CHAR(@, 'MM')");
  private static final List<String> OF_TEXTS =
      List.of("@", "SUBSTR(@, 1, 1)", "SUBSTR(@, 1, 2)", "SUBSTR(@, 2)");

  private static Connection connection;
  private final Random random = new Random(1);

  @BeforeAll
  static void load() throws SQLException {
    connection = DriverManager.getConnection("jdbc:coppice:");
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE t (id BIGINT, k BIGINT, price DECIMAL(9,2), day DATE, moment TIMESTAMP, word VARCHAR(9))
          PARTITION BY RANGE (k) (PARTITION a VALUES LESS THAN (-20), PARTITION b VALUES LESS THAN (0),
            PARTITION c VALUES LESS THAN (MAXVALUE))
          """);
      statement.execute(
          """
          INSERT INTO t SELECT n, NULLIF(MOD(n, 101), 7) - 50, NULLIF(MOD(n, 997), 3) / 20 - 25,
            DATE '2020-11-20' + NULLIF(MOD(n, 127), 5),
            TIMESTAMP '2020-11-20 00:00:00' + MOD(n, 113) + INTERVAL '5' HOUR * MOD(n, 5),
            CAST(NULLIF(MOD(n, 211), 9) AS VARCHAR(9))
          FROM generate_series(1, 30000) AS g(n)
          """);
      for (String column : List.of("k", "price", "day", "word")) {
        statement.execute("CREATE BITMAP INDEX t_%1$s ON t (%1$s) LOCAL".formatted(column));
      }
      statement.execute("DELETE FROM t WHERE k >= 0 AND MOD(id, 11) = 0");
    }
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @Test
  void functionsOfAColumn() throws SQLException {
    for (int draw = 0; draw < DRAWS; draw++) {
      String value = function();
      String sample =
          "(SELECT MAX(%s) FROM t WHERE id = %s)".formatted(value, 1 + random.nextInt(3000));
      assertSameRows("t", value + " " + pick(OPERATORS) + " " + sample);
    }
  }

  @Test
  void joinsOnKeysAndRanges() throws SQLException {
    for (int draw = 0; draw < DRAWS; draw++) {
      String value = function();
      String bounds =
          "(SELECT MIN(%1$s) AS lo, MAX(%1$s) AS hi FROM t WHERE id BETWEEN %2$s AND %2$s + 5 GROUP BY MOD(id, 3)) b"
              .formatted(value, 1 + random.nextInt(300));
      String condition = value + " " + pick(OPERATORS) + " lo";
      assertSameRows(
          "t, " + bounds,
          random.nextBoolean()
              ? condition
              : condition + " AND hi " + pick(OPERATORS) + " " + value);
    }
  }

  @Test
  void combinationsOfIndexedColumns() throws SQLException {
    for (int draw = 0; draw < DRAWS; draw++) {
      assertSameRows("t", combination(2));
    }
  }

  private String function() {
    return switch (random.nextInt(5)) {
      case 0, 1 ->
          pick(OF_NUMBERS).replace("@", pick(OF_NUMBERS).replace("@", pick(List.of("k", "price"))));
      case 2, 3 ->
          pick(FROM_DATES)
              .replace("@", pick(OF_DATES).replace("@", pick(List.of("day", "moment"))));
      default -> pick(OF_TEXTS).replace("@", "word");
    };
  }

  private String combination(int depth) {
    String operator = " " + (random.nextBoolean() ? "=" : pick(OPERATORS)) + " ";
    return switch (random.nextInt(depth == 0 ? 5 : 14)) {
      case 0 -> "k" + operator + (random.nextInt(100) - 50);
      case 1 -> "price * 2" + operator + (random.nextInt(100) - 50);
      case 2 -> "day" + operator + "DATE '2020-12-01' + " + random.nextInt(90);
      case 3 -> "word" + operator + "'" + random.nextInt(200) + "'";
      case 4 -> pick(List.of("k", "price", "day", "word")) + " IS NULL";
      case 5, 6 -> "NOT (" + combination(depth - 1) + ")";
      case 7, 8 -> "(" + combination(depth - 1) + " AND " + combination(depth - 1) + ")";
      default -> "(" + combination(depth - 1) + " OR " + combination(depth - 1) + ")";
    };
  }

  private static void assertSameRows(String from, String condition) throws SQLException {
    String kept = " FROM %s WHERE %s".formatted(from, condition);
    String inCase = "(CASE WHEN %s THEN id END) FROM %s".formatted(condition, from);
    assertThat(valueOf("SELECT COUNT(*)" + kept))
        .as(kept)
        .isEqualTo(valueOf("SELECT COUNT" + inCase));
    assertThat(valueOf("SELECT SUM(id)" + kept)).as(kept).isEqualTo(valueOf("SELECT SUM" + inCase));
  }

  private static String valueOf(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      assertThat(result.next()).isTrue();
      return result.getString(1);
    }
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
