package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class SchemaTest extends JdbcFixture {
  @Test
  void eachConnectionHasItsSchemaAndAPreparedStatementKeepsItsOwn() throws SQLException {
    run("CREATE SCHEMA sh", "CREATE TABLE t AS SELECT 1 n", "CREATE TABLE sh.t AS SELECT 2 n");
    try (Connection other = connect("");
        PreparedStatement earlier = connection.prepareStatement("SELECT n FROM t")) {
      connection.setSchema("sh");

      assertThat(connection.getSchema()).isEqualTo("SH");
      assertThat(query("SELECT n, USER FROM t")).containsExactly("2|SH");
      assertThat(query(other, "SELECT n, USER FROM t")).containsExactly("1|MAIN");
      assertThat(rows(earlier.executeQuery())).containsExactly("1");
      assertFails("3F000", () -> connection.setSchema("nowhere")).hasMessageContaining("NOWHERE");
    }
  }

  @Test
  void transactionsThatDrawFromOneSequenceBothCommit() throws SQLException {
    run("CREATE TABLE t (id INT GENERATED ALWAYS AS IDENTITY (NOCACHE), n INT)");
    try (Connection other = connect("")) {
      run("BEGIN", "INSERT INTO t (n) VALUES (1)");
      run(other, "BEGIN", "INSERT INTO t (n) VALUES (2)", "COMMIT");
      run("INSERT INTO t (n) VALUES (3)", "COMMIT");
    }

    assertThat(query("SELECT * FROM t ORDER BY id")).containsExactly("1|1", "2|2", "3|3");
  }

  @Test
  void aConstraintLosesToRowsThatItHasNotSeen() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 n", "BEGIN", "ALTER TABLE t ADD UNIQUE (n)");
    try (Connection other = connect("")) {
      run(other, "INSERT INTO t VALUES (1)");
    }

    assertFails("40001", () -> run("COMMIT"));
  }

  @Test
  void aViewCannotKeepABoundValue() {
    assertFails("42P16", () -> connection.prepareStatement("CREATE VIEW v AS SELECT ? x"))
        .hasMessageContaining("line 1:25");
  }
}
