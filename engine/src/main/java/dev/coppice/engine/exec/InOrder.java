package dev.coppice.engine.exec;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.pipeline.BatchStream;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.planner.plan.Generate;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.DoubleVector;
import dev.coppice.storage.vector.LongVector;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The operators that count rows, and so take them one batch after another, on one thread. */
final class InOrder {
  private InOrder() {}

  /** Skips rows, and stops its input as soon as it has kept enough. */
  static Flow limit(Flow input, long offset, long limit, Runner runner) {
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

  static Flow generate(Generate step, Flow input, SystemRows sequences, Runner runner) {
    DataType type = step.output().type();
    Layout layout = input.layout().plus(new Layout(List.of(step.output()), List.of(type)));
    return runner.inOrder(
        input,
        layout,
        rows ->
            new BatchStream() {
              private long seen;

              @Override
              public @Nullable Batch next() {
                Batch batch = rows.next();
                if (batch == null) {
                  return null;
                }
                int count = batch.size();
                seen += count;
                return batch.plus(
                    List.of(
                        switch (step.source()) {
                          case ROWNUM ->
                              new LongVector(
                                  type,
                                  LongStream.rangeClosed(seen - count + 1, seen).toArray(),
                                  count,
                                  null);
                          case RANDOM ->
                              new DoubleVector(
                                  new SplittableRandom().doubles(count).toArray(), count, null);
                          case SEQUENCE ->
                              new LongVector(
                                  type,
                                  sequences.nextValues(requireNonNull(step.sequence()), count),
                                  count,
                                  null);
                        }));
              }
            });
  }
}
