package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.catalog.PlacedSegment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.SegmentHistory;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.file.MappingLease;
import dev.coppice.storage.file.ScratchFile;
import dev.coppice.storage.file.VerificationPolicy;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction holds in a database: the pin on its snapshot, and the files it has written.
 * The pin goes, and the files that no commit took go, when the transaction has ended and no reader
 * retains them. Any thread may call it.
 */
public final class TransactionResources implements DataFiles, AutoCloseable {
  private final Database database;
  private final DataDirectory data;
  private final Snapshot base;
  private final LockFile.Pin pin;
  private final boolean readOnly;
  private final List<String> written = new ArrayList<>();
  private final List<String> discarded = new ArrayList<>();
  private final DelegatedWrites delegations;
  private final VerificationPolicy verification = new VerificationPolicy();
  private int readers;
  private boolean ended;

  /** The files of a commit that has happened, or may have. */
  private @Nullable Set<String> handedOver;

  /** Once set, nothing keeps the snapshot's files. */
  private volatile boolean released;

  TransactionResources(
      Database database, DataDirectory data, Snapshot base, LockFile.Pin pin, boolean readOnly) {
    this.database = database;
    this.data = data;
    this.delegations = new DelegatedWrites(data);
    this.base = base;
    this.pin = pin;
    this.readOnly = readOnly;
  }

  /** The snapshot that is pinned. */
  public Snapshot base() {
    return base;
  }

  @Override
  public String write(String extension, List<ByteBuffer> content) {
    requireWritable();
    String name = database.newFileName(extension);
    data.write(name, content);
    try {
      synchronized (this) {
        requireOpen();
        written.add(name);
        return name;
      }
    } catch (RuntimeException | Error e) {
      data.delete(name);
      throw e;
    }
  }

  @Override
  public <T> MappingLease<T> open(DataFile file, Class<T> type, Function<ByteBuffer, T> reader) {
    if (released) {
      throw hasEnded();
    }
    try {
      return data.open(file, type, reader, verification);
    } catch (CoppiceException e) {
      if (e.code() == ErrorCode.DAMAGED_FILE && database.wasSwept(file.name())) {
        throw new CoppiceException(
            ErrorCode.SNAPSHOT_LOST,
            "data file %s, which this transaction needs, is gone, as can happen when the application opens %s and so frees its locks; run the transaction again"
                .formatted(file.name(), LockFile.NAME),
            e);
      }
      throw e;
    }
  }

  @Override
  public void startStatement() {
    verification.renew();
    database.renewLocks();
  }

  @Override
  public VerificationPolicy verification() {
    return verification;
  }

  /** Beside the data if it may be, as the system's temporary directory is often held in memory. */
  @Override
  public ScratchFile newScratchFile() {
    return readOnly ? ScratchFile.temporary() : data.newScratchFile(database.newFileName("spill"));
  }

  @Override
  public CoppiceException locate(DataFile file, CoppiceException failure) {
    return PlacedSegment.allIn(base).stream()
        .filter(placed -> placed.segment().file().equals(file))
        .findFirst()
        .map(placed -> failure.at(placed.place()))
        .orElse(failure);
  }

  public synchronized void requireOpen() {
    if (ended) {
      throw hasEnded();
    }
  }

  public void requireWritable() {
    requireOpen();
    if (readOnly) {
      throw new CoppiceException(
          ErrorCode.READ_ONLY,
          "the database %s is open for reading only; open it without read_only to change it"
              .formatted(database.directory()));
    }
  }

  private static CoppiceException hasEnded() {
    return new CoppiceException(
        ErrorCode.TRANSACTION_STATE, "the transaction has ended; begin another");
  }

  public Path dataDirectory() {
    return data.path();
  }

  /** How the names begin of some files that other processes are to write. */
  public synchronized String delegate() {
    requireWritable();
    String stem = database.newFileName("");
    delegations.add(stem);
    return stem;
  }

  public synchronized int writtenCount() {
    return written.size();
  }

  /** Gives up all but this many of the files written, keeping the earliest. */
  public synchronized void discardAfter(int count) {
    requireOpen();
    discard(count);
    tidy();
  }

  private void discard(int keptCount) {
    List<String> later = written.subList(Math.min(keptCount, written.size()), written.size());
    discarded.addAll(later);
    later.clear();
  }

  /** Those of another transaction, on the newest snapshot. */
  public TransactionResources next() {
    return database.begin(readOnly);
  }

  public SegmentHistory history() {
    return database.history();
  }

  public TableLocks tableLocks() {
    return database.tableLocks();
  }

  /**
   * Commits, and hands the files that the changes name over to the database. After a conflict it
   * may be called again.
   *
   * @param rebase gives the changes as they apply to the newest snapshot, under the commit lock
   */
  public synchronized Snapshot commit(
      List<Change> changes, Function<Snapshot, List<Change>> rebase) {
    requireWritable();
    Set<String> named =
        changes.stream()
            .flatMap(Change::namedFiles)
            .map(DataFile::name)
            .collect(Collectors.toSet());
    delegations.requirePresent(named);
    // They are given away first, so that nothing is left to do, or to fail, afterwards.
    handedOver = named;
    try {
      return database.commit(base, changes, rebase);
    } catch (RuntimeException | Error e) {
      if (!(e instanceof CoppiceException known && known.code() == ErrorCode.COMMIT_UNKNOWN)) {
        handedOver = null;
      }
      throw e;
    }
  }

  /** Keeps the snapshot and every file written so far readable, until {@link #release}. */
  public synchronized void retain() {
    requireOpen();
    readers++;
  }

  public synchronized void release() {
    readers--;
    tidy();
  }

  /** May be called more than once. It never throws. */
  @Override
  public synchronized void close() {
    if (!ended) {
      ended = true;
      try {
        Set<String> kept = handedOver == null ? Set.of() : handedOver;
        written.removeIf(kept::contains);
        discard(0);
        delegations.keepOnly(kept);
      } catch (RuntimeException | Error e) {
        DiskFailures.note(e); // What is left becomes an orphan.
      }
      tidy();
    }
  }

  private void tidy() {
    if (readers > 0) {
      return;
    }
    try {
      discarded.forEach(data::delete);
      discarded.clear();
    } catch (RuntimeException | Error e) {
      DiskFailures.note(e);
    }
    if (ended) {
      released = true;
      pin.release();
      try {
        try {
          if (handedOver != null) {
            database.clearRetiredFiles();
          }
        } finally {
          database.release();
        }
      } catch (RuntimeException | Error e) {
        DiskFailures.note(e);
      }
    }
  }
}
