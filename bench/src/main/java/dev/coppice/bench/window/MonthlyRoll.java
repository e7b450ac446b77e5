package dev.coppice.bench.window;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.QueryRunner;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.suite.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.List;

/**
 * Rolls a month in and the oldest out, in one transaction. In both engines the new month waits in a
 * staging table first; Coppice's has the four indexes, and DuckDB's tables have none.
 */
record MonthlyRoll(WindowSuite suite) {
  static final String NAME = "roll";
  private static final String TOTALS =
      "SELECT COUNT(*), MIN(calendar_key), MAX(calendar_key), SUM(dollar_retail_amount) FROM sales_transaction";

  /**
   * Leaves the databases with other months than they were loaded with, so they cannot be reused.
   */
  void run(BenchDirectory workspace, int runs, Report report) throws IOException, SQLException {
    workspace.markChanged();
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb()) {
      Stopwatch ours = new Stopwatch();
      Stopwatch theirs = new Stopwatch();
      Stopwatch staging = new Stopwatch();
      Stopwatch duckDbStaging = new Stopwatch();
      for (int run = 0; run < runs; run++) {
        YearMonth oldest = WindowSuite.FIRST_MONTH.plusMonths(run);
        YearMonth newest = oldest.plusMonths(WindowSuite.MONTHS);
        createStagingTables(coppice, duckDb);
        staging.time(() -> Sql.execute(coppice, suite.insert("staged", newest)));
        duckDbStaging.time(() -> Sql.execute(duckDb, suite.insert("staged", newest)));
        ours.time(() -> rollInCoppice(oldest, newest, coppice));
        theirs.time(() -> rollInDuckDb(oldest, duckDb));
      }
      report.add(
          new QueryOutcome.Timed(
              NAME,
              1,
              List.of(ours.medianMillis(), theirs.medianMillis()),
              QueryRunner.mismatchOf(TOTALS, coppice, duckDb)));
      report.aside("staging", staging.medianMillis(), duckDbStaging.medianMillis());
    }
  }

  private static void createStagingTables(Connection coppice, Connection duckDb)
      throws SQLException {
    String create =
        "CREATE OR REPLACE TABLE staged (%s)".formatted(String.join(", ", WindowSuite.COLUMNS));
    Sql.execute(duckDb, create);
    Sql.execute(coppice, create);
    for (String column : WindowSuite.INDEXED) {
      Sql.execute(
          coppice, "CREATE BITMAP INDEX staged_%s ON staged (%s)".formatted(column, column));
    }
  }

  private static void rollInCoppice(YearMonth oldest, YearMonth newest, Connection coppice)
      throws SQLException {
    Sql.execute(
        coppice,
        "BEGIN",
        "ALTER TABLE sales_transaction ADD " + WindowSuite.partitionOf(newest),
        "ALTER TABLE sales_transaction EXCHANGE PARTITION %s WITH TABLE staged INCLUDING INDEXES"
            .formatted(WindowSuite.nameOf(newest)),
        "ALTER TABLE sales_transaction DROP PARTITION " + WindowSuite.nameOf(oldest),
        "COMMIT");
  }

  private static void rollInDuckDb(YearMonth oldest, Connection duckDb) throws SQLException {
    int firstKept = WindowSuite.keyOf(oldest.plusMonths(1).atDay(1));
    Sql.execute(
        duckDb,
        "BEGIN",
        "INSERT INTO sales_transaction SELECT * FROM staged",
        "DELETE FROM sales_transaction WHERE calendar_key < " + firstKept,
        "COMMIT");
  }
}
