package dev.coppice.engine.expression;

import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps the rows for which a condition is true or fails. It finds the latter by halving. */
final class LenientSelector implements Selector {
  /** Failures are slow. After so many, a batch that fails is kept whole, for its recheck. */
  private static final int MOST_FAILURES = 20_000;

  private final Selector condition;
  private final AtomicBoolean needsRechecks;
  private int failures;

  LenientSelector(Selector condition, AtomicBoolean needsRechecks) {
    this.needsRechecks = needsRechecks;
    this.condition = condition;
  }

  @Override
  public int select(Batch batch, int[] rows) {
    try {
      return condition.select(batch, rows);
    } catch (CoppiceException failure) {
      if (!FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
    }
    needsRechecks.set(true);
    int size = batch.size();
    if (size <= 1 || failures >= MOST_FAILURES) {
      return Selections.all(batch, rows);
    }
    failures++;
    int half = size / 2;
    int count = select(batch.slice(0, half), rows);
    int[] later = new int[size - half];
    int more = select(batch.slice(half, size - half), later);
    for (int at = 0; at < more; at++) {
      rows[count++] = half + later[at];
    }
    return count;
  }
}
