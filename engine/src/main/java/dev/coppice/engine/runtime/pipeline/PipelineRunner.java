package dev.coppice.engine.runtime.pipeline;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.vector.Batch;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the pipelines of one statement. The statement's own thread calls it, and is blocked. */
public final class PipelineRunner {

  private final StatementControl control;
  private final MemoryAccount memory;
  private final int threads;
  private final WorkClock clock;
  private final boolean isInline;

  public PipelineRunner(StatementControl control, MemoryAccount memory, int maxThreads) {
    this(control, memory, maxThreads, new WorkClock(), false);
  }

  private PipelineRunner(
      StatementControl control,
      MemoryAccount memory,
      int maxThreads,
      WorkClock clock,
      boolean isInline) {
    this.isInline = isInline;
    this.control = control;
    this.memory = memory;
    this.clock = clock;
    this.threads = Math.max(1, Math.min(maxThreads, control.usableThreads()));
  }

  /** Runs some work, and then gives back the memory and the spill files that its runner took. */
  public <T> T releasingAfter(Function<PipelineRunner, T> work) {
    try (MemoryAccount part = memory.part()) {
      return work.apply(using(part));
    }
  }

  /** The same runner, taking its memory and spill files from another account. */
  public PipelineRunner using(MemoryAccount account) {
    return new PipelineRunner(control, account, threads, clock, isInline);
  }

  /** A runner for work within a morsel, all of which it does on the calling thread. */
  public PipelineRunner inline(MemoryAccount account) {
    return new PipelineRunner(control, account, 1, new WorkClock(), true);
  }

  public int threads() {
    return threads;
  }

  public MemoryAccount memory() {
    return memory;
  }

  public StatementControl control() {
    return control;
  }

  /** A clock that advances by the processor time of all the statement's threads. */
  public long workNanos() {
    return clock.nanos();
  }

  /** Runs a pipeline into sinks, one for each thread and at least one, and returns them. */
  public <S extends Sink> List<S> drain(Pipeline pipeline, Supplier<S> newSink) {
    int taskCount = pipeline.stages().stream().mapToInt(this::tasksFor).max().orElse(1);
    List<S> sinks = Stream.generate(newSink).limit(taskCount).toList();
    int firstMorsel = 0;
    for (Stage stage : pipeline.stages()) {
      int first = firstMorsel;
      if (stage.waves() == null) {
        drain(stage, sinks, at -> first + at);
      } else {
        stage.waves().forEach(wave -> drain(stage.select(wave), sinks, at -> first + wave[at]));
      }
      firstMorsel += stage.morselCount();
    }
    return sinks;
  }

  /** Applies a function to each of some items, on several threads. */
  public <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
    MorselReader worker =
        item -> {
          results.set(item, work.apply(items.get(item)));
          return BatchStream.NONE;
        };
    Stage stage = new Stage(items.size(), () -> worker);
    drain(stage, Collections.<Sink>nCopies(tasksFor(stage), (batch, morsel) -> {}), at -> at);
    return IntStream.range(0, items.size()).mapToObj(results::get).toList();
  }

  /**
   * The rows that an operator makes of a pipeline's, which it takes in order. They are one morsel,
   * which is always read on the statement's own thread; so the operator may wait for its input's
   * tasks.
   */
  public Pipeline inOrder(Pipeline input, BatchLayout result, UnaryOperator<BatchStream> operator) {
    Supplier<MorselReader> reader =
        () -> {
          BatchCursor rows = open(input);
          return MorselReader.of(only -> operator.apply(rows), rows::close);
        };
    return new Pipeline(result, new Stage(1, reader));
  }

  /** Streams a pipeline's rows in order. */
  public BatchCursor open(Pipeline pipeline) {
    Iterator<Stage> stages =
        pipeline.stages().stream().filter(stage -> stage.morselCount() > 0).iterator();
    return new BatchCursor() {
      private @Nullable BatchCursor current;

      @Override
      public @Nullable Batch next() {
        while (current != null || stages.hasNext()) {
          current = current == null ? open(stages.next()) : current;
          Batch batch = current.next();
          if (batch != null) {
            return batch;
          }
          close();
        }
        return null;
      }

      @Override
      public void close() {
        if (current != null) {
          current.close();
          current = null;
        }
      }
    };
  }

  private BatchCursor open(Stage stage) {
    if (tasksFor(stage) > 1) {
      return new OrderedCursor(stage, tasksFor(stage), control, memory, clock);
    }
    // Reading on the calling thread spares a small stage the switch to the pool.
    MorselReader reader = stage.readers().get();
    return new InlineCursor(BatchStream.concat(stage.morselCount(), reader::read), reader);
  }

  private record InlineCursor(BatchStream batches, MorselReader reader) implements BatchCursor {
    @Override
    public @Nullable Batch next() {
      return batches.nextWithRows();
    }

    @Override
    public void close() {
      reader.close();
    }
  }

  private void drain(Stage stage, List<? extends Sink> sinks, IntUnaryOperator numbers) {
    if (stage.morselCount() == 0) {
      return;
    } else if (stage.morselCount() == 1 || isInline) {
      try (MorselReader reader = stage.readers().get()) {
        for (int at = 0; at < stage.morselCount(); at++) {
          int morsel = numbers.applyAsInt(at);
          reader.read(at).forEach(batch -> sinks.get(0).accept(batch, morsel));
        }
      }
      return;
    }
    StageTasks tasks = new StageTasks(stage, control, () -> {});
    List<StageTasks.Output> outputs =
        Lists.transform(
            sinks.subList(0, tasksFor(stage)),
            sink -> (batch, at) -> sink.accept(batch, numbers.applyAsInt(at)));
    clock.waitFor(() -> clock.add(tasks.run(outputs)));
    tasks.throwIfFailed();
  }

  private int tasksFor(Stage stage) {
    return Math.max(1, Math.min(threads, stage.morselCount()));
  }
}
