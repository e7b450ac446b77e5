package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ConnectionTest extends JdbcFixture {
  @Test
  void propertiesAreCheckedByName() throws SQLException {
    connect(";threads=1; Memory_Limit=1.5GB;user=scott;password=tiger;").close();
    assertFails("22023", () -> connect(";thread=2")).hasMessageContainingAll("thread;", "threads");
    assertFails("22023", () -> connect(";threads=0")).hasMessageContainingAll("threads", "'0'");
    assertFails("22023", () -> connect(";memory_limit=512")).hasMessageContaining("512MB");
    assertFails("22023", () -> connect(";read_only")).hasMessageContaining("name=value");
    assertFails("22023", () -> run("ALTER SESSION SET fast = TRUE")).hasMessageContaining("FAST");
  }

  @Test
  void temporaryDatabasesArePrivate() throws SQLException {
    try (Connection one = DriverManager.getConnection("jdbc:coppice:");
        Connection other = DriverManager.getConnection("jdbc:coppice:")) {
      run(one, "CREATE TABLE t (n INTEGER)");
      assertFails("42S02", () -> query(other, "SELECT * FROM t"))
          .isInstanceOf(SQLSyntaxErrorException.class);
    }
  }

  @Test
  void readOnlyConnectionsReadButDoNotWrite() throws SQLException {
    createFacts();
    try (Connection reader = connect(";read_only=true")) {
      reader.setReadOnly(false);
      run(reader, "EXPLAIN PLAN FOR SELECT * FROM f");
      assertThat(query(reader, "SELECT COUNT(*) FROM f")).containsExactly("30");
      assertFails("25006", () -> run(reader, "DROP TABLE f"));
    }
    connection.setReadOnly(true);
    assertFails("25006", () -> run("DROP TABLE f"));
  }

  @Test
  void aFailedStatementLeavesNothingAndTheTransactionGoesOn() throws SQLException {
    createFacts();
    run("BEGIN", "INSERT INTO f VALUES (1, 100)");
    assertFails("23514", () -> run("INSERT INTO f VALUES (2, 0), (99, 0)"));
    assertFails("42704", () -> run("ALTER TABLE f DROP PARTITION p1, p9"));
    try (Connection other = connect("")) {
      assertThat(query(other, "SELECT COUNT(*) FROM f")).containsExactly("30");
      run("COMMIT");
      assertThat(query(other, "SELECT COUNT(*) FROM f")).containsExactly("31");
    }
    assertFails("25000", () -> run("ROLLBACK"));
    assertFails("25000", connection::commit);
  }

  @Test
  void manualModeTakesInDefinitions() throws SQLException {
    connection.setAutoCommit(false);
    run("CREATE TABLE gone (n INTEGER)");
    connection.rollback();
    run("CREATE TABLE kept (n INTEGER)");
    connection.setAutoCommit(true);
    run("BEGIN", "CREATE TABLE unfinished (n INTEGER)");
    connection.close();
    connection = connect("");
    assertThat(query("SELECT table_name FROM user_tables")).containsExactly("KEPT");
  }

  @Test
  void theLoserOfAConflictIsRolledBack() throws SQLException {
    createFacts();
    run("BEGIN", "INSERT INTO f VALUES (1, 0), (25, 0)");
    try (Connection other = connect("")) {
      run(other, "ALTER TABLE f DROP PARTITION p1");
    }
    assertFails("40001", () -> run("COMMIT")).isInstanceOf(SQLTransactionRollbackException.class);
    assertThat(query("SELECT COUNT(*) FROM f")).containsExactly("20");
  }

  @Test
  void openResultsKeepTheirSnapshot() throws SQLException {
    run(
        "BEGIN",
        "CREATE TABLE t (n BIGINT)",
        "INSERT INTO t SELECT n FROM generate_series(1, 1500000) AS g(n)");
    try (Statement first = connection.createStatement();
        Statement second = connection.createStatement()) {
      ResultSet one = first.executeQuery("SELECT n FROM t");
      ResultSet other = second.executeQuery("SELECT 2 * n FROM t");
      run("ROLLBACK");
      long sum = 0;
      while (one.next() && other.next()) {
        sum += one.getLong(1) + other.getLong(1);
      }
      assertThat(sum).isEqualTo(3 * (1_500_000L * 1_500_001 / 2));
    }
  }

  @Test
  void closingClosesStatementsAndResults() throws SQLException {
    Statement statement = connection.createStatement();
    ResultSet results =
        statement.executeQuery("SELECT n FROM generate_series(1, 100000000) AS g(n)");
    connection.close();
    assertThat(statement.isClosed()).isTrue();
    assertThat(results.isClosed()).isTrue();
    assertFails("08003", () -> statement.execute("SELECT 1"));
    assertFails("08003", connection::createStatement);
  }

  @Test
  void aCancelledResultFailsAndDoesNotJustEnd() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet results =
          statement.executeQuery("SELECT n FROM generate_series(1, 10000000000) AS g(n)");
      statement.cancel();
      assertFails("57014", () -> rowsUntilFailure(results));
      assertFails("57014", results::next);
      assertThat(rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
    }
  }

  private static void rowsUntilFailure(ResultSet results) throws SQLException {
    while (results.next()) {
      assertThat(results.getLong(1)).isPositive();
    }
  }

  @Test
  void aTimeOutStopsAnEndlessQuery() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertFails(
              "HYT00",
              () ->
                  statement.execute(
                      "SELECT MAX(MOD(n, 7)) FROM generate_series(1, 10000000000000) AS g(n)"))
          .isInstanceOf(SQLTimeoutException.class);
    }
  }

  @Test
  void theWrongKindOfCallRunsNothing() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      assertFails("HY010", () -> statement.executeQuery("CREATE TABLE t (n INTEGER)"));
      assertFails("HY010", () -> statement.executeUpdate("SELECT 1"));
    }
    assertThat(query("SELECT * FROM user_tables")).isEmpty();
  }

  @Test
  void aSavepointBelongsToItsTransaction() throws SQLException {
    createFacts();
    assertFails("25000", connection::setSavepoint);
    connection.setAutoCommit(false);
    Savepoint whole = connection.setSavepoint("WHOLE");
    run("ALTER TABLE f DROP PARTITION p1");
    Savepoint less = connection.setSavepoint();
    run("DELETE FROM f");
    connection.rollback(less);
    assertThat(query("SELECT COUNT(*) FROM f")).containsExactly("20");
    run("ROLLBACK TO whole");
    assertFails("3B001", () -> connection.releaseSavepoint(less));
    assertFails("HY010", whole::getSavepointId);
    connection.commit();
    connection.setSavepoint("WHOLE");
    assertFails("3B001", () -> connection.rollback(whole));
    assertThat(query("SELECT COUNT(*) FROM f")).containsExactly("30");
  }

  @Test
  void otherKindsOfResultAreDowngradedWithAWarning() throws SQLException {
    Statement statement =
        connection.createStatement(
            ResultSet.TYPE_SCROLL_INSENSITIVE,
            ResultSet.CONCUR_READ_ONLY,
            ResultSet.CLOSE_CURSORS_AT_COMMIT);
    assertThat(statement.executeQuery("SELECT 1").getType()).isEqualTo(ResultSet.TYPE_FORWARD_ONLY);
    assertThat(Streams.stream(connection.getWarnings()).map(Throwable::getMessage))
        .hasSize(2)
        .anyMatch(message -> message.contains("scroll"));
    connection.clearWarnings();
    assertThat((Throwable) connection.getWarnings()).isNull();
    assertFails("HY010", () -> connection.createStatement(7, ResultSet.CONCUR_READ_ONLY));
  }

  @Test
  void recoverToOpensADatabaseWhoseLogHasLostItsEnd() throws SQLException, IOException {
    run("CREATE TABLE t AS SELECT 1 AS n");
    Path log = scratch.resolve("db/log/0000000001.commits");
    byte[] earlier = Files.readAllBytes(log);
    run("INSERT INTO t VALUES (2)");
    connection.close();
    Files.write(log, Arrays.copyOf(earlier, (int) Files.size(log)));
    String refusal = assertFails("XX001", () -> connect("")).actual().getMessage();
    String advice = refusal.replaceAll("(?s).*(recover_to=\\d+).*", ";$1");
    assertFails("22023", () -> connect(advice + ";read_only=true"));
    assertFails("22023", () -> connect(";recover_to=last"));
    connection = connect(advice);
    assertThat(query("SELECT n FROM t")).containsExactly("1");
  }

  @Test
  void aDataSourceNeedsOnePlace() throws SQLException {
    CoppiceDataSource source = new CoppiceDataSource();
    assertFails("08001", source::getConnection);
    source.setUrl("jdbc:other:db");
    assertFails("08001", source::getConnection).hasMessageContaining("jdbc:other:db");
    source.setDirectory(scratch.resolve("db").toString());
    assertFails("08001", source::getConnection).hasMessageContaining("either");
    source.setUrl(null);
    source.setReadOnly(true);
    try (Connection reader = source.getConnection("me", "")) {
      assertThat(reader.isReadOnly()).isTrue();
    }
  }

  @Test
  void escapesNestNoDeeperThanParentheses() {
    assertFails(
            "54000", () -> run("SELECT * FROM " + "{oj ".repeat(201) + "dual" + "}".repeat(201)))
        .hasMessageContaining("200");
  }
}
