package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.DiskFailures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** A file that holds disk space back, for the log records that free space when the disk is full. */
record DiskReserve(Disk disk, Path path) {
  static final String NAME = "coppice.reserve";

  private static final int BYTES = 128 << 10;

  /** Little is given up at a time, as whatever filled the disk may take it first. */
  private static final int STEP_BYTES = 16 << 10;

  /** Takes back as much as the disk has room for. */
  void refill() {
    DiskFailures.tolerate(
        () -> {
          int length = length();
          if (length < BYTES) {
            byte[] filling = new byte[BYTES - length];
            new SplittableRandom().nextBytes(filling); // Zeros might be compressed away.
            try (Disk.OpenFile file = disk.openForWriting(path)) {
              file.write(length, ByteBuffer.wrap(filling));
              file.sync();
            }
          }
        });
  }

  /** Gives some space back to the disk, and tells whether there was any. */
  boolean release() {
    try {
      int length = length();
      if (length > 0) {
        try (Disk.OpenFile file = disk.openForWriting(path)) {
          file.truncate(Math.max(0, length - STEP_BYTES));
        }
      }
      return length > 0;
    } catch (IOException e) {
      DiskFailures.note(e);
      return false;
    }
  }

  private int length() throws IOException {
    try {
      return (int) Math.min(disk.stamp(path).length(), BYTES);
    } catch (NoSuchFileException e) {
      return 0;
    }
  }
}
