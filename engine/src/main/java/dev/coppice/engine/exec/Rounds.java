package dev.coppice.engine.exec;

import dev.coppice.engine.hash.KeyTable;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** One run of a {@link Recursion}: collects its rounds, until one has no new row. */
final class Rounds {
  private static final int MAX_ROUNDS = 100_000;
  private static final String PURPOSE = "a recursive WITH";

  private Rounds() {}

  /**
   * Runs a recursion. Its flows have the declared types, as a later round may need more places.
   *
   * @param step opens the next round over the rows of the last
   * @param rowsNeeded how many rows will be read at most; a recursion need not end by itself
   */
  static Flow run(
      Recursion recursion,
      Flow anchor,
      BiFunction<Batch, Runner, Flow> step,
      long rowsNeeded,
      Runner runner) {
    MemoryAccount.Reservation kept = runner.memory().reserveFor(PURPOSE);
    KeyTable seen = new KeyTable(anchor.layout().types(), runner.memory().reserveFor(PURPOSE));
    List<Batch> rounds = new ArrayList<>();
    long rowCount = 0;
    Batch round = runner.collect(anchor, PURPOSE);
    while (true) {
      Batch fresh = recursion.distinct() ? unseen(round, seen) : round;
      rounds.add(fresh);
      kept.grow(fresh.bytes());
      rowCount += fresh.size();
      if (fresh.size() == 0 || rowCount >= rowsNeeded) {
        return Flow.of(anchor.layout(), Batch.concat(anchor.layout().types(), rounds));
      }
      if (rounds.size() > MAX_ROUNDS) {
        throw new CoppiceException(
            ErrorCode.LIMIT_EXCEEDED,
            "the recursion of %s has not ended after %s rounds; give it a condition that stops it"
                .formatted(recursion.name(), MAX_ROUNDS));
      }
      round = runner.releasingAfter(inner -> inner.collect(step.apply(fresh, inner), PURPOSE));
    }
  }

  private static Batch unseen(Batch rows, KeyTable seen) {
    int nextId = seen.size();
    int[] ids = seen.insert(rows);
    int[] firsts = new int[ids.length];
    int count = 0;
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] == nextId + count) {
        firsts[count++] = row;
      }
    }
    return rows.take(firsts, count);
  }
}
