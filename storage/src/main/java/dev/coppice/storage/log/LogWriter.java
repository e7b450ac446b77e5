package dev.coppice.storage.log;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Appends to the log and replaces it by checkpoints. Its caller holds the commit lock. */
public final class LogWriter implements Closeable {
  /** Keeps a small database from writing a checkpoint every few commits. */
  private static final long MIN_BYTES_BETWEEN_CHECKPOINTS = 256 << 10;

  private final LogDirectory directory;
  private final Log log;
  private Disk.@Nullable OpenFile file;
  private long fileNumber;

  /** Set for good once a sync has failed: the system may have dropped what it could not write. */
  private @Nullable IOException fatalFailure;

  public LogWriter(LogDirectory directory, Log log) {
    this.directory = directory;
    this.log = log;
  }

  /**
   * Makes the log ready for a commit, and returns the newest snapshot. A log of an older format is
   * replaced first, so that a Coppice which would misread the commit refuses the database.
   */
  public Snapshot prepare() throws IOException {
    Snapshot newest = settle();
    Log.Position position = log.position();
    if (position.sealed() || position.format() < LogDirectory.FORMAT_VERSION) {
      checkpoint();
      settleTail();
    }
    return newest;
  }

  /** Reads the log to its end, and mends the tail that a dead writer left. */
  public Snapshot settle() throws IOException {
    if (fatalFailure != null) {
      throw new CoppiceException(
          ErrorCode.IO,
          "writing has stopped, because the log in %s failed (%s); close every connection to the database and open it again"
              .formatted(directory.path(), Failures.reason(fatalFailure)),
          fatalFailure);
    }
    Snapshot newest = log.catchUp();
    settleTail();
    return newest;
  }

  /**
   * Leaves the last record synced, with a receipt and nothing else after it. Of two unsynced
   * records a power cut might spare only the second, and the first would look like damage.
   */
  private void settleTail() throws IOException {
    long end = log.position().end();
    long tailBytes = current().length() - end;
    if (tailBytes > Frames.HEADER_BYTES) {
      cutTornTail(end, Math.toIntExact(tailBytes));
    }
    if (tailBytes != Frames.HEADER_BYTES) {
      sync();
      writeReceipt(end);
    }
  }

  /** Damage that takes the receipt too looks just like a torn tail, so the bytes are kept. */
  private void cutTornTail(long end, int length) throws IOException {
    directory.keepTornTail(fileNumber, end, current().read(end, length));
    current().truncate(end);
  }

  /** It needs no sync of its own: a record that loses its receipt is whole all the same. */
  private void writeReceipt(long end) {
    Failures.tolerate(() -> current().write(end, Frames.receipt(end)));
  }

  /**
   * Appends and syncs a commit, after {@link #prepare}.
   *
   * @throws IOException if the commit has certainly not happened
   * @throws CoppiceException with {@link ErrorCode#COMMIT_UNKNOWN} if it may have
   */
  public void append(Commit commit) throws IOException {
    ByteBuffer payload = commit.toPayload();
    try {
      long end = write(payload);
      sync();
      writeReceipt(end);
    } catch (IOException e) {
      if (fatalFailure == null) {
        throw e;
      }
      throw new CoppiceException(
          ErrorCode.COMMIT_UNKNOWN,
          "the commit may or may not have happened, because the log in %s failed (%s); close every connection to the database, open it again and look"
              .formatted(directory.path(), Failures.reason(e)),
          e);
    }
  }

  /** Returns the offset after the record. */
  private long write(ByteBuffer payload) throws IOException {
    Disk.OpenFile current = current();
    long end = log.position().end();
    ByteBuffer record = Frames.frame(end, payload);
    try {
      current.write(end, record);
      return end + record.remaining();
    } catch (IOException e) {
      // A whole record is never cut off, since a reader may have seen it.
      fatalFailure = e;
      if (current.length() < end + record.remaining()) {
        fatalFailure = null;
        Failures.tolerate(() -> current.truncate(end));
      }
      throw e;
    }
  }

  /** Makes every record that can be read durable, whoever wrote it. */
  public void sync() throws IOException {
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
    if (!position.sealed()) {
      write(ByteBuffer.wrap(new byte[] {Log.SEAL_TAG}));
    }
    sync();
    directory.publishDraft(position.number() + 1);
    log.catchUp();
  }

  private Disk.OpenFile current() throws IOException {
    long number = log.position().number();
    if (file == null || fileNumber != number) {
      close();
      // Whoever renamed this log into place may have died before syncing the directory.
      directory.disk().syncDirectory(directory.path());
      file = directory.disk().openForWriting(directory.pathOf(number));
      fileNumber = number;
    }
    return file;
  }

  @Override
  public void close() throws IOException {
    Disk.OpenFile open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }
}
