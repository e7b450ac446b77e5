package dev.coppice.engine.schedule;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that the large structures of all statements on a database may take together. */
public final class MemoryBudget {
  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public MemoryBudget(long limit) {
    this.limit = limit;
  }

  public long limit() {
    return limit;
  }

  public long used() {
    return used.get();
  }

  void reserve(long bytes, String purpose) {
    if (used.addAndGet(bytes) > limit && bytes > 0) {
      used.addAndGet(-bytes);
      throw new CoppiceException(
          ErrorCode.OUT_OF_MEMORY,
          "%s needs more memory than is left of the %s MB that memory_limit allows; raise it (and the JVM's -Xmx), or let the query handle fewer rows"
              .formatted(purpose, limit >> 20));
    }
  }
}
