package dev.coppice.bench.window;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.Race;
import dev.coppice.bench.harness.Sql;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.report.Report;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.List;

/**
 * Rolls a month in and the oldest out, in one transaction. In both engines the new month waits in a
 * staging table first; Coppice's has the four indexes, and DuckDB's tables have none.
 */
public final class MonthlyRoll {
  private static final String TOTALS =
      "SELECT COUNT(*), MIN(calendar_key), MAX(calendar_key), SUM(dollar_retail_amount) FROM sales_transaction";

  private final WindowSuite suite;
  private final Stopwatch staging = new Stopwatch();
  private final Stopwatch duckDbStaging = new Stopwatch();

  public MonthlyRoll(WindowSuite suite) {
    this.suite = suite;
  }

  /**
   * Leaves the databases with other months than they were loaded with, so they cannot be reused.
   */
  public void run(BenchDirectory workspace, int runs, Report report)
      throws IOException, SQLException {
    workspace.markChanged();
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb()) {
      Stopwatch ours = new Stopwatch();
      Stopwatch theirs = new Stopwatch();
      for (int run = 0; run < runs; run++) {
        YearMonth oldest = WindowSuite.FIRST_MONTH.plusMonths(run);
        YearMonth newest = oldest.plusMonths(WindowSuite.MONTHS);
        stage(newest, coppice, duckDb);
        ours.time(
            () ->
                Sql.execute(
                    coppice,
                    "BEGIN",
                    "ALTER TABLE sales_transaction ADD " + WindowSuite.partitionOf(newest),
                    "ALTER TABLE sales_transaction EXCHANGE PARTITION %s WITH TABLE staged INCLUDING INDEXES"
                        .formatted(WindowSuite.nameOf(newest)),
                    "ALTER TABLE sales_transaction DROP PARTITION " + WindowSuite.nameOf(oldest),
                    "COMMIT"));
        theirs.time(
            () ->
                Sql.execute(
                    duckDb,
                    "BEGIN",
                    "INSERT INTO sales_transaction SELECT * FROM staged",
                    "DELETE FROM sales_transaction WHERE calendar_key < "
                        + WindowSuite.keyOf(oldest.plusMonths(1).atDay(1)),
                    "COMMIT"));
      }
      report.add(
          new QueryOutcome.Timed(
              WindowSuite.ROLL,
              1,
              List.of(ours.medianMillis(), theirs.medianMillis()),
              Race.faultOf(TOTALS, coppice, duckDb)));
      report.aside("staging", staging.medianMillis(), duckDbStaging.medianMillis());
    }
  }

  private void stage(YearMonth month, Connection coppice, Connection duckDb) throws SQLException {
    String create =
        "CREATE OR REPLACE TABLE staged (%s)".formatted(String.join(", ", WindowSuite.COLUMNS));
    Sql.execute(duckDb, create);
    Sql.execute(coppice, create);
    for (String column : WindowSuite.INDEXED) {
      Sql.execute(
          coppice, "CREATE BITMAP INDEX staged_%s ON staged (%s)".formatted(column, column));
    }
    staging.time(() -> Sql.execute(coppice, suite.insert("staged", month)));
    duckDbStaging.time(() -> Sql.execute(duckDb, suite.insert("staged", month)));
  }
}
