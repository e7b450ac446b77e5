package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.transaction.log.CommitRecord;
import dev.coppice.storage.transaction.log.LogWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * The one path by which anything is committed. With {@link FileGarbageCollector} it keeps these
 * invariants:
 *
 * <ol>
 *   <li>A record names only files that are there and synced, and whose directory is synced.
 *   <li>Only the holder of the commit lock writes to the log, and only after reading it to its end.
 *   <li>A record is written only if its changes pass their conflict checks and apply to the newest
 *       snapshot, so replaying the log cannot fail.
 *   <li>A commit is acknowledged only when its record is synced, and no later trouble fails it.
 *   <li>A whole record is never cut off, and only the last one can be unsynced.
 *   <li>When the outcome of a commit is unknown, its files stay. If the disk is to blame, this
 *       process stops writing.
 *   <li>A file is deleted on the log's word only when the log is synced, and only if no pin and no
 *       living owner can need it.
 * </ol>
 */
record Committer(LockFile locks, LogWriter log, DataDirectory data, DiskReserve reserve) {
  static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);
  private static final Duration MERGE_PATIENCE = Duration.ofMillis(250);

  /**
   * Commits changes that were made, one after the other, to the base snapshot, and returns the
   * snapshot that they came to follow. Whatever it throws, but for {@link
   * ErrorCode#COMMIT_UNKNOWN}, means that nothing was committed.
   */
  Snapshot commit(Snapshot base, List<Change> changes, Function<Snapshot, List<Change>> rebase)
      throws IOException {
    if (changes.stream().flatMap(Change::namedFiles).findAny().isPresent()) {
      data.sync();
    }
    try (LockFile.Held unused = locks.lockCommits(patienceFor(changes))) {
      boolean removes = new CommitRecord(base.version(), changes).removes();
      while (true) {
        try {
          Snapshot newest = log.settle();
          append(new CommitRecord(base.version(), rebase.apply(newest)));
          tidyUp();
          return newest;
        } catch (IOException e) {
          if (!removes || !reserve.release()) {
            reserve.refill();
            throw e;
          }
        }
      }
    }
  }

  private void append(CommitRecord commit) throws IOException {
    if (commit.revivableFiles().findAny().isPresent()) {
      locks.awaitRenewal(LOCK_PATIENCE); // If they are retired, only a pin has kept them.
    }
    for (DataFile file : commit.changes().stream().flatMap(Change::namedFiles).toList()) {
      if (!data.hasWhole(file)) {
        throw new CoppiceException(
            ErrorCode.IO,
            "nothing was committed, as the data file %s was removed or cut short; run the transaction again"
                .formatted(data.path().resolve(file.name())));
      }
    }
    log.append(commit);
  }

  /** It never throws, since the commit is durable. */
  private void tidyUp() {
    try {
      reserve.refill();
      log.checkpointIfDue();
    } catch (IOException | RuntimeException | Error e) {
      DiskFailures.note(e);
    }
  }

  /** A merge may be holding up a user's statement, and can as well be done another time. */
  private static Duration patienceFor(List<Change> changes) {
    return changes.stream().allMatch(MergeSegments.class::isInstance)
        ? MERGE_PATIENCE
        : LOCK_PATIENCE;
  }
}
