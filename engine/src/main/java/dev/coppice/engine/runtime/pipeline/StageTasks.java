package dev.coppice.engine.runtime.pipeline;

import com.google.common.base.Throwables;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Runs one stage on several threads. Each <em>task</em> claims morsels until none is left, and goes
 * to the back of the scheduler's queue when its slice is over.
 */
final class StageTasks {

  /** The last task often ends sooner than a sleeping thread would wake. */
  private static final long SPIN_NANOS = TimeUnit.MICROSECONDS.toNanos(200);

  /** Takes what one task makes. */
  interface Output extends Sink {
    default void endMorsel(int morsel) {}

    /** Whether the task must wait. If so, the output is to run {@code resume} when it may go on. */
    default boolean blocks(int morsel, Runnable resume) {
      return false;
    }
  }

  private final Stage stage;
  private final StatementControl control;
  private final AtomicInteger nextMorsel = new AtomicInteger();
  private final AtomicInteger unfinished = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final CountDownLatch finished = new CountDownLatch(1);
  private final LongAdder nanos = new LongAdder();
  private final Runnable onFailure;
  private volatile boolean stopped;

  StageTasks(Stage stage, StatementControl control, Runnable onFailure) {
    this.stage = stage;
    this.control = control;
    this.onFailure = onFailure;
  }

  /** Starts a task for each output. */
  void start(List<? extends Output> outputs) {
    expect(outputs.size());
    outputs.forEach(output -> control.execute(new Task(output)));
  }

  /** Runs a task for each output, one of them on this thread if it can; see {@link #awaitEnd}. */
  long run(List<? extends Output> outputs) {
    expect(outputs.size());
    control.scheduler().submitAndRun(control, outputs.stream().map(Task::new).toList());
    long start = System.nanoTime();
    while (finished.getCount() > 0
        && !control.scheduler().isContended()
        && System.nanoTime() - start < SPIN_NANOS) {
      Thread.onSpinWait();
    }
    return awaitEnd();
  }

  private void expect(int tasks) {
    unfinished.set(tasks);
    if (tasks > 1) {
      control.noteParallel();
    }
  }

  /** Makes the tasks end at their next batch. */
  void stop() {
    stopped = true;
  }

  /** Waits until no task touches a file any more, and returns the processor time that they took. */
  long awaitEnd() {
    control.await(finished::await);
    return nanos.sum();
  }

  void throwIfFailed() {
    Throwable first = failure.get();
    if (first != null) {
      Throwables.throwIfUnchecked(first);
    }
  }

  private final class Task implements Runnable {
    private final Output output;
    private @Nullable MorselReader reader;
    private @Nullable BatchStream stream;
    private int morsel;

    Task(Output output) {
      this.output = output;
    }

    @Override
    public void run() {
      long start = System.nanoTime();
      try {
        while (!stopped && step()) {
          if (output.blocks(morsel, this)) {
            return;
          }
          if (control.scheduler().isSliceOver(start)) {
            control.execute(this);
            return;
          }
        }
      } catch (RuntimeException | Error e) {
        failure.compareAndSet(null, e);
        stopped = true;
        onFailure.run();
      } finally {
        nanos.add(System.nanoTime() - start);
      }
      end();
    }

    /** Moves one batch, and returns whether there may be more. */
    private boolean step() {
      YieldPoint.pass();
      if (stream == null) {
        morsel = nextMorsel.getAndIncrement();
        if (morsel >= stage.morselCount()) {
          return false;
        }
        reader = reader == null ? stage.readers().get() : reader;
        stream = reader.read(morsel);
      }
      Batch batch = stream.next();
      if (batch == null) {
        stream = null;
        output.endMorsel(morsel);
      } else if (batch.size() > 0) {
        output.accept(batch, morsel);
      }
      return true;
    }

    private void end() {
      try {
        if (reader != null) {
          reader.close();
        }
      } finally {
        if (unfinished.decrementAndGet() == 0) {
          finished.countDown();
        }
      }
    }
  }
}
