package dev.coppice.tests.limits;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.tests.support.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Statements that are very long or very deep, and the tables that they read. */
final class Shapes {
  /** A query and its first row. */
  record Large(String name, String sql, String firstRow) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A query that works at one size, with the first row given, and is past a limit at another. */
  record Bounded(
      String name,
      ProductLimit limit,
      IntFunction<String> sql,
      int within,
      String firstRow,
      int past) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final int LIST = 100_000;
  private static final int TERMS = 5_000;
  private static final String COUNT = "SELECT COUNT(*) FROM f WHERE ";

  private Shapes() {}

  /** F has k and a from 1 to 1,000, b = k + 1 and s = 's' || k. ONE has one row, with x = 1. */
  static void createTables(Connection connection) throws SQLException {
    Jdbc.execute(
        connection,
        "CREATE TABLE f (k INTEGER, a INTEGER, b INTEGER, s VARCHAR, d DATE) PARTITION BY RANGE (k) INTERVAL (100) (PARTITION p VALUES LESS THAN (100))",
        "INSERT INTO f SELECT n, n, n + 1, 's' || n, DATE '2000-01-01' + n FROM generate_series(1, 1000) AS g(n)",
        "CREATE BITMAP INDEX f_a ON f (a) LOCAL",
        "CREATE BITMAP INDEX f_b ON f (b) LOCAL",
        "CREATE TABLE one AS SELECT 1 x",
        "CREATE VIEW v0 AS SELECT x FROM one",
        "CREATE VIEW twice0 AS SELECT x FROM one",
        "BEGIN");
    for (int n = 1; n <= ProductLimit.VIEW_DEPTH.value(); n++) {
      Jdbc.execute(
          connection, "CREATE VIEW v%s AS SELECT x + 1 x FROM v%s WHERE x > 0".formatted(n, n - 1));
    }
    for (int n = 1; n <= 10; n++) {
      Jdbc.execute(
          connection,
          "CREATE VIEW twice%s AS SELECT * FROM twice%s UNION ALL SELECT * FROM twice%2$s"
              .formatted(n, n - 1));
    }
    Jdbc.execute(connection, "COMMIT");
  }

  static List<Large> large() {
    List<Large> all = new ArrayList<>();
    for (String not : List.of("", "NOT ")) {
      String rows = not.isEmpty() ? "100" : "900";
      all.add(
          new Large(
              not + "IN numbers", COUNT + "a " + not + "IN (" + each(LIST, "@0", ",") + ")", rows));
      all.add(
          new Large(
              not + "IN on the key",
              COUNT + "k " + not + "IN (" + each(LIST, "@0", ",") + ")",
              rows));
      all.add(
          new Large(
              not + "IN texts",
              COUNT + "s " + not + "IN (" + each(LIST, "'s@0'", ",") + ")",
              rows));
      all.add(
          new Large(
              not + "IN binds",
              COUNT + "k " + not + "IN (" + each(LIST, "?", ",") + ")",
              not.isEmpty() ? "1000" : "0"));
    }
    all.addAll(
        List.of(
            new Large(
                "IN on an expression", COUNT + "a + b IN (" + each(LIST, "@", ",") + ")", "1000"),
            new Large(
                "IN on a function of the key",
                COUNT + "k + 1 IN (" + each(LIST, "@0", ",") + ")",
                "100"),
            new Large(
                "IN across a join",
                "SELECT COUNT(*) FROM f JOIN f g ON f.k = g.a WHERE f.k IN ("
                    + each(LIST, "@0", ",")
                    + ")",
                "100"),
            new Large("IN of rows", COUNT + "(a, b) IN (" + each(TERMS, "(@, 3)", ",") + ")", "1"),
            new Large("OR on a column", COUNT + each(TERMS, "a = @0", " OR "), "100"),
            new Large("OR on the key", COUNT + each(TERMS, "k = @0", " OR "), "100"),
            new Large("OR of ranges", COUNT + each(TERMS, "k BETWEEN @0 AND @1", " OR "), "199"),
            new Large("OR on columns", COUNT + each(TERMS / 2, "a = @0 OR b = @0", " OR "), "200"),
            new Large("OR of pairs", COUNT + each(TERMS, "(k = @ AND s = 's@')", " OR "), "1000"),
            new Large("OR of functions", COUNT + each(TERMS, "k + 1 = @0", " OR "), "100"),
            new Large("OR of patterns", COUNT + each(TERMS, "s LIKE 's@0%'", " OR "), "181"),
            new Large("OR of binds", COUNT + each(TERMS, "k = ?", " OR "), "1000"),
            new Large(
                "OR across a join",
                "SELECT COUNT(*) FROM f, one WHERE " + each(TERMS, "(k = @ AND x = @)", " OR "),
                "1"),
            new Large(
                "OR of equal ANDs",
                COUNT
                    + "("
                    + each(TERMS / 2, "a <> @0", " AND ")
                    + " AND b = 2) OR ("
                    + each(TERMS / 2, "a <> @0", " AND ")
                    + " AND b = 3)",
                "2"),
            new Large("AND on a column", COUNT + each(TERMS, "a <> @0", " AND "), "900"),
            new Large("AND on the key", COUNT + each(TERMS, "k <> @0", " AND "), "900"),
            new Large("AND on columns", COUNT + each(TERMS, "a + b <> @0", " AND "), "1000"),
            new Large("AND of ORs", COUNT + each(TERMS, "(k <> @0 OR b = 11)", " AND "), "901"),
            new Large(
                "AND across a join",
                "SELECT COUNT(*) FROM f JOIN f g ON f.k = g.a WHERE "
                    + each(TERMS, "f.k <> @0", " AND "),
                "900"),
            new Large(
                "VALUES",
                "SELECT COUNT(*), MAX(n) FROM (VALUES "
                    + each(LIST, "(@, 's@')", ",")
                    + ") v(n, s)",
                "100000 | 100000"),
            new Large(
                "searched CASE",
                "SELECT SUM(CASE " + each(TERMS, "WHEN a = @ THEN @", " ") + " END) FROM f",
                "500500"),
            new Large(
                "simple CASE",
                "SELECT SUM(CASE s " + each(TERMS, "WHEN 's@' THEN a", " ") + " END) FROM f",
                "500500"),
            new Large(
                "CASE as a key",
                "SELECT CASE a "
                    + each(TERMS, "WHEN @ THEN 7", " ")
                    + " END c, COUNT(*) FROM f GROUP BY c",
                "7 | 1000"),
            new Large(
                "COALESCE of many",
                "SELECT COALESCE(" + each(TERMS, "NULLIF(x, 1)", ",") + ", 2) FROM one",
                "2"),
            new Large(
                "nested COALESCE",
                "SELECT " + nested(150, "COALESCE(@ + 1, 0)", "x") + " FROM one",
                "151"),
            new Large("nested constant NVL", "SELECT " + nested(150, "NVL(@ + 1, 0)", "?"), "151"),
            new Large(
                "nested NULLIF",
                "SELECT SUM(" + nested(150, "NULLIF(@, 7)", "a") + ") FROM f",
                "500493"),
            new Large(
                "nested DECODE",
                "SELECT MAX("
                    + nested(150, "DECODE(@, 's1', 's2', 's2', 's1', 'other')", "s")
                    + ") FROM f",
                "s2"),
            new Large(
                "nested BETWEEN", COUNT + nested(150, "(@ BETWEEN TRUE AND TRUE)", "(k < 4)"), "3"),
            new Large("nested IN", COUNT + nested(150, "(@ IN (a = 0, TRUE))", "(k < 4)"), "1000"),
            new Large(
                "nested ANY", COUNT + nested(150, "(@ >= ALL (TRUE, FALSE))", "(k < 4)"), "3"),
            new Large(
                "nested AND and OR",
                COUNT + nested(90, "NOT (a > 1 AND (b = 0 OR @))", "k < 4"),
                "3"),
            new Large(
                "nested functions of the key", COUNT + nested(150, "(@ + 1)", "k") + " < 154", "3"),
            new Large(
                "doubling projections",
                nested(90, "SELECT x - x + 1 x FROM (@) WHERE x + x > 0", "SELECT x FROM one"),
                "1"),
            new Large(
                "WITH that joins the last twice",
                withChain(100, "SELECT a.x FROM # a, # b WHERE a.x = b.x"),
                "1"),
            new Large(
                "WITH that unites the last twice",
                withChain(100, "SELECT x FROM # WHERE x > 0 UNION SELECT x FROM # WHERE x < @"),
                "1"),
            new Large("views that double", "SELECT COUNT(*) FROM twice10", "1024"),
            new Large(
                "scalar subqueries",
                "SELECT " + each(300, "(SELECT x + @ FROM one)", " + "),
                "45450"),
            new Large(
                "EXISTS side by side",
                "SELECT COUNT(*) FROM one WHERE "
                    + each(150, "EXISTS (SELECT 1 FROM f WHERE k = x + @)", " AND "),
                "1"),
            new Large(
                "aggregates",
                "SELECT c1 FROM (SELECT " + each(2000, "SUM(a + @) c@", ",") + " FROM f)",
                "501500"),
            new Large(
                "windows",
                "SELECT " + each(200, "SUM(x) OVER (ORDER BY x + @)", " + ") + " FROM one",
                "200")));
    return all;
  }

  static List<Bounded> bounded() {
    return List.of(
        at(ProductLimit.STATEMENT_LENGTH, "blanks", n -> "SELECT 1" + " ".repeat(n - 8), "1"),
        new Bounded(
            "tokens",
            ProductLimit.TOKENS,
            n -> COUNT + "a IN (" + each(n, "@", ",") + ")",
            499_990,
            "1000",
            500_000),
        at(ProductLimit.NAME_LENGTH, "name", n -> "SELECT 1 " + "n".repeat(n), "1"),
        at(ProductLimit.NUMBER_LENGTH, "number", n -> "SELECT " + "0".repeat(n), "0"),
        at(
            ProductLimit.PARENTHESES,
            "parentheses",
            n -> "SELECT " + nested(n, "(@)", "x") + " FROM one",
            "1"),
        at(
            ProductLimit.PARENTHESES,
            "parenthesized queries",
            n -> nested(n, "(@)", "SELECT 1"),
            "1"),
        at(
            ProductLimit.PARENTHESES,
            "parenthesized tables",
            n -> "SELECT x FROM " + nested(n, "(@)", "one"),
            "1"),
        at(
            ProductLimit.PARENTHESES,
            "calls",
            n -> "SELECT " + nested(n, "ABS(@)", "x") + " FROM one",
            "1"),
        at(
            ProductLimit.PARENTHESES,
            "derived tables",
            n -> nested(n, "SELECT DISTINCT x + 1 x FROM (@)", "SELECT x FROM one"),
            "201"),
        at(
            ProductLimit.PARENTHESES,
            "scalar subqueries",
            n -> nested(n, "SELECT (@) FROM one", "SELECT x FROM one"),
            "1"),
        at(
            ProductLimit.PARENTHESES,
            "IN subqueries",
            n -> nested(n, "SELECT x FROM one WHERE x IN (@)", "SELECT x FROM one"),
            "1"),
        at(
            ProductLimit.PARENTHESES,
            "correlated subqueries",
            n ->
                "SELECT x FROM one o WHERE "
                    + nested(n, "EXISTS (SELECT 1 FROM one WHERE x = o.x AND @)", "x = 1"),
            "1"),
        at(
            ProductLimit.EXPRESSION_DEPTH,
            "sum",
            n -> "SELECT " + each(n, "x", "+") + " FROM one",
            "500"),
        at(
            ProductLimit.EXPRESSION_DEPTH,
            "signs",
            n -> "SELECT " + "- ".repeat(n - 1) + "x FROM one",
            "-1"),
        at(
            ProductLimit.EXPRESSION_DEPTH,
            "NOT",
            n -> "SELECT " + "NOT ".repeat(n) + "TRUE",
            "true"),
        at(
            ProductLimit.EXPRESSION_DEPTH,
            "CASE",
            n -> "SELECT " + nested(n - 1, "CASE WHEN x = 0 THEN 0 ELSE @ END", "x") + " FROM one",
            "1"),
        at(ProductLimit.VIEW_DEPTH, "views", n -> "SELECT x FROM v" + (n - 1), "100"),
        at(
            ProductLimit.WITH_QUERIES,
            "WITH chain",
            n -> withChain(n - 1, "SELECT x + 1 x FROM #"),
            "500"),
        at(
            ProductLimit.JOINED_TABLES,
            "chain join",
            n -> "SELECT COUNT(*) FROM one t0 " + each(n - 1, "JOIN one t@ ON t@.x = t#.x", " "),
            "1"),
        at(
            ProductLimit.JOINED_TABLES,
            "star join",
            n ->
                "SELECT COUNT(*) FROM f, "
                    + each(n - 1, "one t@", ",")
                    + " WHERE "
                    + each(n - 1, "k = t@.x", " AND "),
            "1"),
        at(
            ProductLimit.JOINED_TABLES,
            "outer joins",
            n -> "SELECT COUNT(*) FROM f " + each(n - 1, "LEFT JOIN one t@ ON t@.x = a", " "),
            "1000"),
        at(
            ProductLimit.JOINED_TABLES,
            "USING",
            n -> "SELECT x FROM one " + each(n - 1, "JOIN one t@ USING (x)", " "),
            "1"),
        at(
            ProductLimit.SET_BRANCHES,
            "UNION ALL",
            n -> "SELECT SUM(x) FROM (" + each(n, "SELECT x FROM one", " UNION ALL ") + ")",
            "5000"),
        at(
            ProductLimit.SET_BRANCHES,
            "UNION",
            n -> each(n, "SELECT @", " UNION ") + " ORDER BY 1 DESC",
            "5000"),
        at(
            ProductLimit.GROUPING_SETS,
            "GROUPING SETS",
            n -> "SELECT COUNT(*) FROM one GROUP BY GROUPING SETS (" + each(n, "(x)", ",") + ")",
            "1"),
        new Bounded(
            "CUBE",
            ProductLimit.GROUPING_SETS,
            n -> "SELECT COUNT(*) FROM one GROUP BY CUBE (" + each(n, "x + @", ",") + ")",
            12,
            "1",
            100),
        at(
            ProductLimit.COLUMNS,
            "columns",
            n ->
                "SELECT c7 FROM (SELECT * FROM (SELECT " + each(n, "x + @ c@", ",") + " FROM one))",
            "8"),
        new Bounded(
            "EXCEPT chain",
            ProductLimit.PLAN_DEPTH,
            n -> "SELECT 0 " + each(n, "EXCEPT SELECT x FROM one", " "),
            290,
            "0",
            4_000),
        new Bounded(
            "groupings in a chain",
            ProductLimit.PLAN_DEPTH,
            n -> withChain(n, "SELECT MAX(x) + 1 x FROM (SELECT x FROM # ORDER BY x LIMIT 5)"),
            145,
            "146",
            400),
        new Bounded(
            "WITH that is written out twice",
            ProductLimit.PLAN_STEPS,
            n ->
                withChain(n, "SELECT x FROM # UNION ALL SELECT x FROM #")
                    .replace(" AS (", " AS NOT MATERIALIZED ("),
            10,
            "1",
            60),
        new Bounded(
            "nested rows",
            ProductLimit.PLAN_PARTS,
            n -> "SELECT " + nested(n, "((@, x) < (TRUE, 2))", "(x = 1)") + " FROM one",
            8,
            "true",
            60),
        new Bounded(
            "nested filters",
            ProductLimit.PLAN_STEPS,
            n -> nested(n, "SELECT SUM(x + 0) FILTER (WHERE (@) = 1) FROM one", "SELECT 1"),
            4,
            "1",
            40));
  }

  private static Bounded at(
      ProductLimit limit, String name, IntFunction<String> sql, String firstRow) {
    return new Bounded(name, limit, sql, limit.value(), firstRow, limit.value() + 1);
  }

  /** So many copies, in which @ is the copy's number from 1 and # is the number before. */
  static String each(int count, String template, String separator) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> template.replace("@", "" + n).replace("#", "" + (n - 1)))
        .collect(Collectors.joining(separator));
  }

  static String nested(int depth, String template, String innermost) {
    String[] halves = template.split("@", -1);
    return halves[0].repeat(depth) + innermost + halves[1].repeat(depth);
  }

  /** In the link, # is the query before. */
  static String withChain(int links, String link) {
    return "WITH w0 AS (SELECT x FROM one), %s SELECT x FROM w%s"
        .formatted(each(links, "w@ AS (" + link.replace("#", "w#") + ")", ", "), links);
  }
}
