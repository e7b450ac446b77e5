package dev.coppice.storage.file;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * How recently the files that one transaction reads must have been examined. A mapping outlives the
 * statement that verified it, and shows whatever is done to its file later. Moments are ticks of a
 * counter that the JVM shares, so one look at a file serves all statements that began before it.
 */
public final class VerificationPolicy {
  private static final AtomicLong CLOCK = new AtomicLong();

  private final Set<WatchedFile> sources = ConcurrentHashMap.newKeySet();
  private volatile long stampsSince = CLOCK.incrementAndGet();
  private volatile long checksumsSince;

  public static long now() {
    return CLOCK.get();
  }

  /** Has the stamp of each file compared again, before its next use. */
  public void renew() {
    stampsSince = CLOCK.incrementAndGet();
  }

  /**
   * Runs work that stores what it reads, and so would seal damage under new checksums. What it
   * reads is verified again even if no stamp has changed, and must not change until it has ended.
   */
  public <T> T verifying(Supplier<T> work) {
    if (checksumsSince != 0) {
      return work.get();
    }
    renew();
    checksumsSince = stampsSince;
    try {
      T result = work.get();
      renew();
      sources.forEach(source -> source.requireUnchanged(stampsSince));
      return result;
    } finally {
      checksumsSince = 0;
      sources.clear();
    }
  }

  /** Checksums that were verified before this moment must be verified again. */
  public long checksumsSince() {
    return checksumsSince;
  }

  long stampsSince() {
    return stampsSince;
  }

  void noteUse(WatchedFile file) {
    if (checksumsSince != 0) {
      sources.add(file);
    }
  }
}
