package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.transaction.log.FileLifetime;
import dev.coppice.storage.transaction.log.Log;
import dev.coppice.storage.transaction.log.LogWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives back the space of files that nobody needs: retired ones that no pin covers, and orphans of
 * owners that have gone. A reader only unmaps them. It never waits for the commit lock and never
 * fails its caller; what it cannot do now, a later round does.
 */
final class FileGarbageCollector implements AutoCloseable {
  /** Finding orphans takes a listing of the data directory. */
  private static final int ROUNDS_BETWEEN_ORPHAN_SEARCHES = 60;

  /** What it takes to delete. */
  private record Deleter(FileOwner owner, LogWriter logWriter, DiskReserve reserve) {}

  private final Log log;
  private final LockFile locks;
  private final DataDirectory data;
  private @Nullable Deleter deleter;
  private @Nullable Future<?> schedule;
  private int rounds;
  private boolean closed;

  FileGarbageCollector(Log log, LockFile locks, DataDirectory data) {
    this.log = log;
    this.locks = locks;
    this.data = data;
  }

  /** Without rounds of its own, an idle process would keep others' dropped files mapped. */
  synchronized void start() {
    schedule =
        Housekeeper.everySecond(
            () -> {
              DiskFailures.tolerate(locks::renew);
              makeRound();
            });
  }

  /** Lets it delete from now on, beginning with what earlier processes left. */
  synchronized void allowDeleting(FileOwner owner, LogWriter logWriter, DiskReserve reserve) {
    deleter = new Deleter(owner, logWriter, reserve);
    clearRetired();
    clearOrphans();
  }

  private synchronized void makeRound() {
    if (!closed) {
      clearRetired();
      if (++rounds % ROUNDS_BETWEEN_ORPHAN_SEARCHES == 0) {
        DiskFailures.tolerate(this::mendLog);
        clearOrphans();
      }
    }
  }

  /**
   * Verifies the log, since not all damage changes its time, and writes it anew if need be and if
   * this process may write. Returns whether it did.
   */
  synchronized boolean mendLog() throws IOException {
    if (deleter == null) {
      return false;
    }
    log.catchUp();
    if (log.isIntact()) {
      return false;
    }
    try (LockFile.Held unused = locks.lockCommits(Committer.LOCK_PATIENCE)) {
      deleter.logWriter().settle();
    }
    return true;
  }

  synchronized void clearRetired() {
    DiskFailures.tolerate(
        () -> {
          log.catchUp();
          log.history().trim(last -> locks.isPinnedHere(new FileLifetime(0, last)));
          List<FileLifetime> ended =
              log.retiredLifetimes().stream()
                  .filter(versions -> !locks.isPinnedHere(versions))
                  .toList();
          ended.forEach(this::unmap);
          if (deleter != null && !ended.isEmpty()) {
            deleteUnpinned(ended, deleter);
          }
        });
  }

  private void unmap(FileLifetime versions) {
    for (String name : log.retiredFiles(versions)) {
      data.unmap(name);
      if (!data.has(name)) {
        log.forget(versions, name);
      }
    }
  }

  /** Retired files stay unused, so they are deleted without holding up commits. */
  private void deleteUnpinned(List<FileLifetime> ended, Deleter allowed) throws IOException {
    try (LockFile.Held sweep = locks.trySweep().orElse(null)) {
      List<FileLifetime> unpinned = List.of();
      try (LockFile.Held commits = sweep == null ? null : locks.tryLockCommits().orElse(null)) {
        if (commits != null) {
          unpinned = confirm(ended, allowed.logWriter(), versions -> !locks.isPinned(versions));
        }
      }
      for (FileLifetime versions : unpinned) {
        for (String name : log.retiredFiles(versions)) {
          if (data.delete(name)) {
            log.forget(versions, name);
          }
        }
      }
      if (!unpinned.isEmpty()) {
        allowed.reserve().refill();
      }
    }
  }

  private void clearOrphans() {
    Deleter allowed = deleter;
    if (allowed != null) {
      DiskFailures.tolerate(() -> deleteOrphans(allowed.owner(), allowed.logWriter()));
    }
  }

  private void deleteOrphans(FileOwner self, LogWriter logWriter) throws IOException {
    Set<String> unnamed = new HashSet<>(data.list());
    unnamed.removeAll(log.knownFiles());
    Map<Long, Set<String>> byOwner = new HashMap<>();
    for (String name : unnamed) {
      self.otherOwnerOf(name)
          .ifPresent(owner -> byOwner.computeIfAbsent(owner, unused -> new HashSet<>()).add(name));
    }
    if (byOwner.isEmpty()) {
      return;
    }
    // Under the commit lock, since an owner that was wrongly given up may be about to commit.
    try (LockFile.Held sweep = locks.trySweep().orElse(null);
        LockFile.Held commits = sweep == null ? null : locks.tryLockCommits().orElse(null)) {
      if (commits == null) {
        return;
      }
      List<Long> gone = confirm(byOwner.keySet(), logWriter, locks::hasGone);
      // An owner may have committed its files between the listing and its end.
      Set<String> known = log.knownFiles();
      // A torn tail may hold acknowledged commits, and their files be all that is left of them.
      Predicate<String> torn = log.mentionedInTornTails();
      gone.stream()
          .filter(owner -> !torn.test(FileOwner.prefixOf(owner)))
          .flatMap(owner -> byOwner.getOrDefault(owner, Set.of()).stream())
          .filter(name -> !known.contains(name))
          .forEach(data::delete);
    }
  }

  private interface Probe<T> {
    boolean isUnused(T candidate) throws IOException;
  }

  /**
   * The candidates that are unused, judged on a log that is read to its end and synced. The caller
   * is sweeping, and holds the commit lock.
   */
  private <T> List<T> confirm(Collection<T> candidates, LogWriter logWriter, Probe<T> probe)
      throws IOException {
    logWriter.settle();
    List<T> confirmed = new ArrayList<>();
    for (T candidate : candidates) {
      if (probe.isUnused(candidate)) {
        confirmed.add(candidate);
      }
    }
    if (confirmed.isEmpty() || locks.hasAnotherLostLocks()) {
      return List.of();
    }
    logWriter.syncCommits();
    return confirmed;
  }

  /** Waits for a round that is under way, and makes a last one. */
  @Override
  public synchronized void close() {
    closed = true;
    if (schedule != null) {
      schedule.cancel(false);
      DiskFailures.tolerate(this::mendLog);
      clearRetired();
    }
  }
}
