package dev.coppice.engine.runtime.schedule;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The limits of one statement, what it has done, and the way to stop it. Any thread may use it. */
public final class StatementControl {
  /** What a statement is doing. */
  public enum State {
    RUNNING,
    /** All its work waits for a turn of the pool. */
    QUEUED,
    /** Its result is open, and the client is not asking for rows. */
    IDLE,
    STOPPING
  }

  private final int threadsAllowed;
  private final MemoryBudget memory;
  private final DatabaseActivity activity;
  private final StatementQueue share = new StatementQueue(this);
  private final ResultMemory result = new ResultMemory(this);
  private final long started = System.nanoTime();
  private final Progress progress = new Progress();
  private final LongAdder heldBytes = new LongAdder();
  private final LongAdder spilledBytes = new LongAdder();
  private final AtomicInteger degreeAsked = new AtomicInteger();
  private volatile int maxThreads;
  private volatile boolean parallel;
  private volatile boolean idle;
  private volatile boolean cancelled;
  private volatile boolean interrupted;
  private volatile @Nullable Duration timeout;

  /** For work that no database counts. */
  public StatementControl(int maxThreads, MemoryBudget memory) {
    this(maxThreads, memory, new DatabaseActivity());
  }

  public StatementControl(int maxThreads, MemoryBudget memory, DatabaseActivity activity) {
    this.threadsAllowed = maxThreads;
    this.maxThreads = maxThreads;
    this.memory = memory;
    this.activity = activity;
  }

  public int maxThreads() {
    return maxThreads;
  }

  /** Follows a PARALLEL hint, or the lack of one, within the connection's limit. */
  public void limitThreads(OptionalInt hinted) {
    maxThreads = Math.max(1, Math.min(threadsAllowed, hinted.orElse(threadsAllowed)));
  }

  /** Notes that the statement asks for so many threads, by a hint or an argument. */
  public void noteParallelRequest(int degree) {
    degreeAsked.accumulateAndGet(degree, Math::max);
  }

  int degreeAsked() {
    return degreeAsked.get();
  }

  /** Notes that it has shared work out among several threads. */
  public void noteParallel() {
    parallel = true;
  }

  boolean wasParallel() {
    return parallel;
  }

  StatementQueue share() {
    return share;
  }

  /** How many threads work for it at this moment. */
  public int busyThreads() {
    return share.busyThreads.get();
  }

  /** Says whether it is waiting for its client to fetch. */
  public void setIdle(boolean waitsForClient) {
    idle = waitsForClient;
  }

  public State state() {
    if (isStopping()) {
      return State.STOPPING;
    } else if (busyThreads() > 0) {
      return State.RUNNING;
    }
    return share.listed ? State.QUEUED : idle ? State.IDLE : State.RUNNING;
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  public Progress progress() {
    return progress;
  }

  public void count(ActivityCounter counter, long amount) {
    activity.add(counter, amount);
  }

  public MemoryBudget memory() {
    return memory;
  }

  public ResultMemory result() {
    return result;
  }

  void noteHeld(long moreBytes) {
    heldBytes.add(moreBytes);
  }

  /** How much of the budget it holds. */
  public long heldBytes() {
    return heldBytes.sum();
  }

  public void noteSpilled(long bytes) {
    spilledBytes.add(bytes);
    count(ActivityCounter.BYTES_SPILLED, bytes);
  }

  /** How much the statement has written to spill files. */
  public long spilledBytes() {
    return spilledBytes.sum();
  }

  /** Stops the statement by a flag, since an interrupt would close file channels. */
  public void cancel() {
    cancelled = true;
  }

  /**
   * Waits for work that stops when the statement does. An interrupt cancels the statement, and the
   * thread has its flag again afterwards.
   */
  public void await(Wait wait) {
    boolean flagged = false;
    try {
      while (true) {
        try {
          wait.run();
          return;
        } catch (InterruptedException e) {
          flagged = true;
          cancelByInterrupt();
        }
      }
    } finally {
      if (flagged) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** A blocking call that can be made again after an interrupt. */
  public interface Wait {
    void run() throws InterruptedException;
  }

  void cancelByInterrupt() {
    interrupted = true;
    cancel();
  }

  /** Limits the time since this object was made. */
  public void setTimeout(Duration timeout) {
    this.timeout = timeout;
  }

  boolean isStopping() {
    Duration limit = timeout;
    return cancelled || (limit != null && System.nanoTime() - started > limit.toNanos());
  }

  /**
   * Throws if the statement should stop, as it should once a thread that works for it is
   * interrupted, and waits if it is another's turn. Every loop that can run long calls this.
   */
  public void check() {
    WorkerSlot slot = WorkerSlot.current();
    if (slot != null) {
      slot.giveWay();
    }
    throwIfStopping();
  }

  /** The same without waiting for a turn. */
  public void throwIfStopping() {
    if (Thread.currentThread().isInterrupted()) {
      cancelByInterrupt();
    }
    if (cancelled) {
      throw new CoppiceException(
          ErrorCode.CANCELLED,
          "the statement was cancelled" + (interrupted ? ", as its thread was interrupted" : ""));
    } else if (isStopping()) {
      throw new CoppiceException(
          ErrorCode.TIMEOUT,
          "the statement was stopped at its time-out of %s ms"
              .formatted(requireNonNull(timeout).toMillis()));
    }
  }
}
