package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class DictionaryTest extends JdbcFixture {
  private static final String READ = "SELECT partition_name FROM v$sql_partitions ORDER BY 1";

  @Test
  void countsAreLive() throws SQLException {
    createFacts();
    run("CREATE INDEX f_v ON f (v)", "INSERT INTO f VALUES (15, 0)");
    assertThat(query("SELECT table_name, num_rows, partitioned FROM user_tables"))
        .containsExactly("F|31|YES");
    assertThat(
            query(
                "SELECT partition_name, partition_position, high_value, num_rows FROM user_tab_partitions ORDER BY 2"))
        .containsExactly("P1|1|10|10", "P2|2|20|11", "P3|3|30|10");
    assertThat(query("SELECT index_name, index_type, partitioned FROM user_indexes"))
        .containsExactly("F_V|BITMAP|YES");
  }

  @Test
  void partitionsReadAreThoseOfTheLastStatementOutsideTheDictionary() throws SQLException {
    createFacts();
    assertThat(query("SELECT COUNT(*) FROM f a, f b WHERE a.k < 20 AND b.k < 10"))
        .containsExactly("200");
    assertThat(query(READ)).containsExactly("P1", "P2");
    assertThat(query("SELECT COUNT(*) FROM user_tables")).containsExactly("1");
    assertThat(query(READ)).containsExactly("P1", "P2");
    run("CREATE TABLE t (n INTEGER)");
    assertThat(query(READ)).isEmpty();
    run("INSERT INTO t SELECT v FROM f WHERE k > 25");
    assertThat(query(READ)).containsExactly("P3");
  }

  @Test
  void partitionsReadAreListedWhileTheResultIsOpen() throws SQLException {
    createFacts();
    try (Statement statement = connection.createStatement()) {
      statement.executeQuery("SELECT v FROM f WHERE k >= 10");
      assertThat(query(READ)).containsExactly("P2", "P3");
    }
    assertThat(query(READ)).containsExactly("P2", "P3");
  }

  @Test
  void displayShowsAStoredPlan() throws SQLException {
    createFacts();
    run(
        "EXPLAIN PLAN SET STATEMENT_ID = 'one' FOR SELECT v FROM f WHERE k = ?",
        "EXPLAIN PLAN FOR SELECT v FROM f");
    assertThat(query("SELECT * FROM TABLE(DBMS_XPLAN.DISPLAY)"))
        .isEqualTo(query("EXPLAIN SELECT v FROM f"));
    assertThat(query("SELECT * FROM TABLE(DBMS_XPLAN.DISPLAY('PLAN_TABLE', 'one'))"))
        .isEqualTo(query("EXPLAIN SELECT v FROM f WHERE k = ?"));
    assertThat(
            query(
                "SELECT options, partition_start FROM plan_table WHERE statement_id = 'one' AND operation = 'PARTITION RANGE'"))
        .containsExactly("SINGLE|KEY");
    assertThat(
            String.join(
                "\n",
                query("SELECT * FROM TABLE(DBMS_XPLAN.DISPLAY(NULL, 'one', 'basic +partition'))")))
        .contains("KEY")
        .doesNotContain("Predicate");
    assertFails("22023", () -> query("SELECT * FROM TABLE(DBMS_XPLAN.DISPLAY(NULL, 'two'))"))
        .hasMessageContaining("'two'");
    try (Connection other = connect("")) {
      assertThat(query(other, "SELECT * FROM plan_table")).isEmpty();
    }
  }

  @Test
  void thePlanTableKeepsOnlyTheLatestPlans() throws SQLException {
    for (int plan = 0; plan < 1002; plan++) {
      run("EXPLAIN PLAN FOR VALUES (1)");
    }
    assertThat(query("SELECT MIN(plan_id), MAX(plan_id) FROM plan_table"))
        .containsExactly("3|1002");
  }

  @Test
  void explainAnalyzeRunsTheQueryAndNeedsItsBinds() throws SQLException {
    createFacts();
    assertThat(String.join("\n", query("EXPLAIN ANALYZE SELECT v FROM f WHERE k = 12")))
        .contains("A-Rows", "P2");
    assertThat(query(READ)).containsExactly("P2");
    assertFails("07001", () -> query("EXPLAIN ANALYZE SELECT v FROM f WHERE k = ?"));
  }
}
