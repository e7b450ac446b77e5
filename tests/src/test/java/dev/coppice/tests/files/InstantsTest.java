package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A timestamp with a zone is the same instant when it is read back, whatever the JVM's zone. */
@Isolated
class InstantsTest extends Folder {
  private static final List<Instant> INSTANTS =
      Stream.of(
              "1965-01-15T12:00:00Z",
              "2024-03-10T06:59:59.999999Z",
              "2024-03-10T07:00:00Z",
              "2024-11-03T04:59:59Z",
              "2024-11-03T06:00:00Z")
          .map(Instant::parse)
          .toList();

  private final TimeZone before = TimeZone.getDefault();

  @BeforeEach
  void moveWest() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
  }

  @AfterEach
  void moveBack() {
    TimeZone.setDefault(before);
  }

  private List<Instant> instantsIn(String source) throws SQLException {
    List<Instant> found = new ArrayList<>();
    try (Statement statement = coppice.createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT ts FROM " + source.replace("~", folder.toString()))) {
      while (rows.next()) {
        found.add(rows.getTimestamp(1).toInstant());
      }
    }
    return found;
  }

  @Test
  void theySurviveEveryWayInAndOut() throws Exception {
    write(
        "in.csv",
        "ts / " + INSTANTS.stream().map(Instant::toString).collect(Collectors.joining(" / ")));
    runInDuckDb(
        "COPY (FROM read_csv('~/in.csv', types = {'ts': 'TIMESTAMPTZ'})) TO '~/in.parquet'");
    run(
        "CREATE TABLE t (ts TIMESTAMP)",
        "COPY t FROM '~/in.parquet'",
        "COPY t TO '~/local.parquet'");
    for (String name : List.of("zoned.parquet", "zoned.arrow")) {
      run("COPY t TO '~/%s' (TIMEZONE 'America/New_York')".formatted(name));
      assertThat(query("SELECT MIN(ts) FROM '~/%s' (TIMEZONE 'UTC')".formatted(name)))
          .containsExactly("1965-01-15 12:00:00");
    }
    for (String source :
        List.of(
            "t",
            "'~/in.csv'",
            "'~/in.parquet'",
            "'~/local.parquet'",
            "'~/zoned.parquet'",
            "'~/zoned.arrow'")) {
      assertThat(instantsIn(source)).as(source).isEqualTo(INSTANTS);
    }
    runInDuckDb("COPY (FROM '~/zoned.parquet' INTERSECT FROM '~/in.parquet') TO '~/both.parquet'");
    assertThat(instantsIn("'~/both.parquet' ORDER BY ts")).isEqualTo(INSTANTS);
  }

  @Test
  void anInstantThatTheClockRepeatsIsABadRow() throws Exception {
    write("in.csv", "ts / 2024-11-03 01:30:00-04:00 / 2024-11-03 01:30:00-05:00");
    runInDuckDb(
        "COPY (FROM read_csv('~/in.csv', types = {'ts': 'TIMESTAMPTZ'})) TO '~/in.parquet'");
    for (String name : List.of("in.csv", "in.parquet")) {
      run("CREATE TABLE t (ts TIMESTAMP)");
      assertRefused(
          "COPY t FROM '~/%s'".formatted(name), "America/New_York show twice", "TIMEZONE 'UTC'");
      run("COPY t FROM '~/%s' (TIMEZONE 'UTC')".formatted(name));
      assertThat(query("SELECT * FROM t"))
          .containsExactly("2024-11-03 05:30:00", "2024-11-03 06:30:00");
      run("DROP TABLE t");
    }
    assertRefused("SELECT * FROM '~/in.parquet' (TIMEZONE 'Mars')", "TIMEZONE cannot be 'Mars'");
    assertRefused(
        "COPY (SELECT TIMESTAMP '2024-03-10 02:30:00' AS ts) TO '~/x.arrow' (TIMEZONE 'America/New_York')",
        "skip");
  }

  @Test
  void digitsPastTheMicrosecondAreCut() throws Exception {
    write(
        "a.csv",
        "ts / 2025-12-31 23:59:59.9999999 / 31.12.2025 23:59:59.999999999 / 2026-01-01T04:59:59.9999999999Z");
    write("b.csv", "ts / 2025 365 23:59:59.9999996");
    runInDuckDb(
        "COPY (SELECT TIMESTAMP_NS '2025-12-31 23:59:59.999999999' AS ts) TO '~/c.parquet'");
    run(
        "CREATE TABLE t (ts TIMESTAMP)",
        "COPY t FROM '~/a.csv'",
        "COPY t FROM '~/c.parquet'",
        "COPY t FROM '~/b.csv' (TIMESTAMPFORMAT 'YYYY DDD HH24:MI:SS.FF')");
    assertThat(query("SELECT ts, COUNT(*) FROM t GROUP BY ts"))
        .containsExactly("2025-12-31 23:59:59.999999 | 5");
  }
}
