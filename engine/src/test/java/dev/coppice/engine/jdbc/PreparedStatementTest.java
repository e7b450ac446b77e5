package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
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
              LocalDateTime.of(2024, 3, 31, 2, 30),
              Instant.parse("2024-06-01T10:00:00.000001Z"),
              LocalTime.of(23, 59, 1),
              Time.valueOf("01:02:03"),
              Period.ofMonths(-14),
              Period.ofDays(3),
              Duration.ofMillis(-1500))) {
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
      assertFails("0A000", () -> select.setObject(1, new byte[1]));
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

  @Test
  void instantsAreTakenAsTheJvmsClockShowsThem() throws SQLException {
    TimeZone original = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    try (PreparedStatement select = connection.prepareStatement("SELECT ?")) {
      OffsetDateTime noon = OffsetDateTime.parse("2024-06-01T12:00+02:00");
      for (Object same :
          List.of(
              noon, noon.toZonedDateTime(), noon.toInstant(), Timestamp.from(noon.toInstant()))) {
        select.setObject(1, same, Types.TIMESTAMP_WITH_TIMEZONE);
        ResultSet row = select.executeQuery();
        assertThat(row.next()).isTrue();
        assertThat(row.getString(1)).isEqualTo("2024-06-01 06:00:00");
        assertThat(row.getObject(1, OffsetDateTime.class)).isEqualTo(noon);
        assertThat(row.getTime(1)).hasToString("06:00:00");
      }
      select.setObject(1, GregorianCalendar.from(noon.toZonedDateTime()));
      assertThat(rows(select.executeQuery())).containsExactly("2024-06-01 12:00:00");
      for (String day :
          List.of("1582-10-04", "1583-01-02", "1883-11-18", "1969-12-31", "2024-03-10")) {
        select.setDate(1, Date.valueOf(day));
        assertThat(rows(select.executeQuery())).containsExactly(day);
      }
      select.setObject(1, LocalDateTime.of(2024, 3, 10, 2, 30));
      ResultSet skipped = select.executeQuery();
      assertThat(skipped.next()).isTrue();
      assertFails("22008", () -> skipped.getObject(1, Instant.class));
      assertFails("22008", () -> select.setObject(1, Instant.MAX));
      assertFails("22023", () -> select.setObject(1, Period.of(0, 1, 1)));
      select.setCharacterStream(1, new StringReader("abcdef"), 3);
      assertThat(rows(select.executeQuery())).containsExactly("abc");
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void anInstantReadsBackAsItselfOrIsRefused() throws SQLException {
    TimeZone original = TimeZone.getDefault();
    TimeZone newYork = TimeZone.getTimeZone("America/New_York");
    TimeZone.setDefault(newYork);
    try (PreparedStatement select = connection.prepareStatement("SELECT ?")) {
      Instant first = Instant.parse("2024-11-03T05:00:00Z");
      for (int second : List.of(-1, 0, 3599, 3600, 7200)) {
        ZonedDateTime time = first.plusSeconds(second).atZone(newYork.toZoneId());
        Calendar calendar = GregorianCalendar.from(time);
        Instant instant = time.toInstant();
        for (Object same :
            List.of(
                time,
                time.toOffsetDateTime(),
                instant,
                Timestamp.from(instant),
                calendar,
                calendar.getTime())) {
          if (second >= 0 && second < 3600) {
            assertFails("22007", () -> select.setObject(1, same));
          } else {
            select.setObject(1, same);
            ResultSet row = select.executeQuery();
            assertThat(row.next()).isTrue();
            assertThat(row.getObject(1, Instant.class)).isEqualTo(instant);
          }
        }
      }
      for (String fields : List.of("2024-11-03 01:30:00", "1883-11-18 11:58:00")) {
        select.setTimestamp(1, Timestamp.valueOf(fields));
        assertThat(rows(select.executeQuery())).containsExactly(fields);
      }
      select.setTimestamp(
          1, Timestamp.from(first), new GregorianCalendar(TimeZone.getTimeZone("UTC")));
      assertThat(rows(select.executeQuery())).containsExactly("2024-11-03 05:00:00");
      Calendar paris = new GregorianCalendar(TimeZone.getTimeZone("Europe/Paris"));
      Timestamp twice = Timestamp.from(Instant.parse("2024-10-27T00:30:00Z"));
      assertFails("22007", () -> select.setTimestamp(1, twice, paris));
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void everyKindOfStatementDescribesItsParameters() throws SQLException {
    run("CREATE TABLE t (n INTEGER, day DATE)");
    for (String sql :
        List.of(
            "INSERT INTO t (day, n) VALUES (?, ?)",
            "UPDATE t SET day = ? WHERE n = ?",
            "DELETE FROM t WHERE day < ? AND n IN (?)",
            "MERGE INTO t USING dual ON (day = ?) WHEN MATCHED THEN UPDATE SET n = ?",
            "CREATE TABLE u AS SELECT * FROM t WHERE day = ? AND n = ?",
            "EXPLAIN SELECT * FROM t WHERE day = :d AND n = :n")) {
      ParameterMetaData parameters = connection.prepareStatement(sql).getParameterMetaData();
      assertThat(List.of(parameters.getParameterTypeName(1), parameters.getParameterTypeName(2)))
          .as(sql)
          .containsExactly("DATE", "INTEGER");
    }
    assertThat(
            connection
                .prepareCall("{call DBMS_MVIEW.REFRESH(?)}")
                .getParameterMetaData()
                .getParameterType(1))
        .isEqualTo(Types.VARCHAR);
    ParameterMetaData function =
        connection.prepareCall("{? = call SQRT(?)}").getParameterMetaData();
    assertThat(function.getParameterMode(1)).isEqualTo(ParameterMetaData.parameterModeOut);
    assertThat(function.getParameterType(1)).isEqualTo(Types.DOUBLE);
    assertThat(function.getParameterMode(2)).isEqualTo(ParameterMetaData.parameterModeIn);
  }
}
