package dev.coppice.engine.operator;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.planner.plan.Generate;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The operators that count rows, and so take them one batch after another, on one thread. */
final class SequentialOperators {
  private SequentialOperators() {}

  /** Skips rows, and stops its input as soon as it has kept enough. */
  static Pipeline limit(Pipeline input, long offset, long limit, PipelineRunner runner) {
    return runner.inOrder(
        input,
        input.layout(),
        rows ->
            new BatchStream() {
              private long skip = offset;
              private long keep = limit;

              @Override
              public @Nullable Batch next() {
                Batch batch = keep > 0 ? rows.next() : null;
                if (batch == null) {
                  return null;
                }
                int from = (int) Math.min(skip, batch.size());
                int count = (int) Math.min(keep, batch.size() - from);
                skip -= from;
                keep -= count;
                return batch.slice(from, count);
              }
            });
  }

  static Pipeline generate(
      Generate step, Pipeline input, SystemRows sequences, PipelineRunner runner) {
    BatchLayout layout = input.layout().plus(step.output());
    return runner.inOrder(input, layout, rows -> withGenerated(step, rows, sequences));
  }

  private static BatchStream withGenerated(Generate step, BatchStream rows, SystemRows sequences) {
    DataType type = step.output().type();
    AtomicLong seen = new AtomicLong();
    return rows.map(
        batch -> {
          int count = batch.size();
          long last = seen.addAndGet(count);
          Vector values =
              switch (step.source()) {
                case ROWNUM ->
                    longs(type, LongStream.rangeClosed(last - count + 1, last).toArray());
                case RANDOM ->
                    new DoubleVector(new SplittableRandom().doubles(count).toArray(), count, null);
                case SEQUENCE ->
                    longs(type, sequences.nextValues(requireNonNull(step.sequence()), count));
              };
          return batch.plus(List.of(values));
        });
  }

  private static Vector longs(DataType type, long[] values) {
    return new LongVector(type, values, values.length, null);
  }
}
