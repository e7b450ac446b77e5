package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.ProcessName;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The content of the lock file: an entry for each writer. A writer loses its locks, and is not
 * told, whenever its application opens and closes that file. Its entry outlasts that, and lets
 * others tell such a writer from a dead one. An entry only ever makes them wait.
 *
 * <p>The lock file keeps its callers to one at a time.
 */
final class WriterRegistry {
  private static final int ENTRY_BYTES = 64;

  /** Windows lets nobody read a byte that is locked, so the entries begin after those. */
  private static final int FIRST_ENTRY = 64;

  /** How long after its last sign of life a writer is waited for. A commit has more patience. */
  private static final long LEASE_MILLIS = 20_000;

  private static final long HEARTBEAT_MILLIS = 1_000;

  /**
   * One writer.
   *
   * @param file tells the lock file from its copies, in which the entry means nothing
   */
  private record Entry(long owner, long file, ProcessName process, long seen, boolean committing) {
    static Entry read(ByteBuffer in) {
      return new Entry(
          in.getLong(),
          in.getLong(),
          new ProcessName(in.getLong(), in.getLong(), in.getLong()),
          in.getLong(),
          in.getLong() != 0);
    }

    ByteBuffer toBytes() {
      return ByteBuffer.allocate(ENTRY_BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putLong(owner)
          .putLong(file)
          .putLong(process.namespace())
          .putLong(process.pid())
          .putLong(process.started())
          .putLong(seen)
          .putLong(committing ? 1 : 0)
          .clear();
    }

    boolean hasLease() {
      return Math.abs(System.currentTimeMillis() - seen) < LEASE_MILLIS;
    }

    /** A JVM opens a database once, so another entry of this process is left over. */
    boolean seemsAlive() {
      return process.isVisible()
          ? !process.equals(ProcessName.OWN) && process.isRunning()
          : hasLease();
    }
  }

  private final LockFile locks;
  private final Disk.OpenFile content;
  private final long file;
  private final long owner;

  /** Where this writer's entry is, or -1. */
  private int place = -1;

  private long seen;

  /** Whether the entry says, or may say, that this writer is committing. */
  private boolean flagged;

  WriterRegistry(LockFile locks, Disk.OpenFile content, String identity, long owner) {
    this.locks = locks;
    this.content = content;
    this.file = identity.hashCode();
    this.owner = owner;
  }

  /**
   * Writes this writer's entry.
   *
   * @return false if it has no place yet, and another writer is just choosing one
   */
  boolean sign(boolean committing) throws IOException {
    List<Entry> entries = read();
    if (place >= 0 && place < entries.size() && entries.get(place).owner() == owner) {
      write(committing);
      return true;
    }
    Optional<Closeable> lock = locks.tryLockRegistry();
    if (lock.isPresent()) {
      try (Closeable unused = lock.get()) {
        place = firstVacancy();
        write(committing);
      }
    }
    return lock.isPresent();
  }

  /** Signs, if the entry is out of date. An idle writer has nothing to lose, and writes nothing. */
  void keepUp(boolean busy, boolean committing) throws IOException {
    if ((flagged && !committing)
        || (busy && Math.abs(System.currentTimeMillis() - seen) >= HEARTBEAT_MILLIS)) {
      sign(committing);
    }
  }

  private int firstVacancy() throws IOException {
    List<Entry> entries = read();
    for (int at = 0; at < entries.size(); at++) {
      Entry entry = entries.get(at);
      if (!isOther(entry) || (locks.hasGone(entry.owner()) && !entry.seemsAlive())) {
        return at;
      }
    }
    return entries.size();
  }

  private void write(boolean committing) throws IOException {
    long now = System.currentTimeMillis();
    flagged |= committing;
    content.write(offset(), new Entry(owner, file, ProcessName.OWN, now, committing).toBytes());
    flagged = committing;
    seen = now;
  }

  private long offset() {
    return FIRST_ENTRY + (long) place * ENTRY_BYTES;
  }

  /**
   * Asked with the commit byte held, and after signing as committing. Of two writers that both
   * believe that they have the byte, at least one therefore sees the other.
   */
  boolean isAnotherCommitting() throws IOException {
    for (Entry entry : read()) {
      if (entry.committing() && isOther(entry) && entry.seemsAlive()) {
        return true;
      }
    }
    return false;
  }

  /** Whether a busy writer is without its owner byte, and so perhaps without its pins. */
  boolean hasAnotherLostLocks() throws IOException {
    for (Entry entry : read()) {
      if (isOther(entry)
          && entry.hasLease()
          && locks.hasGone(entry.owner())
          && entry.seemsAlive()) {
        return true;
      }
    }
    return false;
  }

  private boolean isOther(Entry entry) {
    return entry.file() == file && entry.owner() != owner && LockFile.isOwner(entry.owner());
  }

  private List<Entry> read() throws IOException {
    int length = (int) Math.max(0, Math.min(content.length(), 1 << 20) - FIRST_ENTRY);
    ByteBuffer bytes = content.read(FIRST_ENTRY, length);
    List<Entry> entries = new ArrayList<>();
    for (int at = 0; at + ENTRY_BYTES <= bytes.limit(); at += ENTRY_BYTES) {
      entries.add(Entry.read(bytes.position(at)));
    }
    return entries;
  }

  void leave() throws IOException {
    List<Entry> entries = read();
    if (place >= 0 && place < entries.size() && entries.get(place).owner() == owner) {
      content.write(offset(), ByteBuffer.allocate(ENTRY_BYTES));
    }
  }
}
