package dev.coppice.engine.operator;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.MaterializedRows;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Recursion}. It computes a round only when the rows of the one before have
 * been read, and keeps no other; so a recursion need not fit in memory, nor end by itself.
 */
final class RecursiveUnion implements BatchStream {
  private static final String PURPOSE = "a recursive WITH";

  /**
   * A recursion that runs away must not fill the disk. It may keep so many times the memory limit,
   * and at least so many bytes.
   */
  private static final int MOST_TIMES_MEMORY = 8;

  private static final long LEAST_BYTES = 128 << 20;

  /** Opens the rounds of a recursion, at its declared types: a later one may need more places. */
  interface Rounds {
    /** The round that follows these rows, or the anchor if there are none yet. */
    Pipeline open(@Nullable MaterializedRows last, PipelineRunner runner);
  }

  private final Recursion recursion;
  private final Rounds rounds;
  private final PipelineRunner runner;
  private final @Nullable SeenRows seen;
  private @Nullable MaterializedRows last;
  private MemoryAccount lastMemory;
  private BatchStream unread = BatchStream.NONE;
  private boolean hadRows = true;
  private int steps;

  /** The size of the last round, and for UNION of all the others too. */
  private final AtomicLong keptBytes = new AtomicLong();

  private RecursiveUnion(Recursion recursion, Rounds rounds, PipelineRunner runner) {
    this.recursion = recursion;
    this.rounds = rounds;
    this.runner = runner;
    List<DataType> types = BatchLayout.of(recursion.outputs()).types();
    seen = recursion.distinct() ? new SeenRows(types, runner.memory(), PURPOSE) : null;
    lastMemory = runner.memory().part();
  }

  /**
   * The rows of a recursion. They are one morsel, so the statement's own thread reads them, and may
   * wait for the others to compute a round.
   *
   * @param rounds is given the account for what all rounds share
   */
  static Pipeline run(
      Recursion recursion, Function<MemoryAccount, Rounds> rounds, PipelineRunner runner) {
    Supplier<MorselReader> reader =
        () -> {
          MemoryAccount memory = runner.memory().part();
          return MorselReader.of(
              only -> new RecursiveUnion(recursion, rounds.apply(memory), runner.using(memory)),
              memory::close);
        };
    return new Pipeline(BatchLayout.of(recursion.outputs()), new Stage(1, reader));
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = unread.nextWithRows();
    if (batch != null || !hadRows) {
      hadRows = batch != null;
      return batch;
    } else if (last != null && steps++ == ProductLimit.RECURSION_ROUNDS.value()) {
      throw ProductLimit.RECURSION_ROUNDS.exceeded().at("in " + recursion.name());
    }
    MemoryAccount memory = runner.memory().part();
    last = nextRound(memory);
    lastMemory.close();
    lastMemory = memory;
    unread = last.pipeline().onOneThread();
    hadRows = false;
    return next();
  }

  private MaterializedRows nextRound(MemoryAccount memory) {
    try (MemoryAccount part = runner.memory().part()) {
      PipelineRunner inner = runner.using(part);
      Pipeline rows = rounds.open(last, inner);
      if (seen == null) {
        keptBytes.set(0);
      } else {
        rows = inner.inOrder(rows, rows.layout(), all -> seen.unseen(all, part));
      }
      return MaterializedRows.of(
          rows.map(rows.layout(), () -> this::counted), inner, memory, PURPOSE);
    }
  }

  private Batch counted(Batch rows) {
    long most =
        Math.max(LEAST_BYTES, MOST_TIMES_MEMORY * runner.memory().statement().budget().limit());
    if (keptBytes.addAndGet(rows.bytes()) > most) {
      throw new CoppiceException(
          ErrorCode.OUT_OF_MEMORY,
          "%s has to keep over %s MB of rows in %s; check that it ends, or raise memory_limit"
              .formatted(PURPOSE, most >> 20, recursion.name()));
    }
    return rows;
  }
}
