package dev.coppice.bench.report;

import dev.coppice.bench.harness.QueryOutcome;
import java.util.List;
import java.util.stream.DoubleStream;

/** What the outcomes of the queries add up to. Only those that were timed have a speed-up. */
public record Score(List<QueryOutcome> outcomes) {
  public List<QueryOutcome.Timed> timed() {
    return outcomes.stream()
        .filter(QueryOutcome.Timed.class::isInstance)
        .map(QueryOutcome.Timed.class::cast)
        .toList();
  }

  public long matches() {
    return timed().stream().filter(timed -> timed.mismatch().isEmpty()).count();
  }

  public boolean allMatch() {
    return matches() == outcomes.size();
  }

  /** The speed-ups' mean, or 1 if there are none; likewise the worst and the best. */
  public double geometricMean() {
    return Math.exp(speedUps().map(Math::log).average().orElse(0));
  }

  public double worst() {
    return speedUps().min().orElse(1);
  }

  public double best() {
    return speedUps().max().orElse(1);
  }

  private DoubleStream speedUps() {
    return timed().stream().mapToDouble(QueryOutcome.Timed::speedUp);
  }
}
