package dev.coppice.storage.commit;

import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.Failures;
import dev.coppice.storage.log.Lifetime;
import dev.coppice.storage.log.Log;
import dev.coppice.storage.log.LogWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives back the space of files that nobody needs: retired ones that no pin covers, and orphans of
 * owners that have gone. A reader only unmaps them. It never waits for the commit lock and never
 * fails its caller; what it cannot do now, a later round does.
 */
final class Janitor implements AutoCloseable {
  private static final long ROUND_SECONDS = 1;

  /** Finding orphans takes a listing of the data directory. */
  private static final int ROUNDS_BETWEEN_ORPHAN_HUNTS = 60;

  private static final ScheduledThreadPoolExecutor TIMER = newTimer();

  /** What it takes to delete. */
  private record Rights(Owner owner, LogWriter logWriter) {}

  private final Log log;
  private final LockFile locks;
  private final DataDirectory data;
  private @Nullable Rights rights;
  private @Nullable Future<?> schedule;
  private int rounds;
  private boolean closed;

  Janitor(Log log, LockFile locks, DataDirectory data) {
    this.log = log;
    this.locks = locks;
    this.data = data;
  }

  /** One daemon thread, which ends when no database is open. */
  private static ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              Thread thread = new Thread(task, "coppice-janitor");
              thread.setDaemon(true);
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(5 * ROUND_SECONDS, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  /** Without rounds of its own, an idle process would keep others' dropped files mapped. */
  synchronized void start() {
    schedule =
        TIMER.scheduleWithFixedDelay(
            this::makeRound, ROUND_SECONDS, ROUND_SECONDS, TimeUnit.SECONDS);
  }

  /** Lets it delete from now on, beginning with what earlier processes left. */
  synchronized void allowDeleting(Owner owner, LogWriter logWriter) {
    rights = new Rights(owner, logWriter);
    clearRetired();
    clearOrphans();
  }

  private synchronized void makeRound() {
    if (!closed) {
      clearRetired();
      if (++rounds % ROUNDS_BETWEEN_ORPHAN_HUNTS == 0) {
        clearOrphans();
      }
    }
  }

  synchronized void clearRetired() {
    Failures.tolerate(
        () -> {
          log.catchUp();
          log.merges().trim(last -> locks.isPinnedHere(new Lifetime(0, last)));
          List<Lifetime> ended =
              log.retiredLifetimes().stream()
                  .filter(versions -> !locks.isPinnedHere(versions))
                  .toList();
          ended.forEach(this::unmap);
          if (rights != null && !ended.isEmpty()) {
            deleteUnpinned(ended, rights.logWriter());
          }
        });
  }

  private void unmap(Lifetime versions) {
    for (String name : log.retiredFiles(versions)) {
      data.unmap(name);
      if (!data.has(name)) {
        log.forget(versions, name);
      }
    }
  }

  private void deleteUnpinned(List<Lifetime> ended, LogWriter logWriter) throws IOException {
    for (Lifetime versions : confirm(ended, logWriter, candidate -> !locks.isPinned(candidate))) {
      for (String name : log.retiredFiles(versions)) {
        if (data.delete(name)) {
          log.forget(versions, name);
        }
      }
    }
  }

  private void clearOrphans() {
    Rights granted = rights;
    if (granted != null) {
      Failures.tolerate(() -> deleteOrphans(granted.owner(), granted.logWriter()));
    }
  }

  private void deleteOrphans(Owner self, LogWriter logWriter) throws IOException {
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
    List<Long> gone = confirm(byOwner.keySet(), logWriter, locks::hasGone);
    // An owner may have committed its files between the listing and its end.
    Set<String> known = log.knownFiles();
    // A torn tail may be an acknowledged commit that was damaged, and its files all that is left.
    Predicate<String> torn = log.mentionedInTornTails();
    gone.stream()
        .filter(owner -> !torn.test(Owner.prefixOf(owner)))
        .flatMap(owner -> byOwner.getOrDefault(owner, Set.of()).stream())
        .filter(name -> !known.contains(name))
        .forEach(data::delete);
  }

  private interface Probe<T> {
    boolean isUnused(T candidate) throws IOException;
  }

  /**
   * The candidates that are unused, judged under the commit lock on a log that is read to its end
   * and synced. They stay unused, so their files are deleted without holding up commits.
   */
  private <T> List<T> confirm(Collection<T> candidates, LogWriter logWriter, Probe<T> probe)
      throws IOException {
    Optional<LockFile.Held> lock = locks.tryLockCommits();
    if (lock.isEmpty()) {
      return List.of();
    }
    try (LockFile.Held unused = lock.get()) {
      logWriter.settle();
      List<T> confirmed = new ArrayList<>();
      for (T candidate : candidates) {
        if (probe.isUnused(candidate)) {
          confirmed.add(candidate);
        }
      }
      if (!confirmed.isEmpty()) {
        logWriter.sync();
      }
      return confirmed;
    }
  }

  /** Waits for a round that is under way, and makes a last one. */
  @Override
  public synchronized void close() {
    closed = true;
    if (schedule != null) {
      schedule.cancel(false);
      clearRetired();
    }
  }
}
