package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class ResultSetTest extends JdbcFixture {
  private ResultSet firstRow(String sql) throws SQLException {
    ResultSet results = connection.createStatement().executeQuery(sql);
    assertThat(results.next()).isTrue();
    return results;
  }

  @Test
  void objectsHaveTheClassThatTheMetadataNames() throws SQLException {
    run(
        "CREATE TABLE t (b BOOLEAN, s SMALLINT, l BIGINT, d NUMBER(9,2), n NUMBER, r DOUBLE, v TEXT, day DATE, ts TIMESTAMP)",
        "INSERT INTO t VALUES (TRUE, 1, 2, 3, 4.50, 0.25, 'é', DATE '1500-03-01', TIMESTAMP '2024-02-29 12:00:00.000001')");
    ResultSet row = firstRow("SELECT * FROM t");
    List<Object> expected =
        List.of(
            true,
            1,
            2L,
            new BigDecimal("3.00"),
            new BigDecimal("4.5"),
            0.25,
            "é",
            Date.valueOf("1500-03-01"),
            Timestamp.valueOf("2024-02-29 12:00:00.000001"));
    for (int column = 1; column <= expected.size(); column++) {
      assertThat(row.getObject(column)).isEqualTo(expected.get(column - 1));
      assertThat(row.getMetaData().getColumnClassName(column))
          .isEqualTo(expected.get(column - 1).getClass().getName());
    }
    assertThat(row.getObject("day", LocalDate.class)).isEqualTo(LocalDate.of(1500, 3, 1));
    assertThat(row.getInt("D")).isEqualTo(3);
    assertThat(row.getDouble("n")).isEqualTo(4.5);
  }

  @Test
  void gettersRefuseToLoseAnything() throws SQLException {
    ResultSet row =
        firstRow(
            "SELECT 1.5 AS half, 3000000000, 'x', TIMESTAMP '2024-01-01 10:00:00', DATE '1582-10-10'");
    assertFails("22003", () -> row.getLong(1)).hasMessageContainingAll("HALF", "1.5");
    assertFails("22003", () -> row.getInt(2));
    assertFails("22018", () -> row.getDouble(3));
    assertFails("22018", () -> row.getDate(2));
    assertFails("22008", () -> row.getDate(5)).hasMessageContaining("LocalDate");
    assertFails("07009", () -> row.getString(6));
    assertFails("42S22", () -> row.getString("whole"));
  }

  @Test
  void aCalendarGivesTheZone() throws SQLException {
    Calendar berlin = Calendar.getInstance(TimeZone.getTimeZone("Europe/Berlin"));
    ResultSet row =
        firstRow("SELECT TIMESTAMP '2024-07-01 12:00:00', TIMESTAMP '2024-03-31 02:30:00'");
    assertThat(row.getTimestamp(1, berlin).toInstant())
        .isEqualTo(Instant.parse("2024-07-01T10:00:00Z"));
    assertFails("22008", () -> row.getTimestamp(2, berlin)).hasMessageContaining("Europe/Berlin");
  }

  @Test
  void nullReadsAsZeroAndSaysSo() throws SQLException {
    ResultSet row = firstRow("SELECT CAST(NULL AS INTEGER), 0");
    assertThat(row.getInt(1)).isZero();
    assertThat(row.wasNull()).isTrue();
    assertThat(row.getObject(1, Long.class)).isNull();
    assertThat(row.getInt(2)).isZero();
    assertThat(row.wasNull()).isFalse();
  }

  @Test
  void maxRowsEndsTheResult() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(2);
      statement.closeOnCompletion();
      ResultSet results =
          statement.executeQuery("SELECT n FROM generate_series(1, 5) AS g(n) ORDER BY n");
      assertThat(results.isBeforeFirst()).isTrue();
      assertFails("24000", () -> results.getInt(1));
      assertThat(rows(results)).containsExactly("1", "2");
      assertThat(statement.isClosed()).isTrue();
    }
  }
}
