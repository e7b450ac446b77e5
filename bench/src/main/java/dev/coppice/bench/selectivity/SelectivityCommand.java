package dev.coppice.bench.selectivity;

import dev.coppice.bench.command.SuiteCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.QueryRunner;
import dev.coppice.bench.harness.Target;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.report.Score;
import dev.coppice.bench.suite.Sql;
import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

/** Times the scan's own choice against forced bitmaps and forced column tests. */
@Command(
    name = "selectivity",
    description = "The choice between bitmaps and column tests, beside each of them forced.")
public final class SelectivityCommand extends SuiteCommand {
  @Override
  protected SelectivitySuite suite() {
    return new SelectivitySuite(scale);
  }

  @Override
  protected boolean measure(BenchDirectory workspace) throws SQLException {
    print("%n%s%n%n", title());
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb()) {
      return timePaths(suite().queries(), coppice, duckDb);
    }
  }

  /** Whether all answers were right, and the hints forced what they should. */
  private boolean timePaths(List<SuiteQuery> queries, Connection coppice, Connection duckDb)
      throws SQLException {
    List<Target> paths =
        List.of(
            new Target("default", coppice),
            new Target("bitmaps", coppice, SelectivityCommand::withBitmaps),
            new Target("column", coppice, SelectivityCommand::withColumnTests));
    List<QueryOutcome> measured = new ArrayList<>();
    new QueryRunner(paths, duckDb, options()).run(queries, measured::add);

    print(
        "key and share                kept  default ms  bitmaps ms   column ms   ratio  default's bitmaps answer%n");
    List<QueryOutcome> outcomes = new ArrayList<>();
    for (int at = 0; at < queries.size(); at++) {
      String sql = queries.get(at).sql();
      QueryOutcome outcome =
          measured.get(at) instanceof QueryOutcome.Timed timed
              ? checked(timed, sql, coppice)
              : measured.get(at);
      printLine(outcome, sql, coppice, duckDb);
      outcomes.add(outcome);
    }
    Score score = new Score(outcomes);
    print("%n%d of %d match", score.matches(), outcomes.size());
    if (!score.timed().isEmpty()) {
      print(
          ", the default takes at worst %.2fx the time of the better forced path",
          1 / score.worst());
    }
    print("%n");
    return score.allMatch();
  }

  /** Times mean nothing unless the forced paths are what ran. */
  private static QueryOutcome checked(QueryOutcome.Timed timed, String sql, Connection coppice)
      throws SQLException {
    BitmapUse forced = BitmapUse.of(withBitmaps(sql), coppice);
    if (!forced.isEverywhere()) {
      return new QueryOutcome.Failed(timed.query(), "bitmaps under STAR_TRANSFORMATION: " + forced);
    }
    BitmapUse forbidden = BitmapUse.of(withColumnTests(sql), coppice);
    if (forbidden.segmentsByBitmap() > 0) {
      return new QueryOutcome.Failed(timed.query(), "bitmaps under FULL: " + forbidden);
    }
    return timed;
  }

  private void printLine(QueryOutcome outcome, String sql, Connection coppice, Connection duckDb)
      throws SQLException {
    if (outcome instanceof QueryOutcome.Timed timed) {
      long kept = Sql.number(duckDb, sql.replaceFirst("SUM", "COUNT"));
      print(
          "%-24s %7.3f%% %11.2f %11.2f %11.2f %6.2fx  %-17s %s%n",
          timed.query(),
          100.0 * kept / Sql.number(duckDb, "SELECT COUNT(*) FROM facts"),
          timed.millis().get(0),
          timed.millis().get(1),
          timed.millis().get(2),
          1 / timed.speedUp(),
          BitmapUse.of(sql, coppice),
          Report.verdict(timed.mismatch()));
    } else if (outcome instanceof QueryOutcome.Failed failed) {
      print("%-24s FAILED: %s%n", failed.query(), failed.reason());
    }
  }

  private static String withBitmaps(String sql) {
    return sql.replace("SELECT", "SELECT /*+ STAR_TRANSFORMATION */");
  }

  private static String withColumnTests(String sql) {
    return sql.replace("SELECT", "SELECT /*+ FULL(f) */");
  }
}
