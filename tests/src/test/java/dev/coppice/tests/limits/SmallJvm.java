package dev.coppice.tests.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.error.ProductLimit;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Set;

/**
 * Runs in a new JVM with a small heap, where few classes are loaded yet and no code is compiled.
 */
final class SmallJvm {
  private static final int SMALL_STACK = 256 << 10;
  private static final int DEFAULT_STACK = 1 << 20;
  private static final String BATCH = " FROM generate_series(1, 2048) AS g(n)";
  private static final Set<ProductLimit> OF_DEPTH =
      Set.of(
          ProductLimit.PARENTHESES,
          ProductLimit.EXPRESSION_DEPTH,
          ProductLimit.VIEW_DEPTH,
          ProductLimit.WITH_QUERIES,
          ProductLimit.PLAN_DEPTH);

  private final Connection connection;

  private SmallJvm(Connection connection) {
    this.connection = connection;
  }

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:coppice:")) {
      Shapes.createTables(connection);
      SmallJvm jvm = new SmallJvm(connection);
      jvm.deepQueriesBreakNothing();
      jvm.largeValuesFitTheHeap();
      jvm.largeStatementsAreNotKept();
    }
    try (Connection cramped = DriverManager.getConnection("jdbc:coppice:;memory_limit=16MB")) {
      new SmallJvm(cramped).recursionsEnd();
    }
  }

  private void deepQueriesBreakNothing() {
    for (Shapes.Bounded query : Shapes.bounded()) {
      if (OF_DEPTH.contains(query.limit())) {
        String sql = query.sql().apply(query.within());
        assertThat(Answers.onStackOf(SMALL_STACK, connection, sql))
            .as(query.name())
            .matches(query.firstRow() + "|54000 .*the stack of this thread.*");
        assertThat(answer(sql)).as(query.name()).isEqualTo(query.firstRow());
        assertThat(answer("EXPLAIN ANALYZE " + sql)).as(query.name()).startsWith("---");
      }
    }
  }

  private void largeValuesFitTheHeap() {
    assertThat(answer("SELECT SUM(OCTET_LENGTH(RPAD(n, 4000000)))" + BATCH))
        .isEqualTo("8192000000");
    comesInPieces("RPAD(n, 4000000)", 4_000_000);
    comesInPieces("REPEAT('x', 3000000) || MOD(n, 10)", 3_000_001);
    comesInPieces("CONCAT(" + Shapes.each(50, "RPAD(n || @, 20000)", ",") + ")", 1_000_000);
    comesInPieces(
        "CASE MOD(n, 200) " + Shapes.each(200, "WHEN # THEN RPAD(n, 3000000)", " ") + " END",
        3_000_000);
    isTooMuchText("SELECT " + Shapes.each(50, "RPAD(n, 2000000 + @)", ",") + BATCH);
    isTooMuchText("SELECT LISTAGG(REPEAT('x', 1000)) OVER (ORDER BY n)" + BATCH);
    isTooMuchText("SELECT LISTAGG(REPEAT('x', 3000000))" + BATCH + " GROUP BY n");
  }

  private void comesInPieces(String text, long length) {
    String rows = "SELECT %s AS t %s LIMIT 50".formatted(text, BATCH);
    assertThat(answer("SELECT SUM(OCTET_LENGTH(t)) FROM (" + rows + ") x"))
        .as(text)
        .isEqualTo("" + 50 * length);
  }

  private void isTooMuchText(String sql) {
    assertThat(answer(sql))
        .as(sql)
        .isEqualTo("54000 " + ProductLimit.BATCH_TEXT_BYTES.exceeded().getMessage());
  }

  private void recursionsEnd() {
    for (String step :
        new String[] {
          "ALL SELECT s FROM r, generate_series(0, 2) AS g(n)",
          "SELECT s || RPAD('x', 4000) FROM r",
          "SELECT s || n FROM r, generate_series(0, 2) AS g(n)"
        }) {
      assertThat(
              answer(
                  "WITH RECURSIVE r(s) AS (SELECT 'a' UNION " + step + ") SELECT COUNT(*) FROM r"))
          .as(step)
          .startsWith("53200 a recursive WITH has to keep over");
    }
  }

  private void largeStatementsAreNotKept() {
    for (int n = 1; n <= 100; n++) {
      assertThat(
              answer(
                  "SELECT %s FROM one WHERE x IN (%s)".formatted(n, Shapes.each(9000, "1", ","))))
          .isEqualTo("" + n);
    }
  }

  private String answer(String sql) {
    return Answers.onStackOf(DEFAULT_STACK, connection, sql);
  }
}
