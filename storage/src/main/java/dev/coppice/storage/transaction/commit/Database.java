package dev.coppice.storage.transaction.commit;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.SegmentHistory;
import dev.coppice.storage.check.CheckReport;
import dev.coppice.storage.check.DatabaseCheck;
import dev.coppice.storage.check.Restore;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.transaction.log.Log;
import dev.coppice.storage.transaction.log.LogWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An open database directory. It stays open while it has users: stores and their transactions. */
public final class Database {
  private record Writing(FileOwner owner, LogWriter logWriter, Committer committer) {}

  private final DirectoryLayout layout;
  private final String identity;
  private final Runnable afterClosing;
  private final LockFile locks;
  private final TableLocks tableLocks;
  private final Log log;
  private final DataDirectory data;
  private final FileGarbageCollector collector;
  private final BlockingQueue<String> warnings = new LinkedBlockingQueue<>();
  private final AtomicInteger users = new AtomicInteger(1);

  /** Null for as long as it has been opened for reading only. */
  private volatile @Nullable Writing writing;

  Database(DirectoryLayout layout, String identity, Runnable afterClosing) {
    this.layout = layout;
    this.identity = identity;
    this.afterClosing = afterClosing;
    locks = layout.newLockFile();
    tableLocks = new TableLocks(locks, layout.root());
    log = new Log(layout.logs());
    data = layout.data();
    collector = new FileGarbageCollector(log, locks, data);
  }

  void load(boolean readOnly) throws IOException {
    if (!layout.holdsDatabase()) {
      if (readOnly) {
        throw new CoppiceException(
            ErrorCode.CANNOT_OPEN,
            "there is no database in %s; open it without read_only to create one"
                .formatted(layout.root()));
      }
      layout.createDatabase();
    }
    log.catchUp();
    locks.openForReading();
    collector.start();
  }

  void allowWriting() throws IOException {
    if (writing == null) {
      locks.openForWriting();
      layout.createDataIfMissing();
      FileOwner owner = FileOwner.claim(locks);
      LogWriter logWriter = new LogWriter(layout.logs(), log, data, warnings::add);
      DiskReserve reserve = layout.reserve();
      writing = new Writing(owner, logWriter, new Committer(locks, logWriter, data, reserve));
      collector.allowDeleting(owner, logWriter, reserve);
    }
  }

  /** See {@link LogWriter#recoverTo}. It is called in place of {@link #load}. */
  void recoverTo(long version) throws IOException {
    if (!layout.holdsDatabase() || DiskFailures.tolerate(log::catchUp)) {
      return;
    }
    locks.openForWriting();
    try (LockFile.Held unused = locks.lockCommits(Committer.LOCK_PATIENCE);
        LogWriter writer = new LogWriter(layout.logs(), log, data, warnings::add)) {
      if (!locks.isUnused()) {
        throw new IOException("another process has it open; close it there before recovering");
      }
      layout.createDataIfMissing();
      writer.recoverTo(version);
    }
  }

  /** The real path of the directory. */
  public Path directory() {
    return layout.root();
  }

  /** Whether a path leads into the directory, or is another name of the lock file. */
  public boolean contains(Path path) {
    Disk disk = layout.disk();
    Path lockFile = directory().resolve(LockFile.NAME);
    try {
      return disk.resolve(path).startsWith(directory())
          || (disk.exists(path)
              && disk.exists(lockFile)
              && disk.identity(path).equals(disk.identity(lockFile)));
    } catch (IOException e) {
      throw DiskFailures.cannot("resolve", path, e);
    }
  }

  /** Pins the newest snapshot. */
  public TransactionResources begin(boolean readOnly) {
    if (!tryRetain()) {
      throw new CoppiceException(ErrorCode.CLOSED, "the database " + directory() + " is closed");
    }
    try {
      return pinNewest(readOnly);
    } catch (IOException e) {
      release();
      throw DiskFailures.cannot("lock a snapshot of", directory(), e);
    } catch (RuntimeException | Error e) {
      release();
      throw e;
    }
  }

  /** Looks at the log a second time, because a version's files may go before its pin is taken. */
  private TransactionResources pinNewest(boolean readOnly) throws IOException {
    Snapshot newest = log.catchUp();
    while (true) {
      long version = newest.version();
      LockFile.Pin pin = locks.tryPin(version);
      try {
        newest = log.catchUp();
        if (newest.version() == version) {
          if (pin == null) {
            throw new IOException("another program has locked " + LockFile.NAME);
          }
          TransactionResources resources =
              new TransactionResources(this, data, newest, pin, readOnly);
          pin = null;
          return resources;
        }
      } finally {
        if (pin != null) {
          pin.release();
        }
      }
    }
  }

  /** Checks the log, and the files of the snapshot that is pinned. */
  public CheckReport check(TransactionResources pinned) {
    return new DatabaseCheck(data, pinned).run(pinned.base(), this::checkLog);
  }

  /** Damage is reported even if it could be mended, as the disk may be failing. */
  private void checkLog() {
    try {
      log.verify();
    } catch (CoppiceException damage) {
      Path damaged = log.path();
      try {
        if (collector.mendLog()) {
          throw new CoppiceException(
              ErrorCode.DAMAGED_FILE,
              "the log %s is damaged; it has now been written anew, and no commit was lost"
                  .formatted(damaged),
              damage);
        }
      } catch (IOException e) {
        damage.addSuppressed(e);
      }
      throw damage;
    }
  }

  /** What has been done to the log that users must hear of. Each warning is given out once. */
  public List<String> takeWarnings() {
    List<String> taken = new ArrayList<>();
    warnings.drainTo(taken);
    return taken;
  }

  /** Copies the snapshot that is pinned. */
  public void backUp(TransactionResources pinned, Path target) {
    if (contains(target)) {
      throw new CoppiceException(
          ErrorCode.NOT_PERMITTED,
          "cannot back up to %s, which is inside the database directory; name one elsewhere"
              .formatted(target));
    }
    // The copy is made from memory, so it is sound even if the log cannot be mended.
    DiskFailures.tolerate(collector::mendLog);
    Disk disk = layout.disk().durable();
    try {
      new Backup(new DirectoryLayout(disk, disk.resolve(target)))
          .write(pinned.base(), data, log::catchUp);
    } catch (IOException e) {
      throw DiskFailures.cannot("back up to", target, e);
    }
  }

  /** Restores the damaged files of the snapshot that is pinned. */
  public List<String> restore(TransactionResources pinned, Path backup) {
    pinned.requireWritable();
    DataDirectory copies = new DirectoryLayout(layout.disk(), backup).data();
    if (contains(backup) || !layout.disk().exists(copies.path())) {
      throw new CoppiceException(
          ErrorCode.IO,
          "%s is not a backup; name a directory that BACKUP TO has written".formatted(backup));
    }
    try {
      layout.createDataIfMissing();
    } catch (IOException e) {
      throw DiskFailures.cannot("create", data.path(), e);
    }
    return new Restore(data, pinned, copies).run(pinned.base());
  }

  String newFileName(String extension) {
    return requireNonNull(writing).owner().newFileName(extension);
  }

  Snapshot commit(Snapshot base, List<Change> changes, Function<Snapshot, List<Change>> rebase) {
    try {
      return requireNonNull(writing).committer().commit(base, changes, rebase);
    } catch (IOException e) {
      throw DiskFailures.cannot("commit to", directory(), e);
    }
  }

  SegmentHistory history() {
    return log.history();
  }

  TableLocks tableLocks() {
    return tableLocks;
  }

  void renewLocks() {
    DiskFailures.tolerate(locks::renew);
  }

  /** Whether a file is missing because some process took it for unused, and not by damage. */
  boolean wasSwept(String name) {
    log.catchUp();
    return !log.isLive(name) && !data.has(name);
  }

  void clearRetiredFiles() {
    collector.clearRetired();
  }

  public String identity() {
    return identity;
  }

  boolean tryRetain() {
    return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  /** Gives up one use. The last one closes the database. */
  public void release() {
    if (users.decrementAndGet() == 0) {
      Databases.close(this);
    }
  }

  void close() {
    DiskFailures.tolerate(collector::close);
    DiskFailures.tolerate(data::unmapAll);
    Writing last = writing;
    if (last != null) {
      DiskFailures.close(last.logWriter());
    }
    DiskFailures.close(log);
    DiskFailures.close(locks);
    afterClosing.run();
  }
}
