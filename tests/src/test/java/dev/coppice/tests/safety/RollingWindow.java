package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The database of {@link KillTest}. Two fact tables keep the last three months of those that ROLLS
 * lists, and NOTES has the numbers from 1 of each writer.
 */
final class RollingWindow {
  static final List<String> FACTS = List.of("SALES", "REFUNDS");
  static final int MONTHS = 3;

  private RollingWindow() {}

  /** A month has the amounts from 1 to this. Those of SALES are enough for an index file. */
  static int rowsPerMonth(String table) {
    return table.equals("SALES") ? 4200 : 10;
  }

  static void create(Connection connection) throws SQLException {
    execute(
        connection,
        "CREATE TABLE stage (month BIGINT, amount BIGINT)",
        "CREATE TABLE notes (writer BIGINT, n BIGINT)",
        "CREATE TABLE rolls (month BIGINT)",
        "INSERT INTO rolls VALUES (1), (2), (3)");
    for (String table : FACTS) {
      execute(
          connection,
          """
          CREATE TABLE %s (month BIGINT, amount BIGINT) PARTITION BY RANGE (month) (
            PARTITION m1 VALUES LESS THAN (2), PARTITION m2 VALUES LESS THAN (3),
            PARTITION m3 VALUES LESS THAN (4))"""
              .formatted(table),
          "CREATE BITMAP INDEX %s_month ON %s (month) LOCAL".formatted(table, table),
          "INSERT INTO %s SELECT month, n FROM rolls, generate_series(1, %s) AS g(n)"
              .formatted(table, rowsPerMonth(table)));
    }
  }

  /** Reads all the tables in one statement, and returns the newest month. */
  static long assertWhole(Connection connection) throws SQLException {
    List<String> rows =
        query(
            connection,
            """
            SELECT 1, MAX(month), COUNT(*), COUNT(DISTINCT month) FROM rolls
            UNION ALL SELECT 2, month, COUNT(*), SUM(amount) FROM sales GROUP BY month
            UNION ALL SELECT 3, month, COUNT(*), SUM(amount) FROM refunds GROUP BY month
            UNION ALL SELECT 4, month, COUNT(*), SUM(amount) FROM stage GROUP BY month
            UNION ALL SELECT 5, writer, COUNT(*), SUM(n) FROM notes GROUP BY writer
              HAVING 2 * SUM(n) <> COUNT(*) * (COUNT(*) + 1)
            ORDER BY 1, 2""");
    long newest = Long.parseLong(rows.get(0).split(" \\| ", -1)[1]);
    List<String> expected = new ArrayList<>();
    expected.add("1 | %s | %s | %s".formatted(newest, newest, newest));
    for (String table : FACTS) {
      long count = rowsPerMonth(table);
      for (long month = newest - MONTHS + 1; month <= newest; month++) {
        expected.add(
            "%s | %s | %s | %s"
                .formatted(2 + FACTS.indexOf(table), month, count, count * (count + 1) / 2));
      }
    }
    assertThat(rows).isEqualTo(expected);
    return newest;
  }
}
