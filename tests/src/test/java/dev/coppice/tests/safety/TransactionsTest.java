package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The same rules, whether SQL or JDBC's methods open and end the transaction. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
class TransactionsTest {
  private final boolean inSql;
  private Connection own;
  private Connection other;

  TransactionsTest(boolean inSql) {
    this.inSql = inSql;
  }

  @BeforeEach
  void connect(@TempDir Path directory) throws SQLException {
    own = Jdbc.open(directory);
    other = Jdbc.open(directory);
    execute(
        own, "CREATE TABLE t (k INTEGER PRIMARY KEY, v INTEGER)", "INSERT INTO t VALUES (1, 0)");
    if (inSql) {
      execute(own, "BEGIN");
    } else {
      own.setAutoCommit(false);
    }
  }

  @AfterEach
  void disconnect() throws SQLException {
    own.close();
    other.close();
  }

  private void commit() throws SQLException {
    if (inSql) {
      execute(own, "COMMIT");
    } else {
      own.commit();
    }
  }

  private void rollBack() throws SQLException {
    if (inSql) {
      execute(own, "ROLLBACK");
    } else {
      own.rollback();
    }
  }

  private void defineMuch() throws SQLException {
    execute(
        own,
        "CREATE SCHEMA s",
        "CREATE SEQUENCE s.ids",
        "CREATE TABLE s.u AS SELECT s.ids.NEXTVAL AS id, k FROM t",
        "CREATE BITMAP INDEX s.i ON s.u (k)",
        "CREATE VIEW s.v AS SELECT * FROM s.u",
        "ALTER TABLE t ADD (c INTEGER DEFAULT 7)",
        "ALTER TABLE t RENAME TO renamed");
    assertThat(query(own, "SELECT id, c FROM s.v, renamed")).containsExactly("1 | 7");
    assertThat(query(other, "SELECT * FROM t")).containsExactly("1 | 0");
    assertFails(other, "SELECT * FROM s.v", "42S02");
  }

  @Test
  void definitionsAppearAtTheCommit() throws SQLException {
    defineMuch();
    commit();
    assertThat(query(other, "SELECT id, c FROM s.v, renamed")).containsExactly("1 | 7");
  }

  @Test
  void definitionsRollBack() throws SQLException {
    defineMuch();
    rollBack();
    assertThat(query(own, "SELECT * FROM t")).containsExactly("1 | 0");
    assertFails(own, "CREATE TABLE s.u (n INTEGER)", "3F000");
  }

  @Test
  void itsSnapshotOutlivesADrop() throws SQLException {
    assertThat(query(own, "SELECT 1")).containsExactly("1");
    execute(other, "DROP TABLE t", "CREATE TABLE t (word TEXT)");
    assertThat(query(own, "SELECT * FROM t")).containsExactly("1 | 0");
    commit();
    assertThat(query(own, "SELECT word FROM t")).isEmpty();
  }

  @Test
  void aFailedStatementLeavesNothingAndTheTransactionGoesOn() throws SQLException {
    execute(own, "INSERT INTO t VALUES (2, 0)");
    assertFails(own, "INSERT INTO t VALUES (3, 0), (1, 0)", "23505");
    assertFails(own, "CREATE TABLE u AS SELECT 1 / v AS x FROM t", "22012");
    assertFails(own, "SELEKT", "42601");
    execute(own, "CREATE TABLE u (n INTEGER)");
    commit();
    assertThat(query(other, "SELECT k FROM t ORDER BY k")).containsExactly("1", "2");
  }

  @Test
  void aFailedCommitRollsEverythingBack() throws SQLException {
    execute(own, "CREATE TABLE u (n INTEGER)", "UPDATE t SET v = v + 1");
    execute(other, "UPDATE t SET v = v + 10");
    assertThatThrownBy(this::commit).isInstanceOf(SQLTransactionRollbackException.class);
    assertThat(query(own, "SELECT v FROM t")).containsExactly("10");
    assertFails(own, "SELECT * FROM u", "42S02");
  }

  @Test
  void twoTransactionsCannotAddOneKey() throws SQLException {
    execute(own, "INSERT INTO t VALUES (2, 1)");
    execute(other, "INSERT INTO t VALUES (2, 2)");
    assertThatThrownBy(this::commit).isInstanceOf(SQLTransactionRollbackException.class);
  }

  @Test
  void closingKeepsNothing() throws SQLException {
    execute(own, "DROP TABLE t");
    own.close();
    assertThat(query(other, "SELECT * FROM t")).containsExactly("1 | 0");
    assertFails(other, "ROLLBACK", "25000");
  }
}
