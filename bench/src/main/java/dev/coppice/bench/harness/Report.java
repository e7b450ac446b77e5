package dev.coppice.bench.harness;

import dev.coppice.bench.suite.Suite;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Prints a line for each query as it finishes, and then the summary. */
public final class Report {
  private final PrintWriter out;
  private final List<Double> speedUps = new ArrayList<>();
  private int queries;
  private int matches;

  public Report(PrintWriter out) {
    this.out = out;
  }

  public void heading(Suite suite, int threads, int runs) {
    print("%n%s, threads: %d, median of %d%n%n", suite.name(), threads, runs);
    print(
        "%-7s %7s %11s %11s %9s  %s%n",
        "query", "rows", "Coppice ms", "DuckDB ms", "speed-up", "answer");
  }

  public void add(Outcome outcome) {
    queries++;
    if (outcome instanceof Outcome.Timed timed) {
      speedUps.add(timed.speedUp());
      matches += timed.fault().isEmpty() ? 1 : 0;
      print(
          "%-7s %7d %11.1f %11.1f %8.2fx  %s%n",
          timed.query(),
          timed.rows(),
          timed.coppiceMillis(),
          timed.duckDbMillis(),
          timed.speedUp(),
          timed.fault().map(fault -> "WRONG: " + fault).orElse("same"));
    } else if (outcome instanceof Outcome.Failed failed) {
      print("%-7s %41s  FAILED: %s%n", failed.query(), "", failed.reason());
    }
  }

  /** Times that are shown for context, and left out of the summary. */
  public void aside(String name, double coppiceMillis, double duckDbMillis) {
    print(
        "%-15s %11.1f %11.1f %8.2fx  not in the mean%n",
        name, coppiceMillis, duckDbMillis, duckDbMillis / coppiceMillis);
  }

  /** A query that failed counts as wrong, and has no speed-up. */
  public void summary() {
    print("%n%d of %d match", matches, queries);
    if (!speedUps.isEmpty()) {
      print(
          ", geometric mean %.2fx, worst %.2fx",
          Math.exp(speedUps.stream().mapToDouble(Math::log).average().orElseThrow()),
          Collections.min(speedUps));
    }
    print("%n");
  }

  public boolean allMatch() {
    return matches == queries;
  }

  private void print(String format, Object... values) {
    out.printf(Locale.ROOT, format, values).flush();
  }
}
