package dev.coppice.bench.harness;

import dev.coppice.bench.suite.Suite;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Prints a line for each query as it finishes, and then the summary. */
public final class Report {
  private final PrintWriter out;
  private final List<Outcome> outcomes = new ArrayList<>();

  public Report(PrintWriter out) {
    this.out = out;
  }

  public void heading(Suite suite, int threads, int runs) {
    print("%n%s, threads: %d, median of %d%n%n", suite.name(), threads, runs);
    print(
        "%-6s %7s %11s %11s %9s  %s%n",
        "query", "rows", "Coppice ms", "DuckDB ms", "speed-up", "answer");
  }

  public void add(Outcome outcome) {
    outcomes.add(outcome);
    print(
        "%-6s %7d %11.1f %11.1f %8.2fx  %s%n",
        outcome.query(),
        outcome.rows(),
        outcome.coppiceMillis(),
        outcome.duckDbMillis(),
        outcome.speedUp(),
        outcome.difference().map(difference -> "WRONG: " + difference).orElse("same"));
  }

  public void summary() {
    double[] speedUps = outcomes.stream().mapToDouble(Outcome::speedUp).toArray();
    print(
        "%n%d of %d match, geometric mean %.2fx, worst %.2fx%n",
        matches(),
        outcomes.size(),
        Math.exp(Arrays.stream(speedUps).map(Math::log).average().orElseThrow()),
        Arrays.stream(speedUps).min().orElseThrow());
  }

  public boolean allMatch() {
    return matches() == outcomes.size();
  }

  private long matches() {
    return outcomes.stream().filter(outcome -> outcome.difference().isEmpty()).count();
  }

  private void print(String format, Object... values) {
    out.printf(Locale.ROOT, format, values).flush();
  }
}
