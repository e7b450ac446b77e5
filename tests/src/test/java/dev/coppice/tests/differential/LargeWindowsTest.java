package dev.coppice.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows over enough rows for buckets and long partitions give DuckDB's answers. */
class LargeWindowsTest {
  /** Half the rows have one value of SKEWED. Nothing but N rises with the stored order. */
  private static final String TABLE =
      """
      CREATE TABLE t AS
      SELECT n, MOD(n * 7919, 30011) AS many, NULLIF('key ' || CAST(MOD(n * 31, 41) AS VARCHAR), 'key 5') AS few,
        CASE WHEN MOD(n, 2) = 0 THEN 7 WHEN MOD(n, 97) > 0 THEN MOD(n * 13, 5003) END AS skewed,
        CASE WHEN MOD(n, 11) > 0 THEN MOD(n * 104729, 1009) END AS v
      FROM generate_series(1, 140000) AS g(n)""";

  private static Connection coppice;
  private static Connection duckDb;

  @BeforeAll
  static void load() throws SQLException {
    coppice = DriverManager.getConnection("jdbc:coppice:");
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    Jdbc.execute(coppice, TABLE);
    Jdbc.execute(duckDb, "SET default_null_order = 'nulls_last_on_asc_first_on_desc'", TABLE);
  }

  @AfterAll
  static void close() throws SQLException {
    coppice.close();
    duckDb.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LAG(v, 2, -1) OVER (PARTITION BY many ORDER BY n) AS x FROM t",
        "LEAD(v IGNORE NULLS) OVER (PARTITION BY few ORDER BY n DESC) AS x FROM t",
        "SUM(v) OVER (ORDER BY n) + MIN(v) OVER (ORDER BY n ROWS 3000 PRECEDING) AS x FROM t",
        "RANK() OVER (ORDER BY v) + NTILE(7) OVER (ORDER BY few, n) AS x FROM t",
        "DENSE_RANK() OVER (PARTITION BY skewed ORDER BY v DESC) AS x FROM t",
        "COUNT(v) OVER (PARTITION BY MOD(n, 2) ORDER BY n RANGE 5000 PRECEDING) AS x FROM t",
        "MAX(n) OVER (PARTITION BY MOD(n, 2) ORDER BY v RANGE BETWEEN 9 PRECEDING AND 2 PRECEDING) AS x FROM t",
        "SUM(v) OVER (PARTITION BY few) + COUNT(*) OVER (PARTITION BY n) + MAX(v) OVER () AS x FROM t",
        "COUNT(DISTINCT v) OVER (PARTITION BY skewed ORDER BY n) AS x FROM t",
        "COUNT(DISTINCT few) OVER (ORDER BY n ROWS 20 PRECEDING) + 2 * MEDIAN(v) OVER (ORDER BY n ROWS 99 PRECEDING) AS x FROM t",
        """
        ROW_NUMBER() OVER (PARTITION BY skewed, few ORDER BY v, n) + SUM(v) OVER (PARTITION BY skewed)
          + LAG(v) OVER (PARTITION BY skewed ORDER BY n) AS x FROM t""",
        "SUM(v) OVER (PARTITION BY many ORDER BY n) AS x FROM t WHERE MOD(n, 5) > 0 AND (n < 9 OR n > 20000)",
        "ROW_NUMBER() OVER (PARTITION BY many ORDER BY n DESC) AS x FROM t QUALIFY x = 1",
        "RANK() OVER (PARTITION BY few ORDER BY v DESC) AS x FROM t QUALIFY x <= 400",
        "DENSE_RANK() OVER (PARTITION BY skewed ORDER BY few, v) AS x FROM t QUALIFY x < 4",
      })
  void agrees(String call) throws SQLException {
    String sql =
        "SELECT COUNT(*), COUNT(x), CAST(SUM(MOD(CAST(x AS BIGINT) * n, 1000003)) AS BIGINT) FROM (SELECT n, %s) w"
            .formatted(call);
    assertThat(Jdbc.query(coppice, sql)).isEqualTo(Jdbc.query(duckDb, sql));
  }
}
