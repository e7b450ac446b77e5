package dev.coppice.engine.runtime.schedule;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.memory.StatementMemory;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The limits of one statement, what it has done, and the way to stop it. Any thread may use it. */
public final class StatementControl implements Executor {
  /** What a statement is doing. */
  public enum State {
    RUNNING,
    /** All its work waits for a processor. */
    QUEUED,
    /** Its result is open, and the client is not asking for rows. */
    IDLE,
    STOPPING
  }

  private final int threadsAllowed;
  private final Scheduler scheduler;
  private final StatementMemory memory;
  private final DatabaseActivity activity;
  private final StatementQueue queue = new StatementQueue(this);
  private final long started = System.nanoTime();
  private final Progress progress = new Progress();
  private final AtomicInteger degreeAsked = new AtomicInteger();
  private volatile int maxThreads;
  private volatile boolean parallel;
  private volatile boolean idle;
  private volatile boolean cancelled;
  private volatile boolean interrupted;
  private volatile @Nullable Duration timeout;
  private volatile Consumer<String> warnings = warning -> {};

  public StatementControl(
      Scheduler scheduler, int maxThreads, MemoryBudget budget, DatabaseActivity activity) {
    this.scheduler = scheduler;
    this.threadsAllowed = maxThreads;
    this.maxThreads = maxThreads;
    this.memory =
        new StatementMemory(budget, bytes -> activity.add(ActivityCounter.BYTES_SPILLED, bytes));
    this.activity = activity;
  }

  /**
   * Does the statement's work on the calling thread. At each {@link YieldPoint} the work stops if
   * the statement has been stopped, and queues the processors with other statements.
   */
  public <T> T call(Supplier<T> work) {
    if (WorkerSlot.current() != null) {
      return work.get();
    }
    try (WorkerSlot unused = new WorkerSlot(scheduler, queue, false)) {
      return work.get();
    }
  }

  /** As {@link #call}, for work without a result. */
  public void run(Runnable work) {
    call(withResult(work));
  }

  /** For work that mostly waits, as for a lock: it can be stopped, but takes no time slices. */
  public <T> T callUnscheduled(Supplier<T> work) {
    Runnable outer = YieldPoint.superviseBy(this::throwIfStopping);
    try {
      return work.get();
    } finally {
      YieldPoint.superviseBy(outer);
    }
  }

  public void runUnscheduled(Runnable work) {
    callUnscheduled(withResult(work));
  }

  private static Supplier<?> withResult(Runnable work) {
    return () -> {
      work.run();
      return work;
    };
  }

  /** Runs a task on the pool. Whoever waits for it does so in {@link Scheduler#waitFor}. */
  @Override
  public void execute(Runnable task) {
    scheduler.submit(queue, task);
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  /** How many threads it can have at once. */
  public int usableThreads() {
    return Math.min(maxThreads, scheduler.size());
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

  /** Notes that it has divided work among several threads. */
  public void noteParallel() {
    parallel = true;
  }

  boolean wasParallel() {
    return parallel;
  }

  StatementQueue queue() {
    return queue;
  }

  /** How many threads work for it at this moment. */
  public int busyThreads() {
    return queue.busyThreads.get();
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
    return queue.listed ? State.QUEUED : idle ? State.IDLE : State.RUNNING;
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  public void sendWarningsTo(Consumer<String> receiver) {
    warnings = receiver;
  }

  /** For the statement's own thread. */
  public void warn(String warning) {
    warnings.accept(warning);
  }

  public Progress progress() {
    return progress;
  }

  public void count(ActivityCounter counter, long amount) {
    activity.add(counter, amount);
  }

  public StatementMemory memory() {
    return memory;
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
   * interrupted. This is for waits; work passes a {@link YieldPoint}.
   */
  public void throwIfStopping() {
    if (Thread.currentThread().isInterrupted()) {
      cancelByInterrupt();
    }
    if (!isStopping()) {
      return;
    }
    // The flag is read second, or a cancel that came between the two reads would pass for a
    // time-out.
    if (cancelled) {
      throw new CoppiceException(
          ErrorCode.CANCELLED,
          "the statement was cancelled" + (interrupted ? ", as its thread was interrupted" : ""));
    }
    throw new CoppiceException(
        ErrorCode.TIMEOUT,
        "the statement was stopped at its time-out of %s ms"
            .formatted(requireNonNull(timeout).toMillis()));
  }
}
