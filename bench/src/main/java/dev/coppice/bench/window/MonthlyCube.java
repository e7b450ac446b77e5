package dev.coppice.bench.window;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.QueryRunner;
import dev.coppice.bench.harness.RunOptions;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.harness.Target;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.suite.Sql;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a materialized view by month saves a report, and what it costs to build and refresh. */
record MonthlyCube(BenchDirectory workspace, RunOptions options) {
  static final String NAME = "cube";

  static final String LEGEND =
      """
      A monthly view, apart from the summary above. First and second are:
        report   from the view, and under NO_REWRITE
        refresh  of the one month that changed, and the whole build
        build    on all threads, and on one""";

  private static final String MONTHS =
      "CREATE TABLE months AS SELECT calendar_key, quarter, CAST(FLOOR(calendar_key / 100) AS INTEGER) AS month_key FROM calendar";

  private static final String STAR =
      """
      SUM(s.dollar_retail_amount) AS revenue, SUM(s.cost_of_goods_sold) AS cost, COUNT(*) AS sales
      FROM sales_transaction s
      JOIN months m ON s.calendar_key = m.calendar_key
      JOIN transaction_detail t ON s.transaction_detail_key = t.transaction_detail_key
      """;

  private static final String CREATE =
      """
      CREATE MATERIALIZED VIEW monthly ENABLE QUERY REWRITE AS
      SELECT m.quarter, m.month_key, t.transaction_type, %s
      GROUP BY m.quarter, m.month_key, t.transaction_type"""
          .formatted(STAR);

  private static final String REPORT =
      "SELECT m.quarter, %s WHERE t.transaction_type = '1-Regular' GROUP BY m.quarter ORDER BY m.quarter"
          .formatted(STAR);

  private static final String LATE_SALES =
      """
      INSERT INTO sales_transaction SELECT * FROM sales_transaction
      WHERE calendar_key = (SELECT MAX(calendar_key) FROM sales_transaction) FETCH FIRST 100 ROWS ONLY""";

  /** The times of some rounds, and what went wrong in them. */
  private record Timings(
      Stopwatch refresh, Stopwatch build, Stopwatch serialBuild, List<String> mismatches) {
    Timings() {
      this(new Stopwatch(), new Stopwatch(), new Stopwatch(), new ArrayList<>());
    }
  }

  /** Adds rows to Coppice's facts, so the databases cannot be reused. */
  void run(Report report) throws IOException, SQLException {
    workspace.markChanged();
    try (Connection coppice = workspace.connectToCoppice();
        Connection oneThread = workspace.connectToCoppice(1);
        Connection duckDb = workspace.connectToDuckDb()) {
      Sql.execute(duckDb, MONTHS);
      Sql.execute(coppice, MONTHS, CREATE);
      timeReport(coppice, duckDb, report);
      timeMaintenance(coppice, oneThread, report);
    }
  }

  private void timeReport(Connection coppice, Connection duckDb, Report report)
      throws SQLException {
    Optional<String> mismatch = mismatchOfReport(coppice);
    if (mismatch.isPresent()) {
      report.add(new QueryOutcome.Failed("report", mismatch.get()));
      return;
    }
    List<Target> targets =
        List.of(
            new Target("view", coppice),
            new Target("NO_REWRITE", coppice, MonthlyCube::withoutRewrite));
    new QueryRunner(targets, duckDb, options)
        .run(List.of(new SuiteQuery("report", REPORT)), report::add);
  }

  private void timeMaintenance(Connection coppice, Connection oneThread, Report report)
      throws SQLException {
    options.warmUp().repeat(round(coppice, oneThread, new Timings()));
    Timings timed = new Timings();
    options.runs().repeat(round(coppice, oneThread, timed));
    // Untimed, as the answers are checked by a pass over all the facts.
    refresh(coppice, new Timings());
    mismatchOfReport(coppice).ifPresent(timed.mismatches()::add);
    build(coppice, new Stopwatch());
    double build = timed.build().medianMillis();
    int rows = (int) Sql.number(coppice, "SELECT COUNT(*) FROM monthly");
    report.add(
        new QueryOutcome.Timed(
            "refresh",
            rows,
            List.of(timed.refresh().medianMillis(), build),
            timed.mismatches().stream().findFirst()));
    report.add(
        new QueryOutcome.Timed(
            "build",
            rows,
            List.of(build, timed.serialBuild().medianMillis()),
            mismatchOfReport(coppice)));
  }

  private static List<Stopwatch.Work> round(
      Connection coppice, Connection oneThread, Timings timings) {
    return List.of(
        () -> refresh(coppice, timings),
        () -> build(coppice, timings.build()),
        () -> build(oneThread, timings.serialBuild()));
  }

  private static void refresh(Connection coppice, Timings timings) throws SQLException {
    Sql.execute(coppice, LATE_SALES);
    timings.refresh().time(() -> Sql.execute(coppice, "CALL DBMS_MVIEW.REFRESH('monthly')"));
    long months = monthsRead(coppice);
    if (months != 1) {
      timings.mismatches().add("the refresh read %s months".formatted(months));
    }
  }

  private static void build(Connection connection, Stopwatch watch) throws SQLException {
    Sql.execute(connection, "DROP MATERIALIZED VIEW monthly");
    watch.time(() -> Sql.execute(connection, CREATE));
  }

  private static Optional<String> mismatchOfReport(Connection coppice) throws SQLException {
    if (!isRewritten(coppice, REPORT) || isRewritten(coppice, withoutRewrite(REPORT))) {
      return Optional.of("the plan must use the view, but not under NO_REWRITE");
    }
    Optional<String> mismatch =
        QueryRunner.mismatchBetween(REPORT, withoutRewrite(REPORT), coppice);
    long months = monthsRead(coppice);
    return months == 0
        ? mismatch
        : Optional.of("the report read %s months of facts".formatted(months));
  }

  private static boolean isRewritten(Connection coppice, String sql) throws SQLException {
    return Sql.text(coppice, "EXPLAIN " + sql).contains("MAT_VIEW REWRITE ACCESS");
  }

  private static long monthsRead(Connection coppice) throws SQLException {
    return Sql.number(
        coppice, "SELECT COUNT(*) FROM v$sql_partitions WHERE table_name = 'SALES_TRANSACTION'");
  }

  private static String withoutRewrite(String sql) {
    return sql.replaceFirst("SELECT", "SELECT /*+ NO_REWRITE */");
  }
}
