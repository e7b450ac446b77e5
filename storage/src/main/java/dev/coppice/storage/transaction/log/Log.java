package dev.coppice.storage.transaction.log;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SegmentHistory;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.format.codec.BinaryDecoder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows the log, and is the only source of snapshots: a process learns of its own commits as it
 * does of any other's, by reading them. Any thread may call it. It never writes or syncs, so
 * readers never wait for a commit.
 */
public final class Log implements Closeable {
  /** The whole payload of a log's last record, which sends readers on to the next log. */
  static final char SEAL_TAG = 'S';

  /**
   * How far the log has been read.
   *
   * @param checkpointEnd the offset at which the commits begin
   * @param end the offset after the last sound record
   */
  record Position(long number, int format, long checkpointEnd, long end, boolean sealed) {}

  private final LogDirectory directory;
  private final HighWaterMark mark;
  private final SegmentHistory history = new SegmentHistory();
  private Disk.@Nullable OpenFile file;
  private @Nullable Path filePath;
  private @Nullable String identity;
  private LogState state = new LogState();

  /** Starts as if behind a seal, so that the first look opens the highest log. */
  private Position position = new Position(-1, 0, 0, 0, true);

  /** The high-water mark at the last look. */
  private long acknowledged = HighWaterMark.UNKNOWN;

  /** The number of the last log in which something that had been read was found damaged. */
  private volatile long damagedNumber = Long.MIN_VALUE;

  public Log(LogDirectory directory) {
    this.directory = directory;
    this.mark = directory.newMark();
  }

  /** Reads whatever was committed since the last call. */
  public synchronized Snapshot catchUp() {
    try {
      acknowledged = mark.read(); // Before the log, which is therefore at least as far.
      do {
        readRecords();
      } while (position.sealed() && openHighest());
      if (state.snapshot().version() < acknowledged) {
        throw damaged("it ends there, but had reached commit " + acknowledged, null);
      }
      return state.snapshot();
    } catch (IOException e) {
      throw DiskFailures.cannot("read the log in", directory.path(), e);
    }
  }

  private void readRecords() throws IOException {
    // What looks like damage is read once more, since a writer may have been in mid-record.
    long suspect = -1;
    while (!position.sealed() && replayUpToDamage()) {
      if (position.end() == suspect) {
        throw damaged("a record is unsound or missing", null);
      }
      suspect = position.end();
    }
  }

  /** Replays the sound records, and tells whether damage stopped it. A torn tail is no damage. */
  private boolean replayUpToDamage() throws IOException {
    Disk.OpenFile current = requireNonNull(file);
    long unread = current.length() - position.end();
    if (unread <= LogFrames.HEADER_BYTES) {
      // There is room for a receipt at most. A cut costs nothing if all commits were read before.
      return unread < 0 && acknowledged != state.snapshot().version();
    }
    LogFrames frames =
        new LogFrames(current.read(position.end(), Math.toIntExact(unread)), position.end());
    while (!position.sealed()) {
      Optional<ByteBuffer> payload = frames.next();
      if (payload.isEmpty()) {
        return frames.isDamaged() || (acknowledged == HighWaterMark.UNKNOWN && frames.isFollowed());
      }
      replay(new BinaryDecoder(payload.get()), frames.offset());
    }
    return false;
  }

  /** The state and the position move together or not at all, even if memory runs out. */
  private void replay(BinaryDecoder record, long end) {
    char tag = record.tag();
    Position next =
        new Position(
            position.number(), position.format(), position.checkpointEnd(), end, tag == SEAL_TAG);
    try {
      if (tag == CommitRecord.TAG) {
        CommitRecord commit = CommitRecord.read(record);
        history.note(state.snapshot(), commit.changes());
        state.apply(commit);
      } else if (tag != SEAL_TAG) {
        throw new IllegalArgumentException("unknown record " + tag);
      }
    } catch (RuntimeException e) {
      throw damaged("a record makes no sense", e);
    }
    position = next;
  }

  private CoppiceException damaged(String finding, @Nullable Throwable cause) {
    return directory.damagedAfter(state.snapshot().version(), position, finding, cause);
  }

  private boolean openHighest() throws IOException {
    long number = directory.highest();
    if (number == position.number()) {
      return false; // The checkpoint is unfinished, so the sealed log has the newest state.
    }
    Disk.OpenFile opened;
    Path path = directory.pathOf(number);
    String openedIdentity;
    try {
      openedIdentity = directory.disk().identity(path);
      opened = directory.disk().openForReading(path);
    } catch (NoSuchFileException e) {
      if (directory.highest() == number) {
        throw e;
      }
      return true; // A newer checkpoint has just replaced it.
    }
    Disk.OpenFile spare = opened;
    try {
      readCheckpoint(number, opened);
      spare = file;
      file = opened;
      filePath = path;
      identity = openedIdentity;
    } finally {
      DiskFailures.close(spare);
    }
    return true;
  }

  /** Changes nothing if it throws. */
  private void readCheckpoint(long number, Disk.OpenFile opened) throws IOException {
    int start = LogDirectory.PREAMBLE_BYTES;
    int format = directory.checkPreamble(number, opened.read(0, start));
    long end =
        new LogFrames(opened.read(start, LogFrames.HEADER_BYTES), start)
            .recordEnd()
            .orElseThrow(() -> directory.damaged(number, start, null));
    LogState next = state;
    // The very next log begins with the state that is in memory already.
    if (number != position.number() + 1) {
      LogFrames frames = new LogFrames(opened.read(start, Math.toIntExact(end - start)), start);
      try {
        next = LogState.fromCheckpoint(new BinaryDecoder(frames.next().orElseThrow()));
      } catch (RuntimeException e) {
        throw directory.damaged(number, start, e);
      }
      next.succeed(state);
    }
    position = new Position(number, format, end, end, false);
    state = next;
  }

  /** What is appended to a log that was deleted or replaced, no later process would read. */
  synchronized void requireInPlace() throws IOException {
    Path path = path();
    if (!directory.disk().isStill(path, identity)) {
      throw new CoppiceException(
          ErrorCode.DAMAGED_FILE,
          "the log %s was removed or replaced while the database was open; BACKUP what this process has read before you close it"
              .formatted(path));
    }
  }

  /**
   * Whether all that was read of the log still passes its checksums on disk. If not, the next
   * writer in this process replaces the log. Readers do not wait for it.
   */
  public boolean isIntact() throws IOException {
    Position read = position();
    if (read.number() != damagedNumber && !directory.isSoundUpTo(read.number(), read.end())) {
      damagedNumber = read.number();
    }
    return read.number() != damagedNumber;
  }

  /** Whether it is known to be damaged, or its file was written to since a writer last left it. */
  synchronized boolean isSuspect() throws IOException {
    return position.number() == damagedNumber || time() != mark.logTime();
  }

  /** When its file was last written to, in nanoseconds. */
  synchronized long time() throws IOException {
    return directory.disk().stamp(path()).modified().to(TimeUnit.NANOSECONDS);
  }

  /** The file that is being followed. */
  public synchronized Path path() {
    return requireNonNull(filePath);
  }

  /** Throws unless the log on disk, read from its start, still leads to all that was read of it. */
  public void verify() {
    long known = catchUp().version();
    Log fresh = new Log(directory);
    try {
      if (fresh.catchUp().version() < known) {
        throw directory.damaged(fresh.position().number(), fresh.position().end(), null);
      }
    } finally {
      DiskFailures.close(fresh);
    }
  }

  public SegmentHistory history() {
    return history;
  }

  /** The names of all files that the log knows of, be they in use or retired. */
  public synchronized Set<String> knownFiles() {
    return state.knownFiles();
  }

  /** Tests whether a piece of a file name is in the bytes that were cut off a log, and kept. */
  public Predicate<String> mentionedInTornTails() throws IOException {
    return directory.tornTails()::contains;
  }

  /** The lifetimes of the files that the newest snapshot no longer has. */
  public synchronized Set<FileLifetime> retiredLifetimes() {
    return state.retiredLifetimes();
  }

  /** Whether the newest snapshot has a file. */
  public synchronized boolean isLive(String name) {
    return state.isLive(name);
  }

  public synchronized List<String> retiredFiles(FileLifetime lifetime) {
    return state.retiredFiles(lifetime);
  }

  /** Notes that a retired file is deleted, so that checkpoints need not list it. */
  public synchronized void forget(FileLifetime lifetime, String name) {
    state.forget(lifetime, name);
  }

  synchronized Position position() {
    return position;
  }

  synchronized long version() {
    return state.snapshot().version();
  }

  synchronized long acknowledged() {
    return acknowledged;
  }

  synchronized LogState copyState() {
    return state.copy();
  }

  @Override
  public synchronized void close() throws IOException {
    try (mark) {
      if (file != null) {
        file.close();
      }
    }
  }
}
