package dev.coppice.storage.log;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.MergeHistory;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.codec.Decoder;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
  private final MergeHistory merges = new MergeHistory();
  private Disk.@Nullable OpenFile file;
  private State state = new State();

  /** Starts as if behind a seal, so that the first look opens the highest log. */
  private Position position = new Position(-1, 0, 0, 0, true);

  public Log(LogDirectory directory) {
    this.directory = directory;
  }

  /** Reads whatever was committed since the last call. With nothing new, it is one system call. */
  public synchronized Snapshot catchUp() {
    try {
      do {
        readRecords();
      } while (position.sealed() && openHighest());
      return state.snapshot();
    } catch (IOException e) {
      throw Failures.cannot("read the log in", directory.path(), e);
    }
  }

  private void readRecords() throws IOException {
    // What looks like damage is read once more, since a writer may have been in mid-record.
    long suspect = -1;
    while (!position.sealed() && replayUpToDamage()) {
      if (position.end() == suspect) {
        throw directory.damaged(position.number(), suspect, null);
      }
      suspect = position.end();
    }
  }

  /** Replays the sound records, and tells whether damage stopped it. A torn tail is no damage. */
  private boolean replayUpToDamage() throws IOException {
    Disk.OpenFile current = requireNonNull(file);
    long unread = current.length() - position.end();
    if (unread <= Frames.HEADER_BYTES) {
      return unread < 0; // There is room for a receipt at most.
    }
    Frames frames =
        new Frames(current.read(position.end(), Math.toIntExact(unread)), position.end());
    while (!position.sealed()) {
      Optional<ByteBuffer> payload = frames.next();
      if (payload.isEmpty()) {
        return frames.isDamaged();
      }
      replay(new Decoder(payload.get()), frames.offset());
    }
    return false;
  }

  private void replay(Decoder record, long end) {
    char tag = record.tag();
    try {
      if (tag == Commit.TAG) {
        Commit commit = Commit.read(record);
        merges.note(state.snapshot(), commit.changes());
        state.apply(commit);
      } else if (tag != SEAL_TAG) {
        throw new IllegalArgumentException("unknown record " + tag);
      }
    } catch (RuntimeException e) {
      throw directory.damaged(position.number(), position.end(), e);
    }
    position =
        new Position(
            position.number(), position.format(), position.checkpointEnd(), end, tag == SEAL_TAG);
  }

  private boolean openHighest() throws IOException {
    long number = directory.highest();
    if (number == position.number()) {
      return false; // The checkpoint is unfinished, so the sealed log has the newest state.
    }
    Disk.OpenFile opened;
    try {
      opened = directory.disk().openForReading(directory.pathOf(number));
    } catch (NoSuchFileException e) {
      if (directory.highest() == number) {
        throw e;
      }
      return true; // A newer checkpoint has just replaced it.
    }
    try {
      position = readCheckpoint(number, opened);
    } catch (IOException | RuntimeException e) {
      Failures.tolerate(opened::close);
      throw e;
    }
    Failures.tolerate(this::close);
    file = opened;
    return true;
  }

  private Position readCheckpoint(long number, Disk.OpenFile opened) throws IOException {
    int start = LogDirectory.PREAMBLE_BYTES;
    int format = directory.checkPreamble(number, opened.read(0, start));
    long end =
        new Frames(opened.read(start, Frames.HEADER_BYTES), start)
            .recordEnd()
            .orElseThrow(() -> directory.damaged(number, start, null));
    // The very next log begins with the state that is in memory already.
    if (number != position.number() + 1) {
      Frames frames = new Frames(opened.read(start, Math.toIntExact(end - start)), start);
      State older = state;
      try {
        state = State.fromCheckpoint(new Decoder(frames.next().orElseThrow()));
      } catch (RuntimeException e) {
        throw directory.damaged(number, start, e);
      }
      state.succeed(older);
    }
    return new Position(number, format, end, end, false);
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
      Failures.tolerate(fresh::close);
    }
  }

  public MergeHistory merges() {
    return merges;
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
  public synchronized Set<Lifetime> retiredLifetimes() {
    return state.retiredLifetimes();
  }

  public synchronized List<String> retiredFiles(Lifetime lifetime) {
    return state.retiredFiles(lifetime);
  }

  /** Notes that a retired file is deleted, so that checkpoints need not list it. */
  public synchronized void forget(Lifetime lifetime, String name) {
    state.forget(lifetime, name);
  }

  synchronized Position position() {
    return position;
  }

  synchronized State copyState() {
    return state.copy();
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
