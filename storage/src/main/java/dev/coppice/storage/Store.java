package dev.coppice.storage;

import dev.coppice.storage.check.CheckReport;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.transaction.commit.Database;
import dev.coppice.storage.transaction.commit.Databases;
import dev.coppice.storage.transaction.commit.TransactionResources;
import dev.coppice.storage.write.MergeHost;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A handle on a database directory, for any number of threads. The stores of one directory share
 * one open database, which closes with the last of them, their transactions and the snapshots
 * retained from those.
 */
public final class Store implements AutoCloseable {
  private final Database database;
  private final boolean readOnly;
  private final SequenceCache sequences = new SequenceCache(this);
  private final BackgroundMerger merger = new BackgroundMerger(this::beginMerge);
  private final AtomicBoolean closed = new AtomicBoolean();

  private Store(Database database, boolean readOnly) {
    this.database = database;
    this.readOnly = readOnly;
  }

  /** Opens a database. A writer creates it if the directory is missing or empty. */
  public static Store open(Path directory, boolean readOnly) {
    return open(Disk.local(), directory, readOnly);
  }

  /** Opens a database through the given disk, unless this JVM has it open through another. */
  public static Store open(Disk disk, Path directory, boolean readOnly) {
    return new Store(Databases.open(disk, directory, readOnly), readOnly);
  }

  /**
   * Gives up the commits of a damaged log that follow a version, and keeps their data files. The
   * refusal to open names the version; for any other, it is thrown again. A sound log stays as it
   * is.
   */
  public static void recover(Path directory, long version) {
    Databases.recover(Disk.local(), directory, version);
  }

  /** A private, empty database that never syncs, and is removed when it closes or the JVM exits. */
  public static Store temporary() {
    return new Store(Databases.temporary(), false);
  }

  /** Begins a transaction on the newest snapshot. It never waits for a writer. */
  public Transaction begin() {
    return begin(MergeHost.PLAIN);
  }

  /** The same, with a host for the merges that its commit calls for. */
  public Transaction begin(MergeHost merges) {
    return new Transaction(
        pinNewest(), sequences, (before, after) -> merger.afterCommit(before, after, merges));
  }

  /** A merge that was handed over may begin while the store closes, which waits for it. */
  private Transaction beginMerge() {
    return new Transaction(database.begin(readOnly), sequences, (before, after) -> {});
  }

  /** Copies the newest snapshot, durably, to a new or empty directory. Writers go on meanwhile. */
  public void backUpTo(Path target) {
    try (TransactionResources pinned = pinNewest()) {
      database.backUp(pinned, target);
    }
  }

  /** Checks the log and every file of the newest snapshot, and throws if any is damaged. */
  public CheckReport check() {
    try (TransactionResources pinned = pinNewest()) {
      return database.check(pinned);
    }
  }

  /**
   * Replaces the damaged files of the newest snapshot by their copies in a backup, and throws if
   * any has no sound copy there.
   *
   * @return a line for each file that was restored
   */
  public List<String> restoreFrom(Path backup) {
    try (TransactionResources pinned = pinNewest()) {
      return database.restore(pinned, backup);
    }
  }

  private TransactionResources pinNewest() {
    if (closed.get()) {
      throw new CoppiceException(ErrorCode.CLOSED, "the database " + directory() + " is closed");
    }
    return database.begin(readOnly);
  }

  /** What has been done to the log that users must hear of. Each warning is given out once. */
  public List<String> takeWarnings() {
    return database.takeWarnings();
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  /** The real path of the database directory. */
  public Path directory() {
    return database.directory();
  }

  /** The same for the stores of one directory, whatever paths led to it, and for no others. */
  public String identity() {
    return database.identity();
  }

  /**
   * Whether a path, which need not exist, leads into the database directory. Nothing else in the
   * process may open such a file: merely closing the lock file again would free all its locks.
   */
  public boolean contains(Path path) {
    return database.contains(path);
  }

  /** Waits for a merge that is under way. May be called more than once. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      try {
        merger.close();
      } finally {
        database.release();
      }
    }
  }
}
