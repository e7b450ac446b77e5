package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class PreparedStatementTest extends JdbcFixture {
  @Test
  void eachRunPrunesByItsOwnBinds() throws SQLException {
    createFacts();
    try (PreparedStatement select = connection.prepareStatement("SELECT v FROM f WHERE k = ?")) {
      select.setInt(1, 5);
      assertThat(rows(select.executeQuery())).containsExactly("5");
      assertThat(query("SELECT partition_name FROM v$sql_partitions")).containsExactly("P1");
      select.setInt(1, 25);
      assertThat(rows(select.executeQuery())).containsExactly("25");
      assertThat(query("SELECT partition_name FROM v$sql_partitions")).containsExactly("P3");
      select.setBigDecimal(1, new BigDecimal("5.4"));
      assertThat(rows(select.executeQuery())).isEmpty();
      select.setNull(1, Types.INTEGER);
      assertThat(rows(select.executeQuery())).isEmpty();
    }
  }

  @Test
  void valuesComeBackAsTheyWereBound() throws SQLException {
    try (PreparedStatement select = connection.prepareStatement("SELECT ?")) {
      for (Object value :
          List.of(
              7,
              Long.MIN_VALUE,
              new BigDecimal("-0.010"),
              new BigDecimal("9".repeat(38)),
              0.1,
              true,
              "a'😀",
              Date.valueOf("0987-06-05"),
              Timestamp.valueOf("1969-12-31 23:59:59.999999"),
              LocalDate.of(1582, 10, 10),
              LocalDateTime.of(2024, 3, 31, 2, 30))) {
        select.setObject(1, value);
        ResultSet row = select.executeQuery();
        assertThat(row.next()).isTrue();
        assertThat(row.getObject(1, value.getClass())).isEqualTo(value);
      }
      select.setFloat(1, 0.1f);
      assertThat(rows(select.executeQuery())).containsExactly("0.1");
      select.setObject(1, "2.345", Types.DECIMAL, 2);
      assertThat(rows(select.executeQuery())).containsExactly("2.35");
    }
  }

  @Test
  void badValuesAreRefusedAndUnsetTheParameter() throws SQLException {
    try (PreparedStatement select = connection.prepareStatement("SELECT :x")) {
      select.setInt(1, 1);
      assertFails("22003", () -> select.setBigDecimal(1, new BigDecimal("1E+400")));
      assertFails("22008", () -> select.setObject(1, LocalDate.MAX));
      assertFails("22023", () -> select.setString(1, "\uD800"));
      assertFails("0A000", () -> select.setObject(1, Instant.EPOCH));
      assertFails("07009", () -> select.setInt(2, 1));
      assertFails("07001", select::executeQuery).hasMessageContaining(":X");
    }
  }

  @Test
  void describesItselfBeforeItRuns() throws SQLException {
    createFacts();
    try (PreparedStatement select =
        connection.prepareStatement("SELECT v AS \"Value\" FROM f WHERE k > ?")) {
      assertThat(select.getMetaData().getColumnLabel(1)).isEqualTo("Value");
      assertThat(select.getParameterMetaData().getParameterCount()).isEqualTo(1);
      assertThat(select.getParameterMetaData().getParameterType(1)).isEqualTo(Types.INTEGER);
    }
  }

  @Test
  void aBatchOfInsertsWritesOneSegment() throws SQLException {
    run("CREATE TABLE t (n INTEGER, price NUMBER, note VARCHAR(9), twice BIGINT)");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, 2 * ?)")) {
      for (int n = 0; n < 5000; n++) {
        insert.setInt(1, n);
        insert.setBigDecimal(2, n % 5 < 3 ? BigDecimal.ONE : new BigDecimal("0.25"));
        insert.setString(3, n % 5 == 0 ? null : "n" + n);
        insert.setInt(4, n);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(5000).containsOnly(1);
      assertThat(insert.executeBatch()).isEmpty();
    }
    assertThat(query("SELECT SUM(price), COUNT(note), MAX(note) FROM t WHERE twice = 2 * n"))
        .containsExactly("3500|4000|n999");
    assertThat(query("SELECT num_rows, segment_count FROM user_tables")).containsExactly("5000|1");
  }

  @Test
  void aBatchTakesSeveralRowsAnEntry() throws SQLException {
    run("CREATE TABLE t (day DATE, n NUMBER(4,1))");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (TO_DATE(?, ?), 1), (NULL, ?)")) {
      for (String mask : List.of("DD/MM/YYYY", "MM/DD/YYYY")) {
        insert.setString(1, "01/02/2024");
        insert.setString(2, mask);
        insert.setBigDecimal(3, new BigDecimal("2.25"));
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).containsExactly(2, 2);
    }
    assertThat(query("SELECT * FROM t"))
        .containsExactly("2024-02-01|1.0", "null|2.3", "2024-01-02|1.0", "null|2.3");
    assertThat(query("SELECT segment_count FROM user_tables")).containsExactly("1");
  }

  @Test
  void aBatchThatFailsAddsNothing() throws SQLException {
    run("CREATE TABLE t (note VARCHAR(3))");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
      for (String note : List.of("a", "too long", "c")) {
        insert.setString(1, note);
        insert.addBatch();
      }
      assertFails("22001", insert::executeBatch)
          .isInstanceOf(BatchUpdateException.class)
          .hasMessageContainingAll("batch entry 2", "NOTE");
    }
    try (Statement statement = connection.createStatement()) {
      statement.addBatch("INSERT INTO t VALUES ('a')");
      statement.addBatch("DROP TABLE missing");
      assertFails("42S02", statement::executeBatch).hasMessageContaining("batch entry 2");
    }
    assertThat(query("SELECT * FROM t")).isEmpty();
  }

  @Test
  void batchEntriesSeeThoseBeforeThem() throws SQLException {
    run("CREATE TABLE t (n BIGINT)");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t SELECT COUNT(*) + ? FROM t")) {
      insert.setInt(1, 10);
      insert.addBatch();
      insert.addBatch();
      assertThat(insert.executeBatch()).containsExactly(1, 1);
    }
    assertThat(query("SELECT n FROM t ORDER BY n")).containsExactly("10", "11");
  }
}
