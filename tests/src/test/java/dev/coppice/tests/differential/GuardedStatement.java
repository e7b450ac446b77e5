package dev.coppice.tests.differential;

import dev.coppice.tests.support.Dice;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A random statement with expressions that fail for the bad rows of {@link GuardsPropertyTest},
 * each behind a guard that keeps those rows away. In a good row every such expression equals the
 * column N, so the statement has a twin that cannot fail.
 *
 * <p>In a shape, {@code <i>} is such an expression over the table I, {@code [i]} a condition on
 * one, {@code {i}} a condition that is true for just the good rows, and {@code {!i}} for just the
 * bad.
 */
record GuardedStatement(String text) {
  private static final Pattern GUARD = Pattern.compile("\\{(!?)(\\w)}");
  private static final Pattern CONDITION = Pattern.compile("\\[(\\w)]");
  private static final Pattern VALUE = Pattern.compile("<(\\w)>");
  private static final Pattern DRAWN = Pattern.compile("«(\\w):(.*?)»");
  private static final Pattern DRAWN_GUARD = Pattern.compile("‹(!?)(.*?)›");

  private static final List<String> VALUES =
      List.of(
          "120 / (120 / @.n)",
          "CAST(@.digits AS INTEGER)",
          "CAST(@.digits AS INTEGER)",
          "TO_NUMBER(@.digits)",
          "EXTRACT(DAY FROM TO_DATE(@.due, 'YYYY-MM-DD'))",
          "EXTRACT(DAY FROM CAST(@.due AS DATE))",
          "ROUND(EXP(LN(@.n)))",
          "@.big * 2 - @.big",
          "CAST(@.big AS SMALLINT)",
          "(SELECT x.n FROM notes x WHERE x.note = @.n)",
          "(SELECT MAX(120 / (120 / x.n)) FROM notes x WHERE x.note = @.n)",
          "(SELECT MIN(x.n * @.n / @.n) FROM notes x WHERE x.note = @.n)",
          "(SELECT SUM(x.huge) FROM notes x WHERE x.note = @.n)",
          "(SELECT COUNT(*) FROM notes x WHERE x.note BETWEEN 1 AND CAST(@.digits AS INTEGER))",
          "(SELECT MAX(x.n) FROM notes x WHERE x.note = @.n AND 120 / x.n > 0)",
          "(SELECT 120 / (120 / x.n) FROM notes x WHERE x.note = @.n ORDER BY x.n LIMIT 1)",
          "CASE WHEN EXISTS (SELECT 1 FROM notes x WHERE x.note = @.n AND 120 / x.n > 0) THEN @.n END",
          "CASE WHEN 120 IN (SELECT 120 / x.n * x.n FROM notes x WHERE x.note = @.n) THEN @.n END");

  private static final List<String> CONDITIONS =
      List.of(
          "<@> > 2",
          "<@> = 4",
          "<@> BETWEEN 2 AND 5",
          "<@> IN (1, 3, 6)",
          "(<@> < 3 OR <@> = 5)",
          "NOT <@> = 2",
          "<@> IN (SELECT y.n FROM notes y WHERE y.n > 2)",
          "<@> NOT IN (SELECT y.n FROM notes y WHERE y.n > 4)",
          "<@> > ANY (SELECT y.n FROM notes y WHERE y.n > 2)",
          "<@> < (SELECT MAX(y.n) FROM notes y)");

  private static final List<String> GUARDS =
      List.of(
          "@.n <> 0",
          "@.digits <> 'none'",
          "@.digits NOT LIKE 'n%'",
          "@.n + @.id > @.id",
          "@.n IN (SELECT z.n FROM notes z WHERE z.n > 0)",
          "EXISTS (SELECT 1 FROM notes z WHERE z.note = @.n AND z.n > 0)",
          "(SELECT COUNT(*) FROM notes z WHERE z.note = @.n) = 1");

  /** Each gives its bad rows to the expression once its {@code {...}} lets them through. */
  private static final List<String> QUERIES =
      List.of(
          "SELECT i.id FROM items i WHERE {i} AND [i]",
          "SELECT i.id FROM items i WHERE {!i} OR [i]",
          "SELECT i.id FROM items i WHERE NOT ({i} AND [i])",
          "SELECT i.id FROM items i WHERE ({i} AND [i]) OR i.day = 3",
          "SELECT i.id, CASE WHEN {i} THEN <i> END FROM items i",
          "SELECT i.id, CASE WHEN {!i} THEN -1 WHEN [i] THEN <i> ELSE <i> + 10 END FROM items i",
          "SELECT i.id, COALESCE(CASE WHEN {!i} THEN -1 END, <i>) FROM items i",
          "SELECT i.id, {i} AND [i], {!i} OR [i] FROM items i",
          "SELECT i.day, SUM(<i>) FILTER (WHERE {i}) FROM items i GROUP BY i.day",
          "SELECT i.id FROM items i JOIN kinds k ON i.kind = k.id WHERE {k} AND [i]",
          "SELECT i.id FROM items i JOIN kinds k ON i.kind = k.id AND {k} WHERE [i]",
          "SELECT i.id FROM items i, kinds k WHERE i.kind = k.id AND {i} AND [k]",
          "SELECT i.id FROM items i JOIN kinds k ON i.kind = k.id AND {k} AND <i> = <k>",
          "SELECT i.id FROM items i JOIN kinds k ON i.kind = k.id AND {i} AND i.day > <k>",
          "SELECT i.id FROM items i, kinds k WHERE i.kind = k.id AND (({k} AND [i]) OR ({i} AND i.day = 2))",
          "SELECT i.id, d.id FROM items i JOIN kinds k ON i.kind = k.id AND {k} JOIN days d ON <i> = d.id",
          "SELECT i.id, d.id FROM items i, kinds k, days d WHERE i.kind = k.id AND {i} AND <k> = d.id",
          "SELECT i.id FROM items i JOIN days d ON i.day = d.id WHERE [d]",
          "SELECT d.n, COUNT(*), SUM(i.id) FROM items i, days d, kinds k WHERE i.day = d.id AND i.kind = k.id AND {k} AND [d] AND [i] GROUP BY d.n",
          "SELECT k.n, SUM(<i>) FROM items i JOIN kinds k ON i.kind = k.id WHERE {k} GROUP BY k.n",
          "SELECT k.n, SUM(i.huge), COUNT(*) FROM items i JOIN kinds k ON i.kind + i.kind = 2 * k.id WHERE k.n > 0 GROUP BY k.n",
          "SELECT i.id, k.id FROM items i LEFT JOIN kinds k ON i.kind = k.id AND {i} AND [k]",
          "SELECT i.id, k.id FROM items i LEFT JOIN kinds k ON i.kind = k.id AND {k} AND <i> = k.n",
          "SELECT i.id, k.id FROM items i RIGHT JOIN kinds k ON i.kind = k.id AND {k} AND [i]",
          "SELECT i.id, k.id FROM items i FULL JOIN kinds k ON i.kind = k.id AND k.n > 0 AND <i> = k.n",
          "SELECT i.id, k.id FROM items i FULL JOIN (SELECT * FROM kinds ORDER BY id LIMIT 99) k ON i.kind = k.id AND k.n > 0 AND <i> = k.n",
          "SELECT i.id, k.r FROM (SELECT kinds.*, RANK() OVER (ORDER BY id) AS r FROM kinds) k FULL JOIN items i ON i.kind = k.id AND {k} AND <i> = k.n",
          "SELECT i.id, k.id FROM (SELECT * FROM items WHERE RANDOM() < 2) i FULL JOIN (SELECT * FROM kinds WHERE RANDOM() < 2) k ON i.kind = k.id AND {k} AND <i> = <k>",
          "SELECT i.id FROM items i LEFT JOIN kinds k ON i.kind = k.id WHERE COALESCE(k.n, 0) <> 0 AND [i]",
          "SELECT i.id FROM items i SEMI JOIN kinds k ON i.kind = k.id AND {k} WHERE [i]",
          "SELECT i.id FROM items i ANTI JOIN kinds k ON i.kind = k.id AND {k} AND [i]",
          "SELECT i.id FROM items i WHERE EXISTS (SELECT 1 FROM kinds k WHERE k.id = i.kind AND {k} AND [i])",
          "SELECT i.id FROM items i WHERE {i} AND NOT EXISTS (SELECT 1 FROM kinds k WHERE k.id = i.kind AND [k])",
          "SELECT k.id FROM kinds k WHERE {!k} OR k.n NOT IN (SELECT <i> FROM items i WHERE i.kind = k.id)",
          "SELECT k.id, (SELECT SUM(<i>) FROM items i WHERE i.kind = k.id) FROM kinds k WHERE {k}",
          "SELECT k.id, CASE WHEN {k} THEN (SELECT COUNT(*) FROM items i WHERE i.kind = k.id AND [i]) END FROM kinds k",
          "SELECT k.id, t.v FROM (SELECT * FROM kinds k WHERE {k}) k, LATERAL (SELECT MAX(<i>) AS v FROM items i WHERE i.kind = k.id) t",
          "SELECT i.id FROM (SELECT * FROM items i WHERE {i}) i WHERE [i]",
          "SELECT i.id FROM (SELECT i.* FROM items i JOIN kinds k ON i.kind = k.id WHERE {k}) i JOIN days d ON i.day = d.id WHERE [i]",
          "SELECT t.id FROM (SELECT i.id, i.day, <i> AS v FROM items i JOIN kinds k ON i.kind = k.id WHERE {k}) t JOIN days d ON t.v = d.id WHERE t.v > 1",
          "SELECT i.id FROM (SELECT * FROM items ORDER BY n DESC, id LIMIT 5) i WHERE [i]",
          "SELECT i.id FROM (SELECT * FROM items i WHERE {i} UNION ALL SELECT i.* FROM items i JOIN kinds k ON i.kind = k.id AND k.n > 0) i WHERE [i]",
          "WITH w AS (SELECT i.* FROM items i JOIN kinds k ON i.kind = k.id WHERE {k}) SELECT i.id FROM w i WHERE [i] UNION ALL SELECT i.id FROM w i WHERE [i]",
          "SELECT i.n, COUNT(*) FROM items i WHERE {i} GROUP BY i.n, i.digits, i.due, i.big HAVING [i]",
          "SELECT i.n FROM items i GROUP BY i.n, i.digits, i.due, i.big HAVING SUM(i.n) > 0 AND [i]",
          "SELECT i.id FROM items i WHERE {i} QUALIFY [i] AND RANK() OVER (ORDER BY i.id) > 1",
          "SELECT i.id FROM items i QUALIFY SUM(i.n) OVER (PARTITION BY i.n, i.digits, i.due, i.big) > 0 AND [i]");

  private static final List<String> CHANGES =
      List.of(
          "UPDATE items i SET day = <i> WHERE {i} AND [i]",
          "UPDATE items i SET day = CASE WHEN {i} THEN <i> ELSE 9 END",
          "DELETE FROM items i USING kinds k WHERE i.kind = k.id AND {k} AND [i]",
          "MERGE INTO items i USING kinds k ON i.kind = k.id WHEN MATCHED AND {k} THEN UPDATE SET day = <i>",
          "MERGE INTO items i USING kinds k ON i.kind = k.id WHEN MATCHED AND {!k} THEN DELETE WHEN MATCHED AND [i] THEN UPDATE SET day = <k>",
          "MERGE INTO items i USING kinds k ON i.id = -k.id WHEN NOT MATCHED AND {k} THEN INSERT (id, day) VALUES (-k.id, <k>)");

  static List<GuardedStatement> queries(Dice dice) {
    return QUERIES.stream().map(shape -> draw(shape, dice)).toList();
  }

  static List<GuardedStatement> changes(Dice dice) {
    return CHANGES.stream().map(shape -> draw(shape, dice)).toList();
  }

  private static GuardedStatement draw(String shape, Dice dice) {
    String text =
        CONDITION.matcher(shape).replaceAll(at -> dice.oneOf(CONDITIONS).replace("@", at.group(1)));
    text =
        VALUE
            .matcher(text)
            .replaceAll(at -> "«@:%s»".formatted(dice.oneOf(VALUES)).replace("@", at.group(1)));
    return new GuardedStatement(
        GUARD
            .matcher(text)
            .replaceAll(
                at -> "‹" + at.group(1) + dice.oneOf(GUARDS).replace("@", at.group(2)) + "›"));
  }

  String guarded() {
    return withGuards(DRAWN.matcher(text).replaceAll("($2)"));
  }

  /** The same answer, from nothing that can fail. */
  String twin() {
    return withGuards(DRAWN.matcher(text).replaceAll("$1.n"));
  }

  /** Not where a cast keeps the order of its column: pruning rules out the rows that overflow. */
  boolean failsUnguarded() {
    return DRAWN_GUARD.matcher(text).find() && !text.contains("AS SMALLINT");
  }

  /** With guards that let every row through, so that it must fail. */
  String unguarded() {
    return DRAWN_GUARD
        .matcher(DRAWN.matcher(text).replaceAll("($2)"))
        .replaceAll(at -> at.group(1).isEmpty() ? "1 = 1" : "1 = 0");
  }

  private static String withGuards(String sql) {
    return DRAWN_GUARD.matcher(sql).replaceAll(at -> at.group(1).isEmpty() ? "$2" : "NOT ($2)");
  }
}
