package dev.coppice.storage.transaction.commit;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.transaction.log.FileLifetime;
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
 *
 * <p>The application may still close one, and there is no asking whether it has. So the locks are
 * {@linkplain #renew taken again} often, and the {@link WriterRegistry} covers the time between.
 */
final class LockFile implements Closeable {
  static final String NAME = "coppice.lock";
  static final int OWNER_BITS = 60;

  private static final long COMMIT_BYTE = 0;

  /** Exclusive while files are judged and deleted, and shared while locks are being renewed. */
  private static final long SWEEP_BYTE = 1;

  private static final long REGISTRY_BYTE = 2;
  private static final long OWNER_BYTES = 1L << 61;
  private static final long PIN_BYTES = 1L << 62;
  private static final long FIRST_PAUSE_NANOS = 20_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000;

  /** A lock that is held. Releasing it never fails the work that it guarded. */
  interface Held extends AutoCloseable {
    @Override
    void close();
  }

  /** One byte, as this process believes that it holds it or not. */
  private final class Latch {
    private final long offset;
    private @Nullable Closeable lock;

    Latch(long offset) {
      this.offset = offset;
    }

    /** Takes it anew, even if it is held. */
    boolean take(boolean shared) throws IOException {
      release();
      lock = locks == null ? () -> {} : locks.tryLock(offset, 1, shared).orElse(null);
      return lock != null;
    }

    /** Never throws. What it could not release, the next call does. */
    boolean release() {
      try {
        if (lock != null) {
          lock.close();
          lock = null;
        }
      } catch (IOException | RuntimeException | Error e) {
        DiskFailures.note(e);
      }
      return lock == null;
    }
  }

  /** The pin on one version, which its users share. */
  final class Pin {
    private final Long version;
    private final Latch latch;
    private int users;

    private Pin(long version) {
      this.version = version;
      this.latch = new Latch(PIN_BYTES + version);
    }

    /** Gives up one use. It never throws. */
    void release() {
      synchronized (LockFile.this) {
        if (--users == 0 && latch.release()) {
          pins.remove(version);
        }
      }
    }
  }

  private final Disk disk;
  private final Path path;
  private final ReentrantLock commitQueue = new ReentrantLock();
  private final NavigableMap<Long, Pin> pins = new TreeMap<>();

  private final Latch commitByte = new Latch(COMMIT_BYTE);
  private final Latch sweepByte = new Latch(SWEEP_BYTE);

  // Made in advance, so that running out of memory cannot come between a lock and its release.
  private final Optional<Held> commitsHeld = Optional.of(this::unlockCommits);
  private final Optional<Held> sweepHeld = Optional.of(this::unlockSweep);

  private @Nullable Latch ownerByte;
  private @Nullable WriterRegistry registry;
  private Disk.@Nullable OpenFile content;
  private boolean committing;
  private boolean sweeping;
  private boolean closed;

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
        DiskFailures.close(opened);
        throw e;
      }
      locks = opened;
    } else if (writeRefusal != null) {
      throw writeRefusal;
    }
  }

  /** Only a thread that has to wait heeds an interrupt. */
  Held lockCommits(Duration patience) throws IOException {
    try {
      if (!commitQueue.tryLock()) {
        commitQueue.lockInterruptibly();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted();
    }
    boolean held = false;
    try {
      poll(this::takeCommitByte, patience);
      held = true;
      return commitsHeld.orElseThrow();
    } finally {
      if (!held) {
        unlockCommits();
      }
    }
  }

  private interface Attempt {
    boolean succeeds() throws IOException;
  }

  /** A blocking lock would report false deadlocks between processes with many threads. */
  private void poll(Attempt attempt, Duration patience) throws IOException {
    long start = System.nanoTime();
    for (long pause = FIRST_PAUSE_NANOS;
        !attempt.succeeds();
        pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
      if (Thread.currentThread().isInterrupted()) {
        throw interrupted();
      } else if (System.nanoTime() - start > patience.toNanos()) {
        throw new CoppiceException(
            ErrorCode.LOCK_TIMEOUT,
            "gave up waiting for the commit lock in %s after %s seconds; resume or end the process that holds it"
                .formatted(path, patience.toSeconds()));
      }
      LockSupport.parkNanos(pause);
    }
  }

  private static CoppiceException interrupted() {
    return new CoppiceException(
        ErrorCode.CANCELLED, "the thread was interrupted while it waited for the commit lock");
  }

  /** The commit lock, unless another thread or process has it. */
  Optional<Held> tryLockCommits() throws IOException {
    if (!commitQueue.tryLock()) {
      return Optional.empty();
    }
    boolean held = false;
    try {
      held = takeCommitByte();
      return held ? commitsHeld : Optional.empty();
    } finally {
      if (!held) {
        unlockCommits();
      }
    }
  }

  private synchronized boolean takeCommitByte() throws IOException {
    requireSameFile();
    committing =
        commitByte.take(false)
            && (registry == null
                || (signAsCommitting(registry) && !registry.isAnotherCommitting()));
    if (!committing) {
      releaseCommitByte();
    }
    return committing;
  }

  /** A full disk may have no room for the entry, and the byte must then do alone. */
  private static boolean signAsCommitting(WriterRegistry registry) {
    try {
      return registry.sign(true);
    } catch (IOException e) {
      DiskFailures.note(e);
      return true;
    }
  }

  private synchronized void releaseCommitByte() {
    committing = false;
    keepUpRegistry();
    commitByte.release();
  }

  private void unlockCommits() {
    try {
      releaseCommitByte();
    } finally {
      commitQueue.unlock();
    }
  }

  private void keepUpRegistry() {
    try {
      if (registry != null) {
        registry.keepUp(!pins.isEmpty(), committing);
      }
    } catch (IOException | RuntimeException | Error e) {
      DiskFailures.note(e);
    }
  }

  /** The right to judge and delete files, unless another process is doing so or is renewing. */
  synchronized Optional<Held> trySweep() throws IOException {
    sweeping = sweepByte.take(false);
    return sweeping ? sweepHeld : Optional.empty();
  }

  private synchronized void unlockSweep() {
    sweeping = false;
    sweepByte.release();
  }

  /**
   * Lets go of the owner byte and the pins and takes them again, in case they were lost.
   *
   * @return false if another process is sweeping, and could take that moment for their end
   */
  synchronized boolean renew() throws IOException {
    if (closed) {
      return false;
    }
    keepUpRegistry();
    if (!committing) {
      commitByte.release();
    }
    pins.values().removeIf(pin -> pin.users == 0 && pin.latch.release());
    if (!sweeping && !sweepByte.take(true)) {
      return false;
    }
    try {
      // The owner byte comes first, so that holding it always vouches for the pins.
      if (ownerByte != null) {
        ownerByte.take(false);
      }
      for (Pin pin : pins.values()) {
        pin.latch.take(true);
      }
      return true;
    } catch (IOException | RuntimeException | Error e) {
      if (ownerByte != null) {
        ownerByte.release();
      }
      throw e;
    } finally {
      if (!sweeping) {
        sweepByte.release();
      }
    }
  }

  /** Returns once the pins are held, and no deletion that began without them is under way. */
  void awaitRenewal(Duration patience) throws IOException {
    poll(this::renew, patience);
  }

  /** Locks on a deleted file guard nothing, and the directory may hold another database by now. */
  private synchronized void requireSameFile() throws IOException {
    if (!disk.isStill(path, identity)) {
      throw new CoppiceException(
          ErrorCode.IO,
          "%s was removed or replaced while the database was open; close every connection to it and open it again"
              .formatted(path));
    }
  }

  /** Takes an owner byte, until the file is closed. */
  synchronized boolean tryOwn(long owner) throws IOException {
    if (content == null) {
      content = disk.openForWriting(path);
    }
    Latch latch = new Latch(OWNER_BYTES + owner);
    WriterRegistry entries = new WriterRegistry(this, content, requireNonNull(identity), owner);
    if (!latch.take(false)) {
      return false;
    }
    ownerByte = latch;
    registry = entries;
    return true;
  }

  static boolean isOwner(long number) {
    return number != 0 && number >>> OWNER_BITS == 0;
  }

  Optional<Closeable> tryLockRegistry() throws IOException {
    return tryLockExclusively(REGISTRY_BYTE, 1);
  }

  /** Whether another owner's byte is free. */
  boolean hasGone(long owner) throws IOException {
    return isFree(OWNER_BYTES + owner, 1);
  }

  /** Whether no process writes, or reads a snapshot. This one must do neither. */
  boolean isUnused() throws IOException {
    return isFree(OWNER_BYTES, Long.MAX_VALUE - OWNER_BYTES);
  }

  /** Asked while sweeping, after the bytes were tried: whether a free byte may be a lost one. */
  synchronized boolean hasAnotherLostLocks() throws IOException {
    return registry != null && registry.hasAnotherLostLocks();
  }

  /** Null only while another process is looking whether this version is pinned. */
  synchronized @Nullable Pin tryPin(long version) throws IOException {
    Pin pin = pins.computeIfAbsent(version, Pin::new);
    pin.users++;
    boolean held = false;
    try {
      held = pin.users > 1 || pin.latch.take(true);
    } finally {
      if (!held) {
        pin.release();
      }
    }
    keepUpRegistry();
    return held ? pin : null;
  }

  synchronized boolean isPinnedHere(FileLifetime versions) {
    Long lowest = pins.ceilingKey(versions.first());
    return lowest != null && lowest <= versions.last();
  }

  /** Whether any process pins one of these versions. The caller holds the commit lock. */
  synchronized boolean isPinned(FileLifetime versions) throws IOException {
    return isPinnedHere(versions)
        || !isFree(PIN_BYTES + versions.first(), versions.last() - versions.first() + 1);
  }

  synchronized boolean isFree(long offset, long length) throws IOException {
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
    closed = true;
    try (Disk.Locks unusedLocks = locks;
        Disk.OpenFile unusedContent = content) {
      if (registry != null) {
        registry.leave();
      }
    }
  }
}
