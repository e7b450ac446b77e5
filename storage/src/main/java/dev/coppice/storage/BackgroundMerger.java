package dev.coppice.storage;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.change.SegmentLayouts;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.Threads;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.write.MergeHost;
import dev.coppice.storage.write.MergePolicy;
import dev.coppice.storage.write.SegmentRows;
import dev.coppice.storage.write.WriteResources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges segments after the commits that call for it, in transactions of its own. Light merges are
 * done by the thread that committed, so that short-lived processes merge too; the others by a
 * thread that lives while there are any. A merge that fails is given up in silence.
 */
final class BackgroundMerger implements AutoCloseable {
  /** How many bytes of rows a committing thread merges before it hands over the rest. */
  private static final long LIGHT_BYTES = 1 << 20;

  /** What opening a file costs, in those bytes. */
  private static final long FILE_BYTES = 2 << 10;

  private static final int COMMITS_AFTER_FAULT = 32;

  private record Place(String table, long partitionId) {}

  /** Merging that is due, and who runs it. */
  private record Job(Place place, MergeHost host) {}

  private final Supplier<Transaction> transactions;
  private final Set<Job> waiting = new LinkedHashSet<>();

  /**
   * After a fault, such as a damaged file: how many more commits to let pass before trying again.
   */
  private final Map<Place, Integer> backoff = new ConcurrentHashMap<>();

  private @Nullable Thread worker;
  private boolean closed;

  /** The transactions must not report their commits back. */
  BackgroundMerger(Supplier<Transaction> transactions) {
    this.transactions = transactions;
  }

  /**
   * Looks at the partitions in which the two snapshots of a committed transaction differ. It never
   * throws, as the commit stands.
   */
  void afterCommit(Snapshot before, Snapshot after, MergeHost host) {
    try {
      mergeChanged(before, after, host);
    } catch (RuntimeException | Error e) {
      DiskFailures.note(e);
    }
  }

  private void mergeChanged(Snapshot before, Snapshot after, MergeHost host) {
    long allowance = LIGHT_BYTES;
    for (Table table : after.tables().values()) {
      for (Partition partition : changed(before, table)) {
        Place place = new Place(table.name(), partition.id());
        if (!MergePolicy.runsToMerge(partition.segments()).isEmpty()
            && backoff.computeIfPresent(place, (same, left) -> left > 0 ? left - 1 : null)
                == null) {
          allowance = mergeWithin(new Job(place, host), allowance);
        }
      }
    }
  }

  /** Snapshots share what is unchanged. Listing a partition that has only moved does no harm. */
  @SuppressWarnings("ReferenceEquality")
  private static List<Partition> changed(Snapshot before, Table table) {
    List<Partition> old = before.findTable(table.name()).map(Table::partitions).orElse(List.of());
    List<Partition> now = table.partitions();
    List<Partition> changed = new ArrayList<>();
    for (int at = 0; old != now && at < now.size(); at++) {
      if (at >= old.size() || old.get(at) != now.get(at)) {
        changed.add(now.get(at));
      }
    }
    return changed;
  }

  /** Merges what the allowance pays for, hands over the rest, and returns what is left of it. */
  private long mergeWithin(Job job, long allowance) {
    long left = allowance;
    for (long cost = mergeNext(job, left); cost > 0; cost = mergeNext(job, left)) {
      if (cost > left) {
        handOver(job);
        break;
      }
      left -= cost;
    }
    return left;
  }

  /**
   * Does the partition's cheapest merge, unless that costs more than the limit.
   *
   * @return its cost, or 0 if there is none or it failed
   */
  private long mergeNext(Job job, long limit) {
    Place place = job.place();
    try (Transaction transaction = transactions.get()) {
      Table table = transaction.snapshot().table(place.table());
      List<Segment> run =
          MergePolicy.runsToMerge(SegmentLayouts.of(table, place.partitionId())).stream()
              .min(Comparator.comparingLong(BackgroundMerger::costOf))
              .orElse(List.of());
      long cost = costOf(run);
      if (cost == 0 || cost > limit) {
        return cost;
      }
      DataFiles files = transaction.files();
      String task = "(merging %s segments of %s)".formatted(run.size(), table.name());
      long leaf = place.partitionId();
      MergeSegments merge =
          job.host().cluster(task, transaction.snapshot(), files, table, leaf, run).orElse(null);
      if (merge == null) {
        List<Segment> merged =
            job.host().run(task, files, resources -> rewrite(table, run, files, resources));
        merge = MergeSegments.of(table, leaf, run, merged);
      }
      if (run.size() > 1 && merge.outputs().size() >= run.size()) {
        if (!merge.outputs().equals(run)) {
          backoff.put(place, COMMITS_AFTER_FAULT); // Too little memory, found out the hard way.
        }
        return 0;
      }
      transaction.apply(merge);
      transaction.commit();
      return cost;
    } catch (RuntimeException | Error e) {
      if (!(e instanceof CoppiceException lost && lost.code() == ErrorCode.CONFLICT)) {
        backoff.put(place, COMMITS_AFTER_FAULT);
      }
      DiskFailures.note(e);
      return 0;
    }
  }

  private static long costOf(List<Segment> run) {
    return run.stream().mapToLong(segment -> FILE_BYTES + MergePolicy.weightOf(segment)).sum();
  }

  /** Leaves a run as it is if there is not the memory to make half as many segments of it. */
  private static List<Segment> rewrite(
      Table table, List<Segment> run, DataFiles files, WriteResources resources) {
    if (run.size() > 1 && 2 * costOf(run) / run.size() > resources.room() / 2) {
      return run;
    }
    return SegmentRows.copy(table, run, files, resources);
  }

  private synchronized void handOver(Job job) {
    if (closed) {
      return;
    }
    if (worker == null) {
      Thread thread = Threads.daemon("coppice-merger", () -> work(job));
      thread.start();
      worker = thread; // Not before, or close would wait for a thread that failed to start.
    } else {
      waiting.add(job);
    }
  }

  private void work(Job first) {
    try {
      for (Job job = first; job != null; ) {
        job = next(job, mergeNext(job, Long.MAX_VALUE) > 0);
      }
    } catch (RuntimeException | Error e) {
      DiskFailures.note(e);
    } finally {
      retire();
    }
  }

  /** Another thread may have become the worker since this one stopped being it. */
  private synchronized void retire() {
    if (Thread.currentThread().equals(worker)) {
      worker = null;
      notifyAll();
    }
  }

  /** Null ends the worker. A partition in which a merge succeeded may be due for another. */
  private synchronized @Nullable Job next(Job last, boolean merged) {
    if (merged) {
      waiting.add(last);
    }
    if (closed || waiting.isEmpty()) {
      retire();
      return null;
    }
    Job next = waiting.iterator().next();
    waiting.remove(next);
    return next;
  }

  /** Waits for the merge that is under way, and drops those that have not begun. */
  @Override
  public synchronized void close() {
    closed = true;
    boolean interrupted = false;
    while (worker != null) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
