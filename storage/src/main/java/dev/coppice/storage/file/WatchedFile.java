package dev.coppice.storage.file;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Tells whether a data file is still as it was when it was brought into memory. */
final class WatchedFile {
  private enum Finding {
    UNCHANGED,
    DELETED,
    CHANGED
  }

  private final Disk disk;
  private final Path path;
  private final Disk.Stamp stamp;
  private volatile long examinedAt = VerificationPolicy.now();
  private volatile Finding finding = Finding.UNCHANGED;

  /** To be made before the file is read. */
  WatchedFile(Disk disk, Path path) throws IOException {
    this.disk = disk;
    this.path = path;
    this.stamp = disk.stamp(path);
  }

  /** Asks the disk, unless that was done since the given moment. */
  boolean isUnchanged(long since) {
    return examine(since) == Finding.UNCHANGED;
  }

  /** For those who are reading it already. Deleting a file leaves its mapping whole. */
  void requireUnchanged(long since) {
    if (examine(since) == Finding.CHANGED) {
      throw new CoppiceException(
          ErrorCode.DAMAGED_FILE,
          "data file %s changed while the statement was reading it; run CHECK DATABASE, and then the statement again"
              .formatted(path));
    }
  }

  private Finding examine(long since) {
    if (examinedAt < since) {
      synchronized (this) {
        if (examinedAt < since) {
          long now = VerificationPolicy.now();
          finding = finding == Finding.UNCHANGED ? compare() : finding;
          examinedAt = now;
        }
      }
    }
    return finding;
  }

  private Finding compare() {
    try {
      return disk.stamp(path).equals(stamp) ? Finding.UNCHANGED : Finding.CHANGED;
    } catch (NoSuchFileException e) {
      return Finding.DELETED;
    } catch (IOException e) {
      throw DiskFailures.cannot("read", path, e);
    }
  }
}
