package dev.coppice.bench.selectivity;

import dev.coppice.bench.harness.Contender;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.Race;
import dev.coppice.bench.harness.RunOptions;
import dev.coppice.bench.harness.Sql;
import dev.coppice.bench.report.Score;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Races the scan's own choice against forced bitmaps and forced column tests. */
public final class PathRace {
  private final Connection coppice;
  private final Connection duckDb;
  private final PrintWriter out;

  public PathRace(Connection coppice, Connection duckDb, PrintWriter out) {
    this.coppice = coppice;
    this.duckDb = duckDb;
    this.out = out;
  }

  /** Whether all answers were right, and the hints forced what they should. */
  public boolean run(List<SuiteQuery> queries, RunOptions rules) throws SQLException {
    List<Contender> paths =
        List.of(
            new Contender("default", coppice),
            new Contender("bitmaps", coppice, PathRace::withBitmaps),
            new Contender("column", coppice, PathRace::withColumnTests));
    List<QueryOutcome> raced = new ArrayList<>();
    new Race(paths, duckDb, rules).run(queries, raced::add);

    print(
        "%-24s %8s %11s %11s %11s %7s  %-17s %s%n",
        "key and share",
        "kept",
        "default ms",
        "bitmaps ms",
        "column ms",
        "ratio",
        "default's bitmaps",
        "answer");
    List<QueryOutcome> outcomes = new ArrayList<>();
    for (int at = 0; at < queries.size(); at++) {
      String sql = queries.get(at).sql();
      QueryOutcome outcome =
          raced.get(at) instanceof QueryOutcome.Timed timed ? checked(timed, sql) : raced.get(at);
      printLine(outcome, sql);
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
  private QueryOutcome checked(QueryOutcome.Timed timed, String sql) throws SQLException {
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

  private void printLine(QueryOutcome outcome, String sql) throws SQLException {
    if (outcome instanceof QueryOutcome.Timed timed) {
      print(
          "%-24s %7.3f%% %11.2f %11.2f %11.2f %6.2fx  %-17s %s%n",
          timed.query(),
          percentKept(sql),
          timed.millis().get(0),
          timed.millis().get(1),
          timed.millis().get(2),
          1 / timed.speedUp(),
          BitmapUse.of(sql, coppice),
          timed.fault().map(fault -> "WRONG: " + fault).orElse("same"));
    } else if (outcome instanceof QueryOutcome.Failed failed) {
      print("%-24s FAILED: %s%n", failed.query(), failed.reason());
    }
  }

  private double percentKept(String sql) throws SQLException {
    return 100.0
        * Sql.number(duckDb, sql.replaceFirst("SUM", "COUNT"))
        / Sql.number(duckDb, "SELECT COUNT(*) FROM facts");
  }

  private static String withBitmaps(String sql) {
    return sql.replace("SELECT", "SELECT /*+ STAR_TRANSFORMATION */");
  }

  private static String withColumnTests(String sql) {
    return sql.replace("SELECT", "SELECT /*+ FULL(f) */");
  }

  private void print(String format, Object... values) {
    out.printf(Locale.ROOT, format, values).flush();
  }
}
