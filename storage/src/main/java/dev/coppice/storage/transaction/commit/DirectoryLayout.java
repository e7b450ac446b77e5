package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.transaction.log.LogDirectory;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where things are in a database directory, and how a directory comes to be one. */
record DirectoryLayout(Disk disk, Path root) {
  static final String UNFINISHED_BACKUP = "unfinished-backup";

  private static final String LOG = "log";
  private static final String DATA = "data";

  LogDirectory logs() {
    return new LogDirectory(disk, root.resolve(LOG));
  }

  DataDirectory data() {
    return new DataDirectory(disk, root.resolve(DATA));
  }

  DiskReserve reserve() {
    return new DiskReserve(disk, root.resolve(DiskReserve.NAME));
  }

  LockFile newLockFile() {
    return new LockFile(disk, root);
  }

  void createRootIfMissing() throws IOException {
    createDurably(root);
  }

  /** A copy made with a tool that skips empty directories lacks it. */
  void createDataIfMissing() throws IOException {
    createDurably(root.resolve(DATA));
  }

  private void createDurably(Path directory) throws IOException {
    Path parent = directory.getParent();
    if (parent != null && !disk.exists(directory)) {
      createDurably(parent);
      disk.createDirectories(directory);
      disk.syncDirectory(parent);
    }
  }

  /** Whether there is a database. If not, the directory is fit to become one, or is refused. */
  boolean holdsDatabase() throws IOException {
    List<String> names = disk.list(root);
    requireNoUnfinishedBackup();
    boolean hadLog = names.contains(LogDirectory.MARK_NAME);
    if ((hadLog || names.contains(LOG)) && hasLog()) {
      return true;
    } else if (hadLog) {
      throw lostLog();
    }
    // Creation begins with the lock file, which tells its remains from a stranger's "data".
    Set<String> own =
        disk.exists(root.resolve(LockFile.NAME)) ? Set.of(LockFile.NAME, LOG, DATA) : Set.of();
    Optional<String> foreign =
        names.stream().filter(name -> !own.contains(name)).sorted().findFirst();
    if (foreign.isPresent()) {
      throw new CoppiceException(
          ErrorCode.CANNOT_OPEN,
          "%s is not a Coppice database, and is not empty: it holds %s; name a new or empty directory"
              .formatted(root, foreign.get()));
    }
    return false;
  }

  private void requireNoUnfinishedBackup() {
    if (disk.exists(root.resolve(UNFINISHED_BACKUP))) {
      throw new CoppiceException(
          ErrorCode.CANNOT_OPEN,
          "%s holds a backup that did not finish; unless it is still running, delete the directory and back up again"
              .formatted(root));
    }
  }

  private boolean hasLog() throws IOException {
    try {
      return logs().hasLog();
    } catch (NotDirectoryException e) {
      return false;
    }
  }

  /** Creates an empty database, unless another process is quicker. */
  void createDatabase() throws IOException {
    try (LockFile locks = newLockFile()) {
      locks.openForWriting();
      try (LockFile.Held unused = locks.lockCommits(Committer.LOCK_PATIENCE)) {
        requireNoUnfinishedBackup();
        if (!hasLog()) {
          requireNoData();
          syncParent();
          disk.syncDirectory(root); // Without the lock file, the rest would pass for a stranger's.
          createSubdirectories();
          logs().createFirstLog(new Snapshot(0, Map.of()));
        }
      }
    }
  }

  /** Whoever made the root, a user or an attempt that failed, may not have made it durable. */
  void syncParent() throws IOException {
    Path parent = root.getParent();
    try {
      if (parent != null) {
        disk.syncDirectory(parent);
      }
    } catch (AccessDeniedException e) {
      // A parent that may not be read cannot be synced, and is no reason to refuse its child.
    }
  }

  void createSubdirectories() throws IOException {
    disk.createDirectories(root.resolve(LOG));
    disk.createDirectories(root.resolve(DATA));
    disk.syncDirectory(root);
  }

  /** Removes the log, the data and the lock file, of a database that was never open. */
  void removeContents() throws IOException {
    for (Path directory : List.of(root.resolve(LOG), root.resolve(DATA))) {
      if (disk.exists(directory)) {
        for (String name : disk.list(directory)) {
          disk.delete(directory.resolve(name));
        }
        disk.delete(directory);
      }
    }
    disk.delete(root.resolve(LogDirectory.MARK_NAME));
    disk.delete(root.resolve(LockFile.NAME));
  }

  /** A new log would make orphans of all the files. */
  private void requireNoData() throws IOException {
    if (disk.exists(root.resolve(DATA)) && !data().list().isEmpty()) {
      throw lostLog();
    }
  }

  private CoppiceException lostLog() {
    return new CoppiceException(
        ErrorCode.DAMAGED_FILE,
        "the database %s has lost its log, %s; restore it from a backup"
            .formatted(root, root.resolve(LOG).resolve("*.commits")));
  }
}
