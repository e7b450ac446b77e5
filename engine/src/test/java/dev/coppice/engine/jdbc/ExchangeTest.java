package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ExchangeTest extends JdbcFixture {
  private static final String EXCHANGE = "ALTER TABLE f EXCHANGE PARTITION p2 WITH TABLE s";

  @Test
  void swapsRowsBothWaysAndBuildsMissingIndexes() throws SQLException {
    createFacts();
    run(
        "CREATE BITMAP INDEX f_v ON f (v) LOCAL",
        "CREATE TABLE s (a INTEGER, b INTEGER)",
        "INSERT INTO s SELECT 10 + MOD(n, 10), MOD(n, 1000) FROM generate_series(1, 100000) AS g(n)");
    assertFails("42809", () -> run(EXCHANGE + " INCLUDING INDEXES"))
        .hasMessageContainingAll("F_V", "(B)");
    run(EXCHANGE);
    assertThat(query("SELECT COUNT(*), MIN(a) FROM s")).containsExactly("10|10");
    assertThat(query("SELECT /*+ STAR_TRANSFORMATION */ COUNT(*) FROM f WHERE v = 500"))
        .containsExactly("100");
    assertThat(query("SELECT index_name FROM user_indexes WHERE bytes > 0")).containsExactly("F_V");
  }

  @Test
  void columnsMustAgree() throws SQLException {
    createFacts();
    run("CREATE TABLE s (k INTEGER)");
    assertFails("42804", () -> run(EXCHANGE)).hasMessageContaining("2 columns");
    run("DROP TABLE s", "CREATE TABLE s (k INTEGER, v BIGINT)");
    assertFails("42804", () -> run(EXCHANGE))
        .hasMessageContainingAll("F.V is INTEGER", "S.V is BIGINT");
    assertFails("42809", () -> run("ALTER TABLE f EXCHANGE PARTITION p2 WITH TABLE f"));
  }

  @Test
  void rowsMustFitTheirNewHome() throws SQLException {
    createFacts();
    run("CREATE TABLE s (k INTEGER, v INTEGER NOT NULL)", "INSERT INTO s VALUES (19, 0), (20, 0)");
    assertFails("23514", () -> run(EXCHANGE + " WITHOUT VALIDATION"))
        .hasMessageContainingAll("P2", "key 20");
    run("INSERT INTO f VALUES (11, NULL)");
    assertFails("23502", () -> run(EXCHANGE)).hasMessageContaining("S.V");
    assertThat(query("SELECT COUNT(*) FROM s")).containsExactly("2");
  }
}
