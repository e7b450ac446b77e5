package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class SessionContextTest extends JdbcFixture {
  @Test
  void aPreparedStatementKeepsItsSchemaWhileUserFollowsTheSession() throws SQLException {
    run(
        "CREATE SCHEMA other",
        "CREATE TABLE t AS SELECT 1 AS n",
        "CREATE TABLE other.t AS SELECT 2 AS n");
    PreparedStatement prepared = connection.prepareStatement("SELECT USER || n FROM t");
    assertThat(textOf(prepared)).isEqualTo("MAIN1");

    connection.setSchema("other");
    assertThat(textOf(prepared)).isEqualTo("OTHER1");
    assertThat(query("SELECT USER || n FROM t")).containsExactly("OTHER2");
  }

  @Test
  void eachStatementReadsTheClockInTheZoneThatTheJvmHasThen() throws SQLException {
    PreparedStatement clock = connection.prepareStatement("SELECT LOCALTIMESTAMP");
    TimeZone original = TimeZone.getDefault();
    try {
      for (String name : List.of("Asia/Tokyo", "America/Phoenix")) {
        ZoneId zone = ZoneId.of(name);
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        LocalDateTime before = LocalDateTime.now(zone).withNano(0);
        LocalDateTime shown = LocalDateTime.parse(textOf(clock).replace(' ', 'T'));
        assertThat(shown).isBetween(before, LocalDateTime.now(zone));
      }
    } finally {
      TimeZone.setDefault(original);
    }
  }

  private static String textOf(PreparedStatement query) throws SQLException {
    try (ResultSet rows = query.executeQuery()) {
      rows.next();
      return rows.getString(1);
    }
  }
}
