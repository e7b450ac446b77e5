package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.DiskFailures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Appends to the log and replaces it by checkpoints. Its caller holds the commit lock. */
public final class LogWriter implements Closeable {
  /** Keeps a small database from writing a checkpoint every few commits. */
  private static final long MIN_BYTES_BETWEEN_CHECKPOINTS = 256 << 10;

  @SuppressWarnings("StaticAssignmentOfThrowable") // It has no trace, and never changes.
  private static final CoppiceException OUTCOME_UNKNOWN =
      CoppiceException.constant(
          ErrorCode.COMMIT_UNKNOWN,
          "the commit may or may not have happened, and there is no memory to say more; look before you run it again");

  private final LogDirectory directory;
  private final Log log;
  private final DataDirectory data;
  private final Consumer<String> warnings;
  private final HighWaterMark mark;
  private Disk.@Nullable OpenFile file;
  private long fileNumber;

  /** Set for good once a sync has failed: the system may have dropped what it could not write. */
  private @Nullable IOException fatalFailure;

  /** Set while the log may have a whole record of this writer's that is not synced. */
  private boolean inDoubt;

  /** That of this writer's last commit. Syncing it made all earlier ones durable too. */
  private long syncedVersion = -1;

  public LogWriter(LogDirectory directory, Log log, DataDirectory data, Consumer<String> warnings) {
    this.warnings = warnings;
    this.directory = directory;
    this.log = log;
    this.data = data;
    this.mark = directory.newMark();
  }

  /**
   * Reads the log to its end, mends the tail that a dead writer left, and returns the snapshot. A
   * log that was damaged after this process had read it is written anew.
   */
  public Snapshot settle() throws IOException {
    if (fatalFailure != null) {
      throw new CoppiceException(
          ErrorCode.IO,
          "writing has stopped, because the log in %s failed (%s); close every connection to the database and open it again"
              .formatted(directory.path(), DiskFailures.reason(fatalFailure)),
          fatalFailure);
    }
    Snapshot newest = log.catchUp();
    log.requireInPlace();
    Log.Position position = log.position();
    boolean hasReceipt =
        current()
            .read(position.end(), LogFrames.HEADER_BYTES + 1)
            .equals(LogFrames.receipt(position.end()));
    boolean isSuspect = !hasReceipt || log.isSuspect();
    if (!hasReceipt) {
      keepTornTail(position);
    }
    if (isSuspect && !log.isIntact()) {
      replaceDamaged();
    } else if (!hasReceipt) {
      settleTail();
    }
    if (log.position().format() > 1 && (isSuspect || log.acknowledged() < newest.version())) {
      raiseMark(newest.version());
    }
    return newest;
  }

  private void keepTornTail(Log.Position position) throws IOException {
    ByteBuffer tail = tail();
    // With no mark, a log that lost acknowledged commits can look just like this one.
    boolean unvouched =
        log.acknowledged() == HighWaterMark.UNKNOWN
            && position.end() + tail.limit() > position.checkpointEnd();
    List<String> strays = unvouched ? unknownFiles() : List.of();
    if (tail.limit() > LogFrames.HEADER_BYTES || !strays.isEmpty()) {
      Path kept = directory.keepTornTail(fileNumber, position.end(), tail, strays);
      if (unvouched) {
        warnings.accept(
            "the log %s ends abruptly after commit %s, by a crash or because later commits were lost; check the latest changes. Its end, and the data files that no commit names, are kept until you delete %s"
                .formatted(log.path(), log.version(), kept));
      }
    }
  }

  private void replaceDamaged() throws IOException {
    Path damaged = log.path();
    checkpoint();
    warnings.accept(
        "the log %s was damaged while the database was open, and has been written anew; no commit was lost"
            .formatted(damaged));
    settleTail();
  }

  /**
   * Leaves the last record synced, with a receipt and nothing else after it. Of two unsynced
   * records a power cut might spare only the second, and the first would look like damage.
   */
  private void settleTail() throws IOException {
    long end = log.position().end();
    if (current().length() > end + LogFrames.HEADER_BYTES) {
      current().truncate(end);
    }
    sync();
    DiskFailures.tolerate(() -> writeReceipt(end));
  }

  /** It follows the last write to the log, whose time it notes. It never throws. */
  private void raiseMark(long version) {
    long time = HighWaterMark.UNKNOWN;
    try {
      directory.disk().backdate(log.path());
    } catch (IOException | RuntimeException | Error e) {
      DiskFailures.note(e); // Only the owner of a file may set its time.
    }
    try {
      time = log.time();
    } catch (IOException | RuntimeException | Error e) {
      DiskFailures.note(e);
    }
    try {
      mark.raiseTo(version, time);
    } catch (IOException | RuntimeException | Error e) {
      DiskFailures.note(e);
    }
  }

  private ByteBuffer tail() throws IOException {
    long end = log.position().end();
    return current().read(end, Math.toIntExact(Math.max(0, current().length() - end)));
  }

  private List<String> unknownFiles() throws IOException {
    Set<String> known = log.knownFiles();
    return data.list().stream().filter(name -> !known.contains(name)).toList();
  }

  /** It needs no sync of its own: a record that loses its receipt is whole all the same. */
  private void writeReceipt(long end) throws IOException {
    current().write(end, LogFrames.receipt(end));
  }

  /**
   * Appends and syncs a commit, after {@link #settle}. Once it is durable, nothing is thrown. What
   * is thrown means that the commit has not happened, unless it is {@link
   * ErrorCode#COMMIT_UNKNOWN}.
   */
  public void append(CommitRecord commit) throws IOException {
    ByteBuffer payload = commit.toPayload();
    makeAppendable(commit);
    long version = log.version() + 1;
    long end;
    inDoubt = false;
    try {
      end = write(payload);
      sync();
    } catch (IOException | RuntimeException | Error e) {
      if (inDoubt) {
        throw outcomeUnknown(e);
      }
      throw e;
    }
    try {
      writeReceipt(end);
    } catch (IOException | RuntimeException | Error e) {
      DiskFailures.note(e);
    }
    syncedVersion = version;
    raiseMark(version);
  }

  /**
   * Replaces a log that is sealed or of an older format, so that a Coppice which would misread the
   * commit refuses the database. A full disk may have no room for that until something is dropped.
   */
  private void makeAppendable(CommitRecord commit) throws IOException {
    if (log.position().sealed() || log.position().format() < LogDirectory.FORMAT_VERSION) {
      try {
        checkpoint();
      } catch (IOException e) {
        log.catchUp();
        if (log.position().sealed() || fatalFailure != null || !commit.onlyRemoves()) {
          throw e;
        }
      }
      settle();
    }
  }

  private CoppiceException outcomeUnknown(Throwable cause) {
    try {
      String reason =
          fatalFailure == null
              ? "it was cut short by %s; look before you run it again".formatted(cause)
              : "the log in %s failed (%s); close every connection to the database, open it again and look"
                  .formatted(directory.path(), DiskFailures.reason(fatalFailure));
      return new CoppiceException(
          ErrorCode.COMMIT_UNKNOWN,
          "the commit may or may not have happened, because " + reason,
          cause);
    } catch (RuntimeException | Error e) {
      return OUTCOME_UNKNOWN;
    }
  }

  /** Returns the offset after the record. */
  private long write(ByteBuffer payload) throws IOException {
    Disk.OpenFile current = current();
    long start = log.position().end();
    ByteBuffer record = LogFrames.frame(start, payload);
    long end = start + record.remaining();
    inDoubt = true;
    try {
      current.write(start, record);
      return end;
    } catch (IOException | RuntimeException | Error e) {
      // A whole record is never cut off, since a reader may have seen it.
      fatalFailure = e instanceof IOException failure ? failure : null;
      if (current.length() < end) {
        inDoubt = false;
        fatalFailure = null;
        DiskFailures.tolerate(() -> current.truncate(start));
      }
      throw e;
    }
  }

  /** Makes every commit that has been read durable, whoever wrote it. */
  public void syncCommits() throws IOException {
    if (log.version() != syncedVersion) {
      sync();
    }
  }

  private void sync() throws IOException {
    Disk.OpenFile current = current();
    try {
      current.sync();
    } catch (IOException e) {
      fatalFailure = e;
      throw e;
    }
  }

  /** Starts a new log once the commits outweigh the checkpoint, which amortizes its cost. */
  public void checkpointIfDue() throws IOException {
    log.catchUp();
    Log.Position position = log.position();
    if (position.end() - position.checkpointEnd()
        > Math.max(position.checkpointEnd(), MIN_BYTES_BETWEEN_CHECKPOINTS)) {
      checkpoint();
    }
  }

  /** The draft comes before the seal, so that a full disk leaves the old log open for a DROP. */
  private void checkpoint() throws IOException {
    Log.Position position = log.position();
    directory.writeDraft(log.copyState());
    try {
      if (!position.sealed()) {
        write(ByteBuffer.wrap(new byte[] {Log.SEAL_TAG}));
      }
      sync();
      directory.publishDraft(position.number() + 1);
    } catch (IOException | RuntimeException | Error e) {
      directory.discardDraft();
      throw e;
    }
    log.catchUp();
  }

  /**
   * Replaces a damaged log by one with the commits up to a version, and keeps the rest of its bytes
   * and all data files. It throws the damage if that is elsewhere. No other process may be at work.
   */
  public void recoverTo(long version) throws IOException {
    try {
      log.catchUp();
      return;
    } catch (CoppiceException e) {
      if (e.code() != ErrorCode.DAMAGED_FILE
          || log.position().number() < 0
          || log.version() != version) {
        throw e;
      }
    }
    Log.Position position = log.position();
    directory.keepTornTail(position.number(), position.end(), tail(), unknownFiles());
    // Neither the version nor the number follows on, so no idle reader takes it for the next.
    LogState state = log.copyState();
    state.skipTo(Math.max(version, log.acknowledged()) + 1);
    directory.writeDraft(state);
    directory.publishDraft(position.number() + 2);
    mark.raiseTo(state.snapshot().version(), HighWaterMark.UNKNOWN);
  }

  private Disk.OpenFile current() throws IOException {
    long number = log.position().number();
    if (file == null || fileNumber != number) {
      closeLog();
      // Whoever renamed this log into place may have died before syncing the directory.
      directory.disk().syncDirectory(directory.path());
      file = directory.disk().openForWriting(directory.pathOf(number));
      fileNumber = number;
    }
    return file;
  }

  private void closeLog() throws IOException {
    Disk.OpenFile open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public void close() throws IOException {
    try (mark) {
      closeLog();
    }
  }
}
