package dev.coppice.storage.commit;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.Failures;
import dev.coppice.storage.log.Lifetime;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The byte-range locks through which processes know of each other: one commit byte, an owner byte
 * for each writer, and a pin byte for each snapshot version. The system frees them when a process
 * dies, but also when it closes any descriptor of the file, so a JVM has just one of these for a
 * directory, and its threads are told apart in memory.
 */
final class LockFile implements Closeable {
  static final String NAME = "coppice.lock";
  static final int OWNER_BITS = 60;

  private static final long COMMIT_BYTE = 0;
  private static final long OWNER_BYTES = 1L << 61;
  private static final long PIN_BYTES = 1L << 62;
  private static final long FIRST_PAUSE_NANOS = 20_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000;

  /** A lock that is held. Releasing it never fails the work that it guarded. */
  interface Held extends AutoCloseable {
    @Override
    void close();
  }

  private record Pin(Closeable lock, int users) {}

  private final Disk disk;
  private final Path path;
  private final ReentrantLock commitQueue = new ReentrantLock();
  private final NavigableMap<Long, Pin> pins = new TreeMap<>();

  /** Null in a reader that found no lock file. Its pins are known to this JVM alone. */
  private Disk.@Nullable Locks locks;

  /** Null unless the file is open for exclusive locks too. */
  private @Nullable String identity;

  /** Why the file is open for shared locks only. */
  private @Nullable IOException writeRefusal;

  LockFile(Disk disk, Path directory) {
    this.disk = disk;
    this.path = directory.resolve(NAME);
  }

  /** Creates nothing. It asks for write access all the same, for a writer may join this JVM. */
  synchronized void openForReading() throws IOException {
    if (disk.exists(path)) {
      try {
        openForWriting();
      } catch (IOException e) {
        writeRefusal = e;
        locks = disk.openSharedLocks(path);
      }
    }
  }

  synchronized void openForWriting() throws IOException {
    if (locks == null) {
      Disk.Locks opened = disk.openLocks(path);
      try {
        identity = disk.identity(path);
      } catch (IOException e) {
        Failures.tolerate(opened::close);
        throw e;
      }
      locks = opened;
    } else if (writeRefusal != null) {
      throw writeRefusal;
    }
  }

  /** Polls, because a blocking lock reports false deadlocks between processes with many threads. */
  Held lockCommits(Duration patience) throws IOException {
    long start = System.nanoTime();
    boolean interrupted = false;
    commitQueue.lock();
    try {
      for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
        Optional<Held> held = tryLockCommits();
        if (held.isPresent()) {
          return held.get();
        } else if (System.nanoTime() - start > patience.toNanos()) {
          throw new CoppiceException(
              ErrorCode.LOCK_TIMEOUT,
              "gave up waiting for the commit lock in %s after %s seconds; resume or end the process that holds it"
                  .formatted(path, patience.toSeconds()));
        }
        interrupted |= Thread.interrupted();
        LockSupport.parkNanos(pause);
      }
    } finally {
      commitQueue.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The commit lock, unless another thread or process has it. */
  Optional<Held> tryLockCommits() throws IOException {
    if (!commitQueue.tryLock()) {
      return Optional.empty();
    }
    Optional<Closeable> lock = Optional.empty();
    try {
      requireSameFile();
      lock = tryLockExclusively(COMMIT_BYTE, 1);
    } finally {
      if (lock.isEmpty()) {
        commitQueue.unlock();
      }
    }
    return lock.map(
        commitByte ->
            () -> {
              Failures.tolerate(commitByte::close);
              commitQueue.unlock();
            });
  }

  /** Locks on a deleted file guard nothing, and the directory may hold another database by now. */
  private synchronized void requireSameFile() throws IOException {
    if (!disk.exists(path) || !disk.identity(path).equals(identity)) {
      throw new CoppiceException(
          ErrorCode.IO,
          "%s was removed or replaced while the database was open; close every connection to it and open it again"
              .formatted(path));
    }
  }

  /** Takes an owner byte, until the file is closed. */
  boolean tryOwn(long owner) throws IOException {
    return tryLockExclusively(OWNER_BYTES + owner, 1).isPresent();
  }

  /** Whether another owner has gone. The caller holds the commit lock. */
  boolean hasGone(long owner) throws IOException {
    return isFree(OWNER_BYTES + owner, 1);
  }

  /** Fails only while another process is looking whether this version is pinned. */
  synchronized boolean tryPin(long version) throws IOException {
    Pin pin = pins.get(version);
    if (pin != null) {
      pins.put(version, new Pin(pin.lock(), pin.users() + 1));
      return true;
    }
    Optional<Closeable> lock =
        locks == null ? Optional.of(() -> {}) : locks.tryLock(PIN_BYTES + version, 1, true);
    lock.ifPresent(pinByte -> pins.put(version, new Pin(pinByte, 1)));
    return lock.isPresent();
  }

  synchronized void unpin(long version) {
    Pin pin = requireNonNull(pins.get(version));
    if (pin.users() > 1) {
      pins.put(version, new Pin(pin.lock(), pin.users() - 1));
    } else {
      pins.remove(version);
      Failures.tolerate(pin.lock()::close);
    }
  }

  synchronized boolean isPinnedHere(Lifetime versions) {
    Long lowest = pins.ceilingKey(versions.first());
    return lowest != null && lowest <= versions.last();
  }

  /** Whether any process pins one of these versions. The caller holds the commit lock. */
  synchronized boolean isPinned(Lifetime versions) throws IOException {
    return isPinnedHere(versions)
        || !isFree(PIN_BYTES + versions.first(), versions.last() - versions.first() + 1);
  }

  boolean isFree(long offset, long length) throws IOException {
    Optional<Closeable> lock = tryLockExclusively(offset, length);
    if (lock.isPresent()) {
      lock.get().close();
    }
    return lock.isPresent();
  }

  synchronized Optional<Closeable> tryLockExclusively(long offset, long length) throws IOException {
    return requireNonNull(locks).tryLock(offset, length, false);
  }

  @Override
  public synchronized void close() throws IOException {
    if (locks != null) {
      locks.close();
    }
  }
}
