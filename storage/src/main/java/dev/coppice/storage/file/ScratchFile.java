package dev.coppice.storage.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Bytes that a statement has no memory for. Any thread may call it.
 *
 * <p>The file loses its name as soon as it is open, so that not even a crash leaves it behind.
 * Where the system does not allow that, it is deleted when it is closed.
 */
public final class ScratchFile implements AutoCloseable {
  private final Disk disk;
  private final Path path;
  private final Disk.OpenFile file;
  private final boolean hasName;
  private long length;

  ScratchFile(Disk disk, Path path) {
    this.disk = disk;
    this.path = path;
    try {
      file = disk.openForWriting(path);
    } catch (IOException e) {
      throw DiskFailures.cannot("spill rows to", path, e);
    }
    hasName = !DiskFailures.tolerate(() -> disk.delete(path));
  }

  /** A file in the system's temporary directory, which only this user can read. */
  public static ScratchFile temporary() {
    Path directory = Path.of(System.getProperty("java.io.tmpdir", ""));
    try {
      return new ScratchFile(Disk.local(), Files.createTempFile(directory, "coppice-", ".spill"));
    } catch (IOException e) {
      throw DiskFailures.cannot("spill rows to", directory, e);
    }
  }

  /** Adds bytes at the end, and returns where they start. */
  public synchronized long append(byte[] bytes) {
    try {
      file.write(length, ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw DiskFailures.cannot("spill rows to", path, e);
    }
    length += bytes.length;
    return length - bytes.length;
  }

  public synchronized ByteBuffer read(long offset, int count) {
    try {
      return file.read(offset, count);
    } catch (IOException e) {
      throw DiskFailures.cannot("read spilled rows from", path, e);
    }
  }

  @Override
  public synchronized void close() {
    DiskFailures.tolerate(file::close);
    if (hasName) {
      DiskFailures.tolerate(() -> disk.delete(path));
    }
  }
}
