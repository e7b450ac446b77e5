package dev.coppice.storage.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The file system, as all access to a database's files sees it; tests put a failing one in its
 * place. No call is disturbed by an interrupt: a channel that closed itself would take the locks of
 * the whole process with it.
 */
public interface Disk {
  /** The local file system. */
  static Disk local() {
    return LocalDisk.DURABLE;
  }

  /** The same disk, for files that must last though this one skips its syncs. */
  default Disk durable() {
    return this;
  }

  /** The absolute path with its links resolved, as far as it exists. */
  Path resolve(Path path) throws IOException;

  boolean exists(Path path);

  /** Text that is the same for all paths to one file, and differs for a file that replaced it. */
  String identity(Path path) throws IOException;

  /** Whether a path still leads to the file that had this identity. */
  default boolean isStill(Path path, @Nullable String identity) throws IOException {
    try {
      return identity(path).equals(identity);
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  Stamp stamp(Path file) throws IOException;

  /** Sees to it that even a write in this instant alters a file's stamp. */
  void backdate(Path file) throws IOException;

  /** Backdates a file, and makes it read-only. */
  void freeze(Path file) throws IOException;

  /** The names in a directory, in no order. */
  List<String> list(Path directory) throws IOException;

  /** Creates a directory and its parents, where they are missing. */
  void createDirectories(Path directory) throws IOException;

  /** Makes the creations and renames in a directory survive a power cut. */
  void syncDirectory(Path directory) throws IOException;

  /** Renames atomically. */
  void rename(Path from, Path to) throws IOException;

  /** Deletes a file or an empty directory, if it exists. */
  void delete(Path file) throws IOException;

  /** Creates a file that does not exist yet, and writes and syncs its content. */
  void create(Path file, List<ByteBuffer> content) throws IOException;

  OpenFile openForReading(Path file) throws IOException;

  OpenFile openForWriting(Path file) throws IOException;

  /** Maps a file, which is at least this long, for reading. */
  Mapped map(Path file, int length) throws IOException;

  /** Opens a file for shared locks only. */
  Locks openSharedLocks(Path file) throws IOException;

  /** Opens or creates a file for both shared and exclusive locks. */
  Locks openLocks(Path file) throws IOException;

  /** An open file, for one thread at a time. */
  interface OpenFile extends Closeable {
    long length() throws IOException;

    /** Reads into a new little-endian buffer, which comes back short if the file ends first. */
    ByteBuffer read(long offset, int length) throws IOException;

    /** Writes the buffer's remaining bytes, and leaves its position alone. */
    void write(long offset, ByteBuffer content) throws IOException;

    void truncate(long length) throws IOException;

    void sync() throws IOException;
  }

  /** What changes when a file is written to or replaced. */
  record Stamp(long length, FileTime modified, @Nullable Object identity) {}

  /** A file in memory. Its bytes must not be touched once {@code unmap} has run. */
  record Mapped(ByteBuffer bytes, Runnable unmap) {}

  /** Locks on ranges of one file, held for the whole process. Its ranges must not overlap. */
  interface Locks extends Closeable {
    /** Returns what releases the lock, or nothing if another process is in the way. */
    Optional<Closeable> tryLock(long offset, long length, boolean shared) throws IOException;
  }
}
