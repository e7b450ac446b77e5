package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A column is shown as its table's, or else by label, then ! if never NULL and ? if it can be. */
class ResultSetMetaDataTest extends JdbcFixture {
  @BeforeEach
  void createTables() throws SQLException {
    run(
        "CREATE SCHEMA s",
        "CREATE TABLE s.d (k INTEGER PRIMARY KEY, name VARCHAR NOT NULL)",
        "CREATE TABLE f (id INTEGER GENERATED ALWAYS AS IDENTITY, k INTEGER NOT NULL, v INTEGER)",
        "CREATE VIEW w (a, b) AS SELECT name, v FROM f JOIN s.d ON f.k = d.k");
  }

  @Test
  void aColumnIsFollowedThroughRenaming() throws SQLException {
    check("SELECT id AS x, k, v FROM f", "MAIN.F.ID!+ MAIN.F.K! MAIN.F.V?");
    check("SELECT y FROM (SELECT name AS y FROM s.d ORDER BY k LIMIT 3) q", "S.D.NAME!");
    check("SELECT DISTINCT b, a FROM w", "MAIN.F.V? S.D.NAME!");
    check(
        "WITH q (x) AS (SELECT k FROM f) SELECT a.x, b.x FROM q a LEFT JOIN q b ON a.x < b.x",
        "MAIN.F.K! MAIN.F.K?");
  }

  @Test
  void anOuterJoinOrASubqueryCanGiveNull() throws SQLException {
    check("SELECT f.k, d.k FROM f RIGHT JOIN s.d ON f.k = d.k", "MAIN.F.K? S.D.K!");
    check("SELECT f.k, d.k FROM f FULL JOIN s.d ON f.k = d.k", "MAIN.F.K? S.D.K?");
    check("SELECT f.k, name FROM f, s.d WHERE f.k = d.k (+)", "MAIN.F.K! S.D.NAME?");
    check("SELECT f.k, one FROM f LEFT JOIN (SELECT 1 AS one) q ON v = 1", "MAIN.F.K! ONE?");
    check("SELECT k, (SELECT MAX(name) FROM s.d WHERE d.k = f.k) AS m FROM f", "MAIN.F.K! M?");
  }

  @Test
  void groupsAndSetsKeepWhatAllTheirRowsShare() throws SQLException {
    check("SELECT k, COUNT(v) AS c, SUM(id) AS t FROM f GROUP BY k", "MAIN.F.K! C! T!");
    check("SELECT SUM(k) AS t, COUNT(*) AS c FROM f", "T? C!");
    check("SELECT name, k FROM s.d GROUP BY name, ROLLUP (k)", "S.D.NAME! S.D.K?");
    check("SELECT MIN(k) AS m FROM s.d GROUP BY CUBE (name)", "M?");
    check("SELECT k, k AS b, k AS c FROM f UNION SELECT k, id, v FROM f", "MAIN.F.K! B! C?");
    check("SELECT k FROM f EXCEPT SELECT v FROM f", "MAIN.F.K!");
    check(
        "WITH RECURSIVE r (n) AS (SELECT k FROM f UNION SELECT NULL FROM r) SELECT n FROM r", "N?");
  }

  @Test
  void aComputedColumnHasNoTable() throws SQLException {
    check(
        "SELECT k + 1 AS a, v + 1 AS b, COALESCE(v, 0) AS c, NULLIF(k, 1) AS d FROM f",
        "A! B? C! D?");
    check("SELECT ABS(k) AS a, RANK() OVER (ORDER BY v) AS b, v IS NULL AS c FROM f", "A B! C!");
  }

  @Test
  void neitherARewriteNorACachedPlanChangesTheAnswer() throws SQLException {
    String sql = "SELECT k, COUNT(*) AS c FROM f GROUP BY k";
    run(
        "INSERT INTO f (k) VALUES (1)",
        "CREATE MATERIALIZED VIEW m ENABLE QUERY REWRITE AS " + sql);
    check(sql, "MAIN.F.K! C!");
    run("DROP MATERIALIZED VIEW m", "ALTER TABLE f MODIFY k NULL");
    check(sql, "MAIN.F.K? C!");
  }

  @Test
  void generatedKeysKnowTheirTable() throws SQLException {
    try (Statement insert = connection.createStatement()) {
      insert.execute("INSERT INTO f (k) VALUES (1)", Statement.RETURN_GENERATED_KEYS);
      ResultSetMetaData keys = insert.getGeneratedKeys().getMetaData();
      assertThat(shown(keys)).isEqualTo("MAIN.F.ID!+");
      assertFails("07009", () -> keys.isNullable(2));
      assertFails("07009", () -> keys.isReadOnly(0));
    }
  }

  private void check(String sql, String expected) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      assertThat(shown(query.getMetaData())).as("before %s", sql).isEqualTo(expected);
      try (ResultSet rows = query.executeQuery()) {
        assertThat(shown(rows.getMetaData())).as(sql).isEqualTo(expected);
      }
    }
  }

  private static String shown(ResultSetMetaData columns) throws SQLException {
    StringJoiner all = new StringJoiner(" ");
    for (int at = 1; at <= columns.getColumnCount(); at++) {
      String table = columns.getTableName(at);
      all.add(
          (table.isEmpty() ? "" : columns.getSchemaName(at) + "." + table + ".")
              + columns.getColumnName(at)
              + switch (columns.isNullable(at)) {
                case ResultSetMetaData.columnNoNulls -> "!";
                case ResultSetMetaData.columnNullable -> "?";
                default -> "";
              }
              + (columns.isAutoIncrement(at) ? "+" : ""));
    }
    return all.toString();
  }
}
