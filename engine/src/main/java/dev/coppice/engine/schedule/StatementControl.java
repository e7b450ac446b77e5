package dev.coppice.engine.schedule;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The limits of one statement, and the way to stop it. Any thread may use it. */
public final class StatementControl {
  private final int maxThreads;
  private final MemoryBudget memory;
  private final long started = System.nanoTime();
  private final LongAdder spilledBytes = new LongAdder();
  private final AtomicInteger degreeAsked = new AtomicInteger();
  private volatile boolean cancelled;
  private volatile @Nullable Duration timeout;

  public StatementControl(int maxThreads, MemoryBudget memory) {
    this.maxThreads = maxThreads;
    this.memory = memory;
  }

  public int maxThreads() {
    return maxThreads;
  }

  public MemoryBudget memory() {
    return memory;
  }

  /** Notes that the statement asks for so many threads, by a hint or an argument. */
  public void noteParallelRequest(int degree) {
    degreeAsked.accumulateAndGet(degree, Math::max);
  }

  public void noteSpilled(long bytes) {
    spilledBytes.add(bytes);
  }

  /** How much the statement has written to spill files. */
  public long spilledBytes() {
    return spilledBytes.sum();
  }

  /** Stops the statement by a flag, since an interrupt would close file channels. */
  public void cancel() {
    cancelled = true;
  }

  /** Limits the time since this object was made. */
  public void setTimeout(Duration timeout) {
    this.timeout = timeout;
  }

  /** Throws if the statement should stop. Every loop that can run long calls this. */
  public void check() {
    if (cancelled) {
      throw new CoppiceException(ErrorCode.CANCELLED, "the statement was cancelled");
    }
    Duration limit = timeout;
    if (limit != null && System.nanoTime() - started > limit.toNanos()) {
      throw new CoppiceException(
          ErrorCode.TIMEOUT,
          "the statement was stopped at its time-out of " + limit.toMillis() + " ms");
    }
  }
}
