package dev.coppice.storage;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.IndexChange.CreateIndex;
import dev.coppice.storage.catalog.change.IndexChange.SetIndexFiles;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.transaction.commit.TableLocks;
import dev.coppice.storage.transaction.commit.TransactionResources;
import dev.coppice.storage.transaction.conflict.ConstraintRecheck;
import dev.coppice.storage.transaction.conflict.ConstraintRechecks;
import dev.coppice.storage.transaction.conflict.DisplacedUpdates;
import dev.coppice.storage.transaction.conflict.Rebase;
import dev.coppice.storage.write.IndexBuilder;
import dev.coppice.storage.write.SegmentRows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Commits one transaction, though others may have committed since it began.
 *
 * <p>Under the commit lock it looks only at the catalog. If that shows work to do, keys to compare,
 * index files to build or updated rows to copy, the transaction has been <em>overtaken</em>. It
 * does that work for a newer snapshot while others go on, and what little remains while it holds
 * the locks of its tables.
 */
final class CatchUp {
  /** After a round as short as this, the next is not worth doing before others are made to wait. */
  private static final Duration SHORT_ROUND = Duration.ofMillis(50);

  /** Others may well write faster than this one catches up. */
  private static final int MOST_UNLOCKED_ROUNDS = 4;

  private final TransactionResources resources;
  private List<Change> changes;
  private final TableFootprint footprint;
  private final CommitHost host;

  /** The newest snapshot, with the changes, that has every index file and breaks no constraint. */
  private Snapshot checked;

  /** Keeps its files, once it is later than the transaction's own. */
  private TransactionResources pin;

  private boolean overtaken;

  CatchUp(TransactionResources resources, List<Change> changes, Snapshot result, CommitHost host) {
    this.resources = resources;
    this.changes = new ArrayList<>(changes);
    this.footprint = new TableFootprint(resources.base(), result);
    this.host = host;
    checked = result;
    pin = resources;
  }

  /** Returns the snapshot that the changes came to follow. The caller releases the locks. */
  Snapshot commit(TableLocks.Holder locks) {
    try {
      return commitUnderLocks(locks);
    } finally {
      unpin(pin);
    }
  }

  private Snapshot commitUnderLocks(TableLocks.Holder locks) {
    // A merge holds up whoever called for it, and is no loss if it is overtaken.
    if (!changes.stream().allMatch(MergeSegments.class::isInstance)) {
      host.runCancellable(() -> locks.lock(footprint.changed(), false));
    }
    for (boolean first = true; ; first = false) {
      try {
        overtaken = false;
        return resources.commit(changes, this::onto);
      } catch (CoppiceException e) {
        if (!overtaken) {
          throw e;
        }
      }
      if (first) {
        locks.release();
        host.runCancellable(this::advanceWhileFarBehind);
      }
      host.runCancellable(() -> locks.lock(footprint.relatedIn(checked), false));
      host.runCancellable(this::advance);
    }
  }

  /** Runs under the commit lock. */
  private List<Change> onto(Snapshot newest) {
    if (newest.version() == resources.base().version()) {
      return changes;
    }
    Rebase rebase = rebase(newest);
    overtaken =
        !rebase.displaced().isEmpty()
            || !recheck(newest, rebase.result()).isEmpty()
            || !badlyIndexed(rebase.result(), newest).isEmpty();
    if (overtaken) {
      throw new CoppiceException(ErrorCode.CONFLICT, "the transaction has yet to catch up");
    }
    return rebase.changes();
  }

  private void advanceWhileFarBehind() {
    for (int round = 0; round < MOST_UNLOCKED_ROUNDS; round++) {
      long start = System.nanoTime();
      advance();
      if (System.nanoTime() - start < SHORT_ROUND.toNanos()) {
        return;
      }
    }
  }

  /** Does all that is needed to follow the newest snapshot. */
  private void advance() {
    YieldPoint.pass();
    TransactionResources earlier = pin;
    pin = resources.next();
    try {
      Rebase rebase = rebase(pin.base());
      while (!rebase.displaced().isEmpty()) {
        deleteAndInsert(rebase.displaced());
        rebase = rebase(pin.base());
      }
      Snapshot joined = rebase.result();
      for (ConstraintRecheck recheck : recheck(pin.base(), joined)) {
        host.run(recheck, joined, resources);
      }
      badlyIndexed(joined, pin.base()).forEach(this::index);
      checked = joined;
    } finally {
      unpin(earlier);
    }
  }

  private void deleteAndInsert(Set<String> displaced) {
    changes = DisplacedUpdates.rewrite(resources.base(), changes, displaced, this::copy);
    // The copies must count as this transaction's own rows when the constraints are checked.
    checked = resources.base();
    for (Change change : changes) {
      checked = change.applyTo(checked);
    }
  }

  private List<Segment> copy(Table table, Segment rows) {
    return host.write(resources, lent -> SegmentRows.copy(table, List.of(rows), resources, lent));
  }

  private Rebase rebase(Snapshot newest) {
    return Rebase.onto(newest, resources.base(), changes, resources.history());
  }

  private List<ConstraintRecheck> recheck(Snapshot newest, Snapshot joined) {
    return ConstraintRechecks.of(checked, newest, joined, footprint.changed());
  }

  /** The tables in which one side has written segments without knowing the other's indexes. */
  private List<Table> badlyIndexed(Snapshot joined, Snapshot newest) {
    boolean createsIndex = changes.stream().anyMatch(CreateIndex.class::isInstance);
    return joined.tables().values().stream()
        .filter(table -> footprint.changed().contains(table.id()))
        .filter(
            table ->
                createsIndex
                    || !indexesOf(table, newest).equals(indexesOf(table, resources.base())))
        .filter(table -> !wronglyIndexedIn(table).isEmpty())
        .toList();
  }

  private static List<Index> indexesOf(Table table, Snapshot snapshot) {
    return snapshot.findTableWithId(table.id()).map(Table::indexes).orElse(List.of());
  }

  private static List<Segment> wronglyIndexedIn(Table table) {
    Set<Integer> columns = table.indexedColumns();
    return table.segments().stream()
        .filter(each -> !IndexBuilder.isIndexed(each, columns))
        .toList();
  }

  private void index(Table table) {
    List<Segment> indexed =
        host.write(
            resources,
            lent ->
                IndexBuilder.withIndexes(
                    wronglyIndexedIn(table), table.indexedColumns(), resources, lent, rows -> {}));
    changes.add(SetIndexFiles.of(table, indexed));
  }

  @SuppressWarnings("ReferenceEquality")
  private void unpin(TransactionResources pinned) {
    if (pinned != resources) {
      pinned.close();
    }
  }
}
