package dev.coppice.engine.schedule;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** What one run of a plan has taken from the budget. Closing it gives everything back. */
public final class MemoryAccount implements AutoCloseable {
  private final MemoryBudget budget;
  private final AtomicLong total = new AtomicLong();

  public MemoryAccount(MemoryBudget budget) {
    this.budget = budget;
  }

  /**
   * Starts a reservation of nothing.
   *
   * @param purpose what the memory is for, as an error would say it: "a sort"
   */
  public Reservation reserveFor(String purpose) {
    return new Reservation(purpose);
  }

  /** Runs some work, and gives back all that it reserved. No other work may run meanwhile. */
  public <T> T releasingAfter(Supplier<T> work) {
    long before = total.get();
    T result = work.get();
    budget.reserve(before - total.getAndSet(before), "");
    return result;
  }

  @Override
  public void close() {
    budget.reserve(-total.getAndSet(0), "");
  }

  /** The memory of one structure, which one thread at a time resizes. */
  public final class Reservation {
    private final String purpose;
    private long bytes;

    private Reservation(String purpose) {
      this.purpose = purpose;
    }

    public void resize(long newBytes) {
      if (newBytes != bytes) {
        budget.reserve(newBytes - bytes, purpose);
        total.addAndGet(newBytes - bytes);
        bytes = newBytes;
      }
    }

    public void grow(long moreBytes) {
      resize(bytes + moreBytes);
    }
  }
}
