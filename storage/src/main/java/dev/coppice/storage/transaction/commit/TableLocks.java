package dev.coppice.storage.transaction.commit;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DiskFailures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes the commits to a table take turns, so that a transaction which has been overtaken can catch
 * up. They only ensure progress: what is safe to commit is decided under the commit lock, so a
 * table lock may be lost or left out.
 */
public final class TableLocks {
  private static final long TABLE_BYTES = 1L << 60;
  private static final long SLOTS = 1L << 58;
  private static final int BYTES_PER_SLOT = 4;

  /** Held while waiting for the next byte, so that a busy process cannot go twice in a row. */
  private static final int NEXT_IN_LINE = 0;

  private static final int HOLDER = 1;

  /** Says that the holder runs a whole statement, which others wait for however long it takes. */
  private static final int LENGTHY = 2;

  private static final long FIRST_PAUSE_NANOS = 20_000;
  private static final long LONGEST_POLL_NANOS = 1_000_000;
  private static final long CANCEL_CHECK_NANOS = 20_000_000;

  /** A place in a queue. One thread may have several, for different transactions. */
  private static final class Waiter {
    private final Thread thread = Thread.currentThread();
  }

  private final LockFile file;
  private final Path directory;

  /** By a slot's first byte, those in this process who want it. The first has its turn. */
  private final Map<Long, Deque<Waiter>> queues = new HashMap<>();

  TableLocks(LockFile file, Path directory) {
    this.file = file;
    this.directory = directory;
  }

  /** A holder that has no locks yet. */
  public Holder newHolder() {
    return new Holder();
  }

  /** The table locks of one transaction. */
  public final class Holder {
    private final SortedSet<Long> slots = new TreeSet<>();
    private final Deque<Closeable> held = new ArrayDeque<>();

    private Holder() {}

    /**
     * Waits until it holds these tables, as well as those that it held. Deadlock is avoided by
     * letting all go and taking them in order.
     *
     * @param lengthy whether they are to be held for more than a commit
     */
    public void lock(Set<Long> tableIds, boolean lengthy) {
      SortedSet<Long> wanted = new TreeSet<>(slots);
      tableIds.forEach(id -> wanted.add(TABLE_BYTES + Math.floorMod(id, SLOTS) * BYTES_PER_SLOT));
      if (wanted.size() == slots.size()) {
        return;
      }
      release();
      try {
        for (long slot : wanted) {
          take(slot, lengthy);
        }
        slots.addAll(wanted);
      } catch (IOException e) {
        throw DiskFailures.cannot("lock a table of", directory, e);
      } finally {
        if (slots.isEmpty()) {
          release();
        }
      }
    }

    private void take(long slot, boolean lengthy) throws IOException {
      Waiter self = new Waiter();
      held.push(() -> leave(slot, self));
      join(slot, self);
      while (!isFirst(slot, self)) {
        pause(CANCEL_CHECK_NANOS);
      }
      Closeable place = poll(slot, NEXT_IN_LINE);
      try {
        held.push(poll(slot, HOLDER));
      } finally {
        DiskFailures.close(place);
      }
      if (lengthy) {
        held.push(poll(slot, LENGTHY));
      }
    }

    /** It never throws, and may be called more than once. */
    public void release() {
      slots.clear();
      while (!held.isEmpty()) {
        DiskFailures.close(held.pop());
      }
    }
  }

  private synchronized void join(long slot, Waiter waiter) {
    queues.computeIfAbsent(slot, unused -> new ArrayDeque<>()).addLast(waiter);
  }

  private synchronized boolean isFirst(long slot, Waiter waiter) {
    return waiter.equals(requireNonNull(queues.get(slot)).peekFirst());
  }

  private synchronized void leave(long slot, Waiter waiter) {
    Deque<Waiter> queue = queues.get(slot);
    if (queue != null && queue.remove(waiter)) {
      if (queue.isEmpty()) {
        queues.remove(slot);
      } else {
        LockSupport.unpark(queue.getFirst().thread);
      }
    }
  }

  private Closeable poll(long slot, int part) throws IOException {
    long since = System.nanoTime();
    for (long nanos = FIRST_PAUSE_NANOS; ; nanos = Math.min(2 * nanos, LONGEST_POLL_NANOS)) {
      Optional<Closeable> lock = file.tryLockExclusively(slot + part, 1);
      if (lock.isPresent()) {
        return lock.get();
      } else if (part != LENGTHY && !file.isFree(slot + LENGTHY, 1)) {
        since = System.nanoTime();
      } else if (System.nanoTime() - since > Committer.LOCK_PATIENCE.toNanos()) {
        throw new CoppiceException(
            ErrorCode.LOCK_TIMEOUT,
            "gave up waiting for another commit to the same table in %s after %s seconds; resume or end the process that is making it"
                .formatted(directory, Committer.LOCK_PATIENCE.toSeconds()));
      }
      pause(nanos);
    }
  }

  /** Whether an interrupt ends the wait is for the yield point to say. */
  private static void pause(long nanos) {
    YieldPoint.pass();
    boolean interrupted = Thread.interrupted();
    LockSupport.parkNanos(nanos);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
