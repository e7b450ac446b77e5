package dev.coppice.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainPassesTest {
  private Connection connection;

  @BeforeEach
  void open(@TempDir Path directory) throws SQLException {
    connection = DriverManager.getConnection("jdbc:coppice:" + directory);
    Jdbc.execute(
        connection,
        "CREATE TABLE weeks AS SELECT n AS week, MOD(n, 4) AS passes FROM generate_series(0, 19) AS g(n)",
        "CREATE TABLE sales (week BIGINT, amount BIGINT) PARTITION BY RANGE (week) INTERVAL (5) (PARTITION p0 VALUES LESS THAN (5))",
        "INSERT INTO sales SELECT MOD(n, 20), n FROM generate_series(1, 1000) AS g(n)");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void showsWhichPassBringsDynamicPruning() throws SQLException {
    String query = "SELECT SUM(amount) FROM sales JOIN weeks USING (week) WHERE passes = 1";
    Jdbc.query(connection, query); // A cached plan must not hide the passes.
    List<String> lines = Jdbc.query(connection, "EXPLAIN PASSES " + query);
    int pass = lines.indexOf("== AddRuntimeFilters");
    assertThat(lines).contains("== Binder", "== PushFilters", "== HoistCtes: no change");
    assertThat(lines.subList(0, pass)).noneMatch(line -> line.contains("KEY(SQ)"));
    assertThat(lines.subList(pass, lines.size())).anyMatch(line -> line.contains("KEY(SQ)"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT (SELECT MAX(week) FROM weeks) - week FROM sales WHERE amount > (SELECT AVG(amount) FROM sales)",
        "WITH w AS (SELECT week, SUM(amount) s FROM sales GROUP BY ROLLUP (week)) SELECT * FROM w a, w b WHERE a.s < b.s",
        "WITH r(n) AS (SELECT 1 FROM dual UNION ALL SELECT n + 1 FROM r WHERE n < 5) SELECT RANK() OVER (ORDER BY n) FROM r",
        "SELECT * FROM weeks w WHERE week NOT IN (SELECT 100 / amount FROM sales s WHERE s.week < w.week) LIMIT 3",
        "DELETE FROM sales WHERE week IN (SELECT week FROM weeks WHERE passes = 2)"
      })
  void describesUnfinishedPlansAndRunsNothing(String statement) throws SQLException {
    assertThat(Jdbc.query(connection, "EXPLAIN PASSES " + statement))
        .startsWith("== Binder")
        .anyMatch(line -> line.startsWith("== StarTransformation"));
    assertThat(Jdbc.query(connection, "SELECT COUNT(*) FROM sales")).containsExactly("1000");
  }
}
