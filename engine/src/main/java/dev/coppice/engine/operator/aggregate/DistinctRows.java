package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.hash.DenseKeys;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the distinct values of some columns. If the first rows show them to be dense, they are bits
 * in {@link DenseKeys}. All others are groups without calls, so no value is in both.
 */
final class DistinctRows {
  private static final int SAMPLE_ROWS = BatchSizes.orTiny(1 << 14, 4);
  private static final int MOST_SAMPLE_BYTES = 1 << 20;

  /** An input of fewer morsels does not repay the sample. */
  private static final int LEAST_MORSELS = BatchSizes.orTiny(4, 1);

  /** A hash table takes about as much for a key. */
  private static final int BITS_PER_ROW = 256;

  private static final int MOST_BITS = 1 << 30;

  private final AggregationSpec grouping;
  private final PipelineRunner runner;
  private final long morselCount;
  private final List<Local> locals = new ArrayList<>();
  private volatile boolean isDecided;
  private @Nullable DenseKeys dense;

  /** The sinks take batches of just the given columns, made of the input's rows. */
  DistinctRows(BatchLayout columns, Pipeline input, PipelineRunner runner) {
    this.grouping = new AggregationSpec(columns.variables(), List.of(), columns);
    this.runner = runner;
    this.morselCount = input.stages().stream().mapToLong(Stage::morselCount).sum();
    this.isDecided = morselCount < LEAST_MORSELS;
  }

  Sink newSink() {
    Local local = new Local();
    locals.add(local);
    return local;
  }

  /** The distinct rows, once the sinks have had all. */
  Pipeline results() {
    List<Local> holding = locals.stream().filter(each -> !each.held.isEmpty()).toList();
    runner.inParallel(holding, Local::passOnHeld);
    List<LocalAggregation> groups = locals.stream().map(each -> each.groups).toList();
    Pipeline others = HashAggregation.results(grouping, groups, runner);
    return dense == null ? others : others.then(dense.keys());
  }

  private synchronized void decide(List<Batch> sample, int morselsOfSample) {
    if (!isDecided) {
      Batch rows = Batch.concat(grouping.input().types(), sample);
      long expectedRows = rows.size() * morselCount / morselsOfSample;
      long affordable = Byte.SIZE * runner.memory().room() / locals.size();
      long maxBits = Math.min(MOST_BITS, Math.min(affordable, BITS_PER_ROW * expectedRows));
      dense = DenseKeys.covering(rows, maxBits).orElse(null);
      if (dense != null) {
        // For all threads at once, lest another set count on the same room.
        runner
            .memory()
            .reserveFor(GroupTable.PURPOSE)
            .resize(locals.size() * dense.bytesPerThread());
      }
      isDecided = true;
    }
  }

  /** Holds its rows back until some thread has had enough of them to decide. */
  private final class Local implements Sink {
    private final LocalAggregation groups = new LocalAggregation(grouping, 0, runner.memory());
    private final List<Batch> held = new ArrayList<>();
    private int heldRows;
    private long heldBytes;
    private @Nullable UnaryOperator<Batch> adder;

    @Override
    public void accept(Batch batch, int morsel) {
      held.add(batch);
      if (!isDecided) {
        heldRows += batch.size();
        heldBytes += batch.bytes();
        if (heldRows < SAMPLE_ROWS && heldBytes < MOST_SAMPLE_BYTES) {
          return;
        }
        decide(held, morsel / locals.size() + 1);
      }
      passOnHeld();
    }

    private Local passOnHeld() {
      if (adder == null && dense != null) {
        adder = dense.adder();
      }
      for (Batch batch : held) {
        Batch others = adder == null ? batch : adder.apply(batch);
        if (others.size() > 0) {
          groups.accept(others, 0);
        }
      }
      held.clear();
      return this;
    }
  }
}
