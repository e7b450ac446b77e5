package dev.coppice.engine.runtime.memory;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds values that can be computed again, for any threads of one run. Together they stay within a
 * bound, and within the room that the budget gives one structure; the oldest are dropped first.
 */
public final class BoundedCache {
  private static final long BYTES_PER_THREAD = 16 << 20;

  /** As much as a column of one batch takes, which is not counted either. */
  private static final long UNCOUNTED_BYTES = 16 << 10;

  private final long mostBytes;
  private final MemoryAccount.@Nullable Reservation reservation;
  private final Set<Slot<?>> counted = new LinkedHashSet<>();
  private long total;

  /** For one thread's work outside a query. */
  public BoundedCache() {
    mostBytes = BYTES_PER_THREAD;
    reservation = null;
  }

  public BoundedCache(MemoryAccount memory, int threads) {
    mostBytes = BYTES_PER_THREAD * threads;
    reservation = memory.reserveFor("the results of expressions");
  }

  public <T> Slot<T> newSlot() {
    return new Slot<>();
  }

  /** The place of one value. Its owner need not close it. */
  public final class Slot<T> {
    private volatile @Nullable T value;
    private long bytes;

    /** Null if nothing was put here, or if it has been dropped since. */
    public @Nullable T get() {
      return value;
    }

    public void put(@Nullable T fresh, long size) {
      synchronized (BoundedCache.this) {
        drop();
        value = fresh;
        if (size > UNCOUNTED_BYTES) {
          bytes = size;
          total += size;
          counted.add(this);
        }
        shrink();
      }
    }

    private void drop() {
      counted.remove(this);
      total -= bytes;
      bytes = 0;
      value = null;
    }
  }

  private void shrink() {
    long most = reservation == null ? mostBytes : Math.min(mostBytes, reservation.room());
    while (total > most) {
      counted.iterator().next().drop();
    }
    if (reservation != null) {
      reservation.resizeAsFarAsFree(total);
    }
  }
}
