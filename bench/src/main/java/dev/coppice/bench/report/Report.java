package dev.coppice.bench.report;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.ClientRunner;
import dev.coppice.bench.harness.ColdRunner;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Prints a line for each query as it finishes, and then the summary. */
public final class Report {
  private final PrintWriter out;
  private final List<QueryOutcome> outcomes = new ArrayList<>();

  private final String nameFormat;

  public Report(PrintWriter out) {
    this(out, List.of());
  }

  /** With a first column wide enough for these names. */
  public Report(PrintWriter out, List<String> names) {
    this.out = out;
    this.nameFormat = "%-" + names.stream().mapToInt(String::length).reduce(7, Math::max) + "s";
  }

  /** Coppice's data is all its files but those of its indexes, so the log too. */
  public void space(BenchDirectory workspace) throws IOException {
    long indexes = workspace.bytesOf("coppice", ".index");
    long data = workspace.bytesOf("coppice", "") - indexes;
    long duckDb = workspace.bytesOf("duckdb", "");
    print(
        "Bytes on disk: Coppice %,d and %,d of indexes, DuckDB %,d; indexes aside, %.2f times DuckDB's%n",
        data, indexes, duckDb, (double) data / duckDb);
  }

  public void heading(String title, String first, String second) {
    print("%n%s%n%n", title);
    print(
        nameFormat + " %8s %12s %12s %9s  %s%n",
        "query",
        "rows",
        first + " ms",
        second + " ms",
        "speed-up",
        "answer");
  }

  public void add(QueryOutcome outcome) {
    outcomes.add(outcome);
    if (outcome instanceof QueryOutcome.Timed timed) {
      print(
          nameFormat + " %8d %12.2f %12.2f %8.2fx  %s%n",
          timed.query(),
          timed.rows(),
          timed.millis().get(0),
          timed.millis().get(1),
          timed.speedUp(),
          verdict(timed.mismatch()));
    } else if (outcome instanceof QueryOutcome.Failed failed) {
      print(nameFormat + " %44s  FAILED: %s%n", failed.query(), "", failed.reason());
    }
  }

  /** Times that are shown for context, and left out of the summary. */
  public void aside(String name, double coppiceMillis, double duckDbMillis) {
    print(
        "%-16s %12.2f %12.2f %8.2fx  not in the mean%n",
        name, coppiceMillis, duckDbMillis, duckDbMillis / coppiceMillis);
  }

  /** Coppice's times, and DuckDB's. */
  public void coldStart(List<ColdRunner.Times> times) {
    print("%n");
    aside("connecting", times.get(0).connecting(), times.get(1).connecting());
    aside("the first query", times.get(0).firstQuery(), times.get(1).firstQuery());
    aside("total", times.get(0).total(), times.get(1).total());
  }

  /** What Coppice's clients got, and DuckDB's. */
  public void service(List<ClientRunner.Service> services) {
    double ours = services.get(0).queriesPerSecond();
    double theirs = services.get(1).queriesPerSecond();
    print("%n%-16s %12.2f %12.2f %8.2fx%n", "queries a second", ours, theirs, ours / theirs);
    aside(
        "95th percentile",
        services.get(0).percentile95Millis(),
        services.get(1).percentile95Millis());
  }

  public void planning(List<SuiteQuery> queries, List<Double> millis) {
    double slowest = Collections.max(millis);
    print(
        "%nPlanning a new text, warm: mean %.2f ms, slowest %.2f ms (query %s)%n",
        millis.stream().mapToDouble(Double::doubleValue).average().orElseThrow(),
        slowest,
        queries.get(millis.indexOf(slowest)).name());
  }

  /** Names the queries whose time grew most from one size to the other. */
  public void growth(Score smaller, Score larger) {
    Map<String, Double> growth = new HashMap<>();
    for (QueryOutcome.Timed before : smaller.timed()) {
      larger.timed().stream()
          .filter(after -> after.query().equals(before.query()))
          .forEach(
              after -> growth.put(after.query(), after.millis().get(0) / before.millis().get(0)));
    }
    print("%nCoppice's time grew most for:%n");
    growth.entrySet().stream()
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .limit(10)
        .forEach(each -> print("%6.1fx  %s%n", each.getValue(), each.getKey()));
  }

  /** A query that failed counts as wrong, and has no speed-up. */
  public void summary() {
    Score score = score();
    print("%n%d of %d match", score.matches(), outcomes.size());
    if (!score.timed().isEmpty()) {
      print(", geometric mean %.2fx, worst %.2fx", score.geometricMean(), score.worst());
    }
    print("%n");
  }

  /** The text of the column "answer". */
  public static String verdict(Optional<String> mismatch) {
    return mismatch.map(text -> "WRONG: " + text).orElse("same");
  }

  public Score score() {
    return new Score(List.copyOf(outcomes));
  }

  private void print(String format, Object... values) {
    out.printf(Locale.ROOT, format, values).flush();
  }
}
