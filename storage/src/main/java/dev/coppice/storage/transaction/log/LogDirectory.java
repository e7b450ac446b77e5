package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.DiskFailures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The directory of numbered logs, and the way that each of them begins. */
public record LogDirectory(Disk disk, Path path) {
  /** The version of the whole database format: logs, segments and indexes. */
  static final int FORMAT_VERSION = 2;

  /** The file beside the directory that holds its high-water mark. */
  public static final String MARK_NAME = "coppice.mark";

  /** The magic, the format version, and the checksum of the two. */
  static final int PREAMBLE_BYTES = 16;

  private static final byte[] MAGIC = "COPPICE\n".getBytes(StandardCharsets.US_ASCII);
  private static final int PREAMBLE_CHECKSUM = 12;
  private static final Pattern LOG_NAME = Pattern.compile("([0-9]{10})\\.commits");
  private static final String TORN_SUFFIX = ".torn";
  private static final String DRAFT_NAME = "next.tmp";

  public boolean hasLog() throws IOException {
    return disk.exists(path) && highest() > 0;
  }

  /** Writes the log of a new database, or of a backup. Nobody else writes to the directory. */
  public void createFirstLog(Snapshot snapshot) throws IOException {
    writeDraft(LogState.startingAt(snapshot));
    publishDraft(1);
    try (HighWaterMark mark = newMark()) {
      mark.raiseTo(snapshot.version(), HighWaterMark.UNKNOWN);
    }
  }

  HighWaterMark newMark() {
    return new HighWaterMark(disk, path.resolveSibling(MARK_NAME));
  }

  Path pathOf(long number) {
    // Formatting a number would load the JDK's locale data while the database opens.
    String digits = Long.toString(number);
    return path.resolve("0".repeat(Math.max(0, 10 - digits.length())) + digits + ".commits");
  }

  /** The number of the newest log, or 0 if there is none. */
  long highest() throws IOException {
    return numbers().max().orElse(0);
  }

  private LongStream numbers() throws IOException {
    return disk.list(path).stream()
        .map(LOG_NAME::matcher)
        .filter(Matcher::matches)
        .mapToLong(name -> Long.parseLong(name.group(1)));
  }

  /** Writes and syncs the next log, under a name that readers ignore. */
  void writeDraft(LogState state) throws IOException {
    ByteBuffer preamble = ByteBuffer.allocate(PREAMBLE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    preamble
        .put(MAGIC)
        .putInt(FORMAT_VERSION)
        .putInt(CheckedBytes.checksum(preamble.slice(0, PREAMBLE_CHECKSUM)));
    Path draft = path.resolve(DRAFT_NAME);
    disk.delete(draft);
    try {
      disk.create(
          draft, List.of(preamble.flip(), LogFrames.frame(PREAMBLE_BYTES, state.toCheckpoint())));
    } catch (IOException | RuntimeException | Error e) {
      discardDraft();
      throw e;
    }
  }

  void discardDraft() {
    DiskFailures.tolerate(() -> disk.delete(path.resolve(DRAFT_NAME)));
  }

  /** Makes the draft the newest log, durably, and then deletes the older ones. */
  void publishDraft(long number) throws IOException {
    disk.rename(path.resolve(DRAFT_NAME), pathOf(number));
    disk.syncDirectory(path);
    numbers()
        .filter(older -> older < number)
        .forEach(older -> DiskFailures.tolerate(() -> disk.delete(pathOf(older))));
  }

  /**
   * Durably keeps the bytes that are about to be cut off a log at this offset, and the names of
   * data files that lost commits may have written.
   */
  Path keepTornTail(long number, long offset, ByteBuffer tail, Collection<String> files)
      throws IOException {
    Path copy =
        path.resolve(
            "%s-%s-%08x%s".formatted(number, offset, CheckedBytes.checksum(tail), TORN_SUFFIX));
    disk.delete(copy);
    disk.create(copy, List.of(tail, StandardCharsets.UTF_8.encode(String.join("\n", files))));
    disk.syncDirectory(path);
    return copy;
  }

  /** The torn tails that are kept, one character a byte, for finding file names in. */
  String tornTails() throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : disk.list(path)) {
      if (name.endsWith(TORN_SUFFIX)) {
        try (Disk.OpenFile torn = disk.openForReading(path.resolve(name))) {
          text.append(
              StandardCharsets.ISO_8859_1.decode(torn.read(0, Math.toIntExact(torn.length()))));
        }
      }
    }
    return text.toString();
  }

  /** Whether a log has sound records from its start up to an offset. It decodes none of them. */
  boolean isSoundUpTo(long number, long end) throws IOException {
    try (Disk.OpenFile log = disk.openForReading(pathOf(number))) {
      LogFrames frames =
          new LogFrames(
              log.read(PREAMBLE_BYTES, Math.toIntExact(end - PREAMBLE_BYTES)), PREAMBLE_BYTES);
      boolean isSound = isPreamble(log.read(0, PREAMBLE_BYTES));
      while (isSound && frames.offset() < end) {
        isSound = frames.next().isPresent();
      }
      return isSound;
    }
  }

  private static boolean isPreamble(ByteBuffer bytes) {
    return bytes.limit() == PREAMBLE_BYTES
        && bytes.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))
        && bytes.getInt(PREAMBLE_CHECKSUM)
            == CheckedBytes.checksum(bytes.slice(0, PREAMBLE_CHECKSUM));
  }

  /** Returns the format version, and refuses a log that begins as those of no known format do. */
  int checkPreamble(long number, ByteBuffer preamble) {
    if (!isPreamble(preamble)) {
      throw damaged(number, 0, null);
    }
    int version = preamble.getInt(MAGIC.length);
    if (version < 1 || version > FORMAT_VERSION) {
      throw new CoppiceException(
          ErrorCode.CANNOT_OPEN,
          "%s has format version %s, but this Coppice reads only versions 1 to %s; open it with a newer Coppice"
              .formatted(pathOf(number), version, FORMAT_VERSION));
    }
    return version;
  }

  /** Damage after the checkpoint, so that the commits up to a version can be kept. */
  CoppiceException damagedAfter(
      long version, Log.Position position, String finding, @Nullable Throwable cause) {
    return new CoppiceException(
        ErrorCode.DAMAGED_FILE,
        "the log %s is damaged at byte %s, after commit %s: %s; restore the database from a backup, or connect once with recover_to=%s to give up the later commits and keep their data files"
            .formatted(pathOf(position.number()), position.end(), version, finding, version),
        cause);
  }

  CoppiceException damaged(long number, long offset, @Nullable Throwable cause) {
    return new CoppiceException(
        ErrorCode.DAMAGED_FILE,
        "the log %s is damaged at byte %s; restore the database from a backup"
            .formatted(pathOf(number), offset),
        cause);
  }
}
