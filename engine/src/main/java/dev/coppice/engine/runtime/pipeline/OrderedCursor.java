package dev.coppice.engine.runtime.pipeline;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stage on several threads, and returns its batches in morsel order. The tasks run only a
 * bounded distance ahead; then they leave the pool, so a client that stops fetching holds no
 * worker.
 */
final class OrderedCursor implements BatchCursor {
  /** What a batch costs beside its vectors, so that batches without columns count too. */
  private static final long BATCH_OVERHEAD = 1024;

  private static final class Morsel {
    private final Queue<Batch> batches = new ArrayDeque<>();
    private boolean ended;
  }

  private record Parked(int morsel, Runnable resume) {}

  private final int morselCount;
  private final int taskCount;
  private final StatementControl control;
  private final WorkClock clock;
  private final long aheadBytes;
  private final MemoryAccount.Reservation reservation;
  private final StageTasks tasks;
  private final Object lock = new Object();
  private final Map<Integer, Morsel> morsels = new HashMap<>();
  private final List<Parked> parked = new ArrayList<>();
  private int head;
  private long bufferedBytes;

  /** The most that has waited beyond {@link #aheadBytes}, which a few wide batches can pass. */
  private long excessBytes;

  private boolean closed;

  OrderedCursor(
      Stage stage, int taskCount, StatementControl control, MemoryAccount memory, WorkClock clock) {
    this.morselCount = stage.morselCount();
    this.taskCount = taskCount;
    this.control = control;
    this.clock = clock;
    this.aheadBytes = Math.min(taskCount * (16L << 20), memory.room() / 2);
    this.reservation = memory.reserveFor("rows that wait to be fetched");
    reservation.resize(aheadBytes);
    this.tasks = new StageTasks(stage, control, this::wakeReader);
    tasks.start(Collections.nCopies(taskCount, new BufferOutput()));
  }

  @Override
  public @Nullable Batch next() {
    YieldPoint.pass();
    synchronized (lock) {
      while (head < morselCount) {
        tasks.throwIfFailed();
        Morsel morsel = morsel(head);
        Batch batch = morsel.batches.poll();
        if (batch != null) {
          bufferedBytes -= batch.bytes() + BATCH_OVERHEAD;
          resumeTasks();
          return batch;
        }
        if (morsel.ended) {
          morsels.remove(head++);
        } else {
          resumeTasks();
          clock.waitFor(this::awaitChange);
          control.throwIfStopping();
        }
      }
      return null;
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The loop is in next.
  private void awaitChange() {
    try {
      lock.wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    tasks.stop();
    synchronized (lock) {
      closed = true;
    }
    // No task parks any more. Those that did have only to let go of their files.
    parked.forEach(task -> task.resume().run());
    parked.clear();
    clock.waitFor(() -> clock.add(tasks.awaitEnd()));
    reservation.resize(0);
    control.memory().noteBuffered(-excessBytes);
    excessBytes = 0;
  }

  /** Tasks go on in bursts, when half the room is free, or when the reader is waiting for them. */
  private void resumeTasks() {
    for (Iterator<Parked> each = parked.iterator(); each.hasNext(); ) {
      Parked task = each.next();
      if (mayGoOn(task.morsel(), aheadBytes / 2)) {
        each.remove();
        control.execute(task.resume());
      }
    }
  }

  /**
   * The distance starts short and grows, so that a reader who wants few rows causes little work.
   */
  private boolean mayGoOn(int morsel, long mostBytes) {
    boolean isAwaited = morsel <= head && morsel(head).batches.size() < 4;
    return isAwaited || (bufferedBytes <= mostBytes && morsel < taskCount + 3L * head);
  }

  private Morsel morsel(int number) {
    return morsels.computeIfAbsent(number, unused -> new Morsel());
  }

  private void wakeReader() {
    synchronized (lock) {
      lock.notifyAll();
    }
  }

  private final class BufferOutput implements StageTasks.Output {
    @Override
    public void accept(Batch batch, int morsel) {
      long bytes = batch.bytes() + BATCH_OVERHEAD;
      synchronized (lock) {
        morsel(morsel).batches.add(batch);
        bufferedBytes += bytes;
        long more = bufferedBytes - aheadBytes - excessBytes;
        if (more > 0) {
          excessBytes += more;
          control.memory().noteBuffered(more);
        }
        wakeReaderOf(morsel);
      }
    }

    @Override
    public void endMorsel(int morsel) {
      synchronized (lock) {
        morsel(morsel).ended = true;
        wakeReaderOf(morsel);
      }
    }

    @Override
    public boolean blocks(int morsel, Runnable resume) {
      synchronized (lock) {
        boolean full = !closed && !mayGoOn(morsel, aheadBytes);
        if (full) {
          parked.add(new Parked(morsel, resume));
        }
        return full;
      }
    }

    private void wakeReaderOf(int morsel) {
      if (morsel == head) {
        wakeReader();
      }
    }
  }
}
