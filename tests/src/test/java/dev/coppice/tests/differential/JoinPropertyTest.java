package dev.coppice.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Every kind of join, on a random condition, gives what follows from the value of that condition
 * for each pair of rows. {@code -Dseeds=N} runs the seeds 1 to N, and {@code -Dseed=N} just one.
 */
class JoinPropertyTest {
  private static final int DEFAULT_SEEDS = 1;
  private static final int CONDITIONS = 40;

  /**
   * Two columns have each type, such as I1 and I2. Few values make ties, and long lists of rows.
   */
  private record Column(String name, String type, List<String> values) {
    Column(String name, String type, String values) {
      this(name, type, List.of(values.split(",", -1)));
    }
  }

  private static final List<Column> COLUMNS =
      List.of(
          new Column("k", "INTEGER", "1,1,1,1,1,1,1,2"),
          new Column("i", "INTEGER", "0,1,2,3,4,5,6,7,8,9,12,15,300000,-7"),
          new Column("b", "BIGINT", "0,1,2,4000000000000,9223372036854775807,-9223372036854775808"),
          new Column("w", "DECIMAL(38,2)", "0,1.5,2,3,1e30,-1e30,184467440737095518.16"),
          new Column("f", "DOUBLE", "0,-0.0,0.1,0.2,0.3,1,2,-3,1e300"),
          new Column(
              "t", "VARCHAR(30)", "a,b,ab,abcdefgh,abcdefghi,abcdefghj,a longer text than most"),
          new Column("d", "DATE", "2024-01-01,2024-01-02,2024-01-05,2024-01-09,2024-03-01"));

  private record Pair(int left, int right, Boolean truth) {}

  @TestFactory
  Stream<DynamicTest> joinsAgreeWithTheirConditions() {
    return Dice.seeds(DEFAULT_SEEDS)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> check(new Dice(seed))));
  }

  private static void check(Dice dice) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:coppice:")) {
      for (int round = 0; round < CONDITIONS; round++) {
        if (round % 10 == 0) {
          fill(connection, "l", dice);
          fill(connection, "r", dice);
        }
        check(connection, dice);
      }
    }
  }

  private static void check(Connection connection, Dice dice) throws SQLException {
    String on = condition(dice);
    List<Pair> pairs = pairs(connection, on);
    List<Pair> matches = pairs.stream().filter(pair -> Objects.equals(pair.truth, true)).toList();
    List<String> both = matches.stream().map(pair -> pair.left + " | " + pair.right).toList();
    List<Integer> lefts = pairs.stream().map(Pair::left).distinct().toList();
    List<Integer> matched = matches.stream().map(Pair::left).distinct().toList();
    List<Integer> matchedRights = matches.stream().map(Pair::right).distinct().toList();
    List<Integer> alone = lefts.stream().filter(id -> !matched.contains(id)).toList();
    List<String> left = new ArrayList<>(both);
    alone.forEach(id -> left.add(id + " | NULL"));
    List<String> full = new ArrayList<>(left);
    pairs.stream()
        .map(Pair::right)
        .distinct()
        .filter(id -> !matchedRights.contains(id))
        .forEach(id -> full.add("NULL | " + id));

    String exists = "EXISTS (SELECT 1 FROM r WHERE " + on + ")";
    expect(connection, "SELECT l.id, r.id FROM l JOIN r ON " + on, both);
    expect(connection, "SELECT l.id, r.id FROM l LEFT JOIN r ON " + on, left);
    expect(connection, "SELECT l.id, r.id FROM l FULL JOIN r ON " + on, full);
    expect(connection, "SELECT id FROM l WHERE " + exists, matched);
    expect(connection, "SELECT id FROM l WHERE NOT " + exists, alone);
    expect(connection, "SELECT id FROM l WHERE id < 0 OR " + exists, matched);
    checkIn(connection, dice, on, matches);
  }

  /** IN and ANY are unknown if no row matches, and the comparison is unknown for some. */
  private static void checkIn(Connection connection, Dice dice, String on, List<Pair> matches)
      throws SQLException {
    String one = dice.oneOf(COLUMNS).name;
    String other = dice.oneOf(COLUMNS).name;
    String operator = dice.oneOf("=", "=", "<", ">=", "<>");
    boolean isRow = dice.percent(40);
    boolean isCorrelated = dice.percent(50);
    String test =
        isRow
            ? "(l.%1$s1, l.%2$s2) IN (SELECT r.%1$s1, r.%2$s2".formatted(one, other)
            : "l.%1$s1 %2$s ANY (SELECT r.%1$s1".formatted(one, operator);
    String comparison =
        isRow
            ? "l.%1$s1 = r.%1$s1 AND l.%2$s2 = r.%2$s2".formatted(one, other)
            : "l.%1$s1 %2$s r.%1$s1".formatted(one, operator);
    Set<Pair> correlated = new HashSet<>(matches);
    Map<Integer, Integer> best = new HashMap<>();
    for (Pair pair : pairs(connection, comparison)) {
      boolean counts = !isCorrelated || correlated.contains(new Pair(pair.left, pair.right, true));
      best.merge(pair.left, !counts ? 0 : pair.truth == null ? 1 : pair.truth ? 2 : 0, Math::max);
    }
    expect(
        connection,
        "SELECT id, %s FROM l"
            .formatted(rank(test + " FROM r" + (isCorrelated ? " WHERE " + on : "") + ")")),
        best.entrySet().stream().map(each -> each.getKey() + " | " + each.getValue()).toList());
  }

  /** 0 for false, 1 for unknown and 2 for true. */
  private static String rank(String condition) {
    return "CASE (%s) WHEN TRUE THEN 2 WHEN FALSE THEN 0 ELSE 1 END".formatted(condition);
  }

  private static List<Pair> pairs(Connection connection, String condition) throws SQLException {
    String sql = "SELECT l.id, r.id, %s FROM l, r".formatted(rank(condition));
    return Jdbc.query(connection, sql).stream()
        .map(row -> Stream.of(row.split(" \\| ", -1)).map(Integer::valueOf).toList())
        .map(row -> new Pair(row.get(0), row.get(1), row.get(2) == 1 ? null : row.get(2) == 2))
        .toList();
  }

  private static void expect(Connection connection, String sql, List<?> rows) throws SQLException {
    assertThat(Jdbc.query(connection, sql).stream().sorted().toList())
        .as(sql)
        .isEqualTo(rows.stream().map(String::valueOf).sorted().toList());
  }

  private static void fill(Connection connection, String table, Dice dice) throws SQLException {
    List<String> definitions = new ArrayList<>(List.of("id INTEGER"));
    for (Column column : COLUMNS) {
      definitions.add("%1$s1 %2$s, %1$s2 %2$s".formatted(column.name, column.type));
    }
    int nulls = dice.oneOf(List.of(0, 3, 15));
    // Without their last values, columns have narrow ranges and other kinds of table.
    int spared = dice.oneOf(List.of(0, 0, 3));
    List<String> rows = new ArrayList<>();
    for (int id = 0, count = dice.oneOf(List.of(1, 9, 60, 60, 80)); id < count; id++) {
      List<String> cells = new ArrayList<>(List.of(String.valueOf(id)));
      for (Column column : COLUMNS) {
        for (int copy = 0; copy < 2; copy++) {
          String value = column.values.get(dice.between(0, column.values.size() - 1 - spared));
          cells.add(
              dice.percent(nulls) ? "NULL" : "CAST('%s' AS %s)".formatted(value, column.type));
        }
      }
      rows.add("(" + String.join(", ", cells) + ")");
    }
    Jdbc.execute(
        connection,
        "CREATE OR REPLACE TABLE %s (%s)".formatted(table, String.join(", ", definitions)),
        "INSERT INTO %s VALUES %s".formatted(table, String.join(", ", rows)));
  }

  private static String condition(Dice dice) {
    List<String> terms = new ArrayList<>(dice.percent(35) ? List.of("l.k1 = r.k1") : List.of());
    for (int count = dice.between(1, 2); count > 0; count--) {
      terms.add(dice.percent(30) ? "(%s OR %s)".formatted(term(dice), term(dice)) : term(dice));
    }
    return String.join(" AND ", terms);
  }

  private static String term(Dice dice) {
    String column = dice.oneOf(COLUMNS).name;
    boolean isTurned = dice.percent(50);
    return dice.oneOf(
            "X1 = Y1",
            "X1 = Y1 AND X2 = Y2",
            "l.id = r.id AND X1 = Y1",
            "X1 IN (Y1, Y2)",
            "(X1 = Y1 OR (X1 IS NULL AND Y1 IS NULL))",
            "COALESCE(X1 = Y1, X1 IS NULL AND Y1 IS NULL)",
            "COALESCE(X1 = Y1, TRUE)",
            "X1 = COALESCE(Y1, X1)",
            "DECODE(X1, Y1, 1, 0) = 1",
            "CASE WHEN X2 IS NULL THEN X1 ELSE Y2 END = Y1",
            "(X1 = Y1 OR Y1 IS NULL)",
            "X1 < Y1",
            "X1 >= Y1",
            "X1 <> Y1",
            "X1 IS DISTINCT FROM Y1",
            "X1 BETWEEN Y1 AND Y2",
            "X1 >= Y1 AND (X1 < Y2 OR Y2 IS NULL)",
            "(X1 IS NULL OR Y1 IS NULL OR X1 > Y1)",
            "X1 < Y1 AND X2 < Y2",
            "X1 < X2",
            "Y1 IS NULL",
            "1 = 0",
            "l.i1 = r.w1",
            "l.b1 <= r.w1",
            "l.id = r.id AND l.i1 " + dice.oneOf("<", "<=", ">", ">=") + " r.i1 / 3",
            "l.i1 - r.i1 " + dice.oneOf("=", "<", ">=") + dice.oneOf(" 2", " l.i2", " r.k1"),
            "ABS(l.i1 - r.w1) <= 1.5",
            "ABS(l.f1 - r.f1) <= 0.1",
            "DATEDIFF('day', l.d1, r.d1) BETWEEN 1 AND 4",
            "(l.i1 <> 0 AND MOD(20, l.i1) = r.i1)",
            "(r.i1 <> 0 AND l.i1 < MOD(20, r.i1))")
        .replaceAll("\\bX(\\d)", (isTurned ? "r." : "l.") + column + "$1")
        .replaceAll("\\bY(\\d)", (isTurned ? "l." : "r.") + column + "$1");
  }
}
