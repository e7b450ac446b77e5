package dev.coppice.storage;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.DelegatedFiles;
import dev.coppice.storage.transaction.commit.TableLocks;
import dev.coppice.storage.transaction.commit.TransactionResources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A pinned snapshot and the changes made to it, which commit together or not at all. It is for one
 * thread at a time, but its {@link #files} are for any number.
 */
public final class Transaction implements AutoCloseable {
  /** A moment that a transaction can go back to. */
  public static final class Mark {
    private final Transaction transaction;
    private final Snapshot snapshot;
    private final @Nullable Step lastStep;
    private final int fileCount;

    private Mark(Transaction transaction) {
      this.transaction = transaction;
      snapshot = transaction.snapshot;
      lastStep = transaction.lastStep;
      fileCount = transaction.resources.writtenCount();
    }
  }

  /** A change, linked to those before it, so that a mark holds them all by holding the last. */
  private static final class Step {
    private final Change change;
    private final @Nullable Step previous;

    Step(Change change, @Nullable Step previous) {
      this.change = change;
      this.previous = previous;
    }
  }

  private final TransactionResources resources;
  private final SequenceCache sequences;
  private final BiConsumer<Snapshot, Snapshot> afterCommit;
  private final TableLocks.Holder locks;
  private Snapshot snapshot;
  private @Nullable Step lastStep;

  /**
   * After a commit, the listener is given the snapshots that the transaction began and ended with.
   */
  Transaction(
      TransactionResources resources,
      SequenceCache sequences,
      BiConsumer<Snapshot, Snapshot> afterCommit) {
    this(resources, sequences, afterCommit, resources.tableLocks().newHolder());
  }

  private Transaction(
      TransactionResources resources,
      SequenceCache sequences,
      BiConsumer<Snapshot, Snapshot> afterCommit,
      TableLocks.Holder locks) {
    this.locks = locks;
    this.afterCommit = afterCommit;
    this.sequences = sequences;
    this.resources = resources;
    this.snapshot = resources.base();
  }

  /** The snapshot that the transaction began with, and its own changes. */
  public Snapshot snapshot() {
    return snapshot;
  }

  /** The snapshot that it began with. */
  public Snapshot base() {
    return resources.base();
  }

  public DataFiles files() {
    return resources;
  }

  /** Where other processes find its files; see {@link DelegatedFiles}. */
  public Path dataDirectory() {
    return resources.dataDirectory();
  }

  /**
   * Lets other processes write files for it, whose names must begin with the stem returned. Those
   * that no committed change names are deleted when it ends.
   */
  public String delegate() {
    return resources.delegate();
  }

  /** Makes a change, which others see after the commit. If it throws, nothing has changed. */
  public void apply(Change change) {
    resources.requireWritable();
    snapshot = change.applyTo(snapshot);
    lastStep = new Step(change, lastStep);
  }

  /**
   * Draws a sequence's next values, which no rollback gives back. Any thread may call it, also
   * after the transaction's end.
   */
  public long[] nextValues(Sequence sequence, int count) {
    return sequences.next(sequence, resources.base().sequences().containsValue(sequence), count);
  }

  public Mark mark() {
    return new Mark(this);
  }

  /**
   * Takes back the changes made since a mark, and deletes the files written since, as soon as no
   * retained snapshot is open. The mark stays good; later ones do not.
   */
  public void undoTo(Mark mark) {
    Step step = lastStep;
    while (step != null && step != mark.lastStep) {
      step = step.previous;
    }
    if (mark.transaction != this || step != mark.lastStep) {
      throw new IllegalArgumentException("the mark is not in this transaction's past");
    }
    resources.discardAfter(mark.fileCount);
    snapshot = mark.snapshot;
    lastStep = step;
  }

  /**
   * Keeps the present snapshot readable, uncommitted files included, past the transaction's end.
   */
  public RetainedSnapshot retain() {
    resources.retain();
    return new RetainedSnapshot(snapshot, resources, resources::release);
  }

  /** Commits with no engine to help it catch up; see {@link CommitHost#PLAIN}. */
  public Snapshot commit() {
    return commit(CommitHost.PLAIN);
  }

  /**
   * Commits durably and ends the transaction. If it throws, the transaction is rolled back, unless
   * the code is {@link ErrorCode#COMMIT_UNKNOWN}. After {@link ErrorCode#CONFLICT} the same work
   * may well succeed {@link #again}.
   *
   * @return the snapshot that the changes came to follow, with what others committed meanwhile
   */
  public Snapshot commit(CommitHost host) {
    Snapshot followed = resources.base();
    try {
      resources.requireOpen();
      if (lastStep != null) {
        followed = new CatchUp(resources, changes(), snapshot, host).commit(locks);
      }
    } finally {
      close();
    }
    if (lastStep != null) {
      afterCommit.accept(resources.base(), snapshot);
    }
    return followed;
  }

  /**
   * Begins a transaction to do the work of this one, which has ended with a conflict. Until that
   * one ends, commits to the tables that this one changed, and to their parents and children, wait.
   */
  public Transaction again() {
    TableLocks.Holder held = resources.tableLocks().newHolder();
    held.lock(new TableFootprint(base(), snapshot).relatedIn(snapshot), true);
    try {
      return new Transaction(resources.next(), sequences, afterCommit, held);
    } catch (RuntimeException | Error e) {
      held.release();
      throw e;
    }
  }

  private List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    for (Step step = lastStep; step != null; step = step.previous) {
      changes.add(step.change);
    }
    Collections.reverse(changes);
    return changes;
  }

  /** Rolls back, unless the transaction has ended. */
  @Override
  public void close() {
    locks.release();
    resources.close();
  }
}
