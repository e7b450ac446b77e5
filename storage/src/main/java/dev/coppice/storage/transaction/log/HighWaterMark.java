package dev.coppice.storage.transaction.log;

import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A version that the log is known to have reached, kept in a file of its own: a log that has lost
 * its end cannot say so itself. It is raised only after the log is synced, so it is never ahead of
 * a sound log, and needs no sync of its own. Beside it stands the time that the last writer left on
 * the log, by which the next one sees a write from outside. It is for one thread at a time.
 */
final class HighWaterMark implements Closeable {
  /** What a missing or damaged file reads as. */
  static final long UNKNOWN = -1;

  private static final int BYTES = Long.BYTES + Integer.BYTES;

  private final Disk disk;
  private final Path path;
  private Disk.@Nullable OpenFile forReading;
  private Disk.@Nullable OpenFile forWriting;
  private long logTime = UNKNOWN;

  HighWaterMark(Disk disk, Path path) {
    this.disk = disk;
    this.path = path;
  }

  long read() throws IOException {
    if (forReading == null) {
      if (!disk.exists(path)) {
        return UNKNOWN;
      }
      forReading = disk.openForReading(path);
    }
    ByteBuffer bytes = forReading.read(0, BYTES + Long.BYTES);
    logTime = bytes.limit() == BYTES + Long.BYTES ? bytes.getLong(BYTES) : UNKNOWN;
    return bytes.limit() >= BYTES && bytes.getInt(Long.BYTES) == checksumOf(bytes)
        ? bytes.getLong(0)
        : UNKNOWN;
  }

  /** The log's time as of the last {@link #read}. A wrong one only has the log verified. */
  long logTime() {
    return logTime;
  }

  /** The caller holds the commit lock. */
  void raiseTo(long version, long timeOfLog) throws IOException {
    if (forWriting == null) {
      forWriting = disk.openForWriting(path);
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(BYTES + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(version);
    forWriting.write(0, bytes.putInt(checksumOf(bytes)).putLong(timeOfLog).flip());
  }

  private static int checksumOf(ByteBuffer mark) {
    return CheckedBytes.checksum(mark.slice(0, Long.BYTES));
  }

  /** Syncs it, so that after a clean close not even a power cut sets it back. */
  @Override
  public void close() throws IOException {
    try (Disk.OpenFile unused = forReading;
        Disk.OpenFile written = forWriting) {
      if (written != null) {
        written.sync();
      }
    }
  }
}
