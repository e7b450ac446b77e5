package dev.coppice.engine.operator;

import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** One run of a {@link Recursion}: collects its rounds, until one has no new row. */
final class RecursiveUnion {
  /** Rounds are joined into pieces of about this size, and never all copied at once. */
  private static final int PIECE_BYTES = 4 << 20;

  private static final String PURPOSE = "a recursive WITH";

  private RecursiveUnion() {}

  /**
   * Runs a recursion. Its pipelines have the declared types, as a later round may need more places.
   *
   * @param step opens the next round over the rows of the last
   * @param rowsNeeded how many rows will be read at most; a recursion need not end by itself
   */
  static Pipeline run(
      Recursion recursion,
      Pipeline anchor,
      BiFunction<Batch, PipelineRunner, Pipeline> step,
      long rowsNeeded,
      PipelineRunner runner) {
    MemoryAccount.Reservation kept = runner.memory().reserveFor(PURPOSE);
    KeyTable seen = new KeyTable(anchor.layout().types(), runner.memory().reserveFor(PURPOSE));
    List<Stage> pieces = new ArrayList<>();
    List<Batch> pending = new ArrayList<>();
    long pendingBytes = 0;
    long rowCount = 0;
    Batch round = runner.collect(anchor, PURPOSE);
    for (int steps = 0; ; steps++) {
      Batch fresh = recursion.distinct() ? unseen(round, seen) : round;
      pending.add(fresh);
      pendingBytes += fresh.bytes();
      // Arrays of text may be half empty, and that of the rows seen is copied when it grows.
      kept.grow((recursion.distinct() ? 4 : 2) * fresh.bytes());
      rowCount += fresh.size();
      boolean isLast = fresh.size() == 0 || rowCount >= rowsNeeded;
      if (isLast || pendingBytes >= PIECE_BYTES) {
        pieces.add(Stage.of(Batch.concat(anchor.layout().types(), pending)));
        pending.clear();
        pendingBytes = 0;
      }
      if (isLast) {
        return new Pipeline(anchor.layout(), pieces);
      } else if (steps == ProductLimit.RECURSION_ROUNDS.value()) {
        throw ProductLimit.RECURSION_ROUNDS.exceeded().at("in " + recursion.name());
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
