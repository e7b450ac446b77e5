package dev.coppice.storage.file;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The local file system, through {@link RandomAccessFile} and {@link AsynchronousFileChannel},
 * which an interrupt does not close as it does a {@link FileChannel}.
 */
final class LocalDisk implements Disk {
  static final Disk DURABLE = new LocalDisk(true);
  static final Disk NEVER_SYNCING = new LocalDisk(false);

  /** It cannot sync a directory or delete a read-only file, and lets nobody cut a mapped one. */
  private static final boolean IS_WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

  /** Bounds the native buffer that each write is copied through. */
  private static final int WRITE_BYTES = 64 << 10;

  private final boolean syncs;

  private LocalDisk(boolean syncs) {
    this.syncs = syncs;
  }

  @Override
  public Disk durable() {
    return DURABLE;
  }

  @Override
  public Path resolve(Path path) throws IOException {
    return path.toFile().getCanonicalFile().toPath();
  }

  @Override
  public boolean exists(Path path) {
    return Files.exists(path);
  }

  @Override
  public String identity(Path path) throws IOException {
    Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    return String.valueOf(key == null ? path.toRealPath() : key);
  }

  @Override
  public Stamp stamp(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    return new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
  }

  /** The clock of file times ticks slowly, so the time is set back to before the present tick. */
  @Override
  public void backdate(Path file) throws IOException {
    Files.setLastModifiedTime(
        file, FileTime.fromMillis(Files.getLastModifiedTime(file).toMillis() - 1));
  }

  @Override
  public void freeze(Path file) throws IOException {
    backdate(file);
    if (!IS_WINDOWS && !file.toFile().setReadOnly()) {
      throw new AccessDeniedException(file.toString());
    }
  }

  @Override
  public List<String> list(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.map(entry -> String.valueOf(entry.getFileName())).toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  @Override
  public void createDirectories(Path directory) throws IOException {
    Files.createDirectories(directory);
  }

  @Override
  public void syncDirectory(Path directory) throws IOException {
    if (syncs && !IS_WINDOWS) {
      try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory)) {
        channel.force(true);
      }
    }
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void delete(Path file) throws IOException {
    Files.deleteIfExists(file);
  }

  @Override
  public void create(Path file, List<ByteBuffer> content) throws IOException {
    try (OpenFile created = openForWriting(Files.createFile(file))) {
      // A small file has many small pieces, which are gathered to save calls of the system.
      long length = content.stream().mapToLong(ByteBuffer::remaining).sum();
      ByteBuffer gathered = ByteBuffer.allocate((int) Math.min(length, WRITE_BYTES));
      long offset = 0;
      for (ByteBuffer piece : content) {
        if (piece.remaining() > gathered.remaining()) {
          created.write(offset - gathered.position(), gathered.flip());
          gathered.clear();
        }
        if (piece.remaining() > gathered.remaining()) {
          created.write(offset, piece);
        } else {
          gathered.put(piece.duplicate());
        }
        offset += piece.remaining();
      }
      created.write(offset - gathered.position(), gathered.flip());
      created.sync();
    }
  }

  @Override
  public OpenFile openForReading(Path file) throws IOException {
    return new LocalFile(open(file, "r"), null);
  }

  @Override
  public OpenFile openForWriting(Path file) throws IOException {
    RandomAccessFile opened = open(file, "rw");
    try {
      return new LocalFile(
          opened, syncs ? AsynchronousFileChannel.open(file, StandardOpenOption.WRITE) : null);
    } catch (IOException | RuntimeException | Error e) {
      opened.close();
      throw e;
    }
  }

  private static RandomAccessFile open(Path file, String mode) throws IOException {
    try {
      return new RandomAccessFile(file.toFile(), mode);
    } catch (FileNotFoundException e) {
      // RandomAccessFile has the one exception for every reason.
      if (Files.notExists(file)) {
        throw new NoSuchFileException(file.toString());
      }
      throw Files.isReadable(file) ? e : new AccessDeniedException(file.toString());
    }
  }

  @Override
  public Mapped map(Path file, int length) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try (FileChannel channel = FileChannel.open(file)) {
          return FileMapper.map(channel, length);
        } catch (ClosedByInterruptException e) {
          // Only a FileChannel maps. This one is private, so nothing is lost by trying again.
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public Locks openSharedLocks(Path file) throws IOException {
    return new LocalLocks(AsynchronousFileChannel.open(file, StandardOpenOption.READ));
  }

  @Override
  public Locks openLocks(Path file) throws IOException {
    return new LocalLocks(
        AsynchronousFileChannel.open(
            file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.CREATE));
  }

  private record LocalLocks(AsynchronousFileChannel channel) implements Locks {
    @Override
    public Optional<Closeable> tryLock(long offset, long length, boolean shared)
        throws IOException {
      FileLock lock = channel.tryLock(offset, length, shared);
      if (lock == null) {
        return Optional.empty();
      }
      try {
        return Optional.of(lock::release);
      } catch (Error e) {
        lock.release(); // Or nobody could ever take it again.
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }

  /**
   * An open file.
   *
   * @param syncer the same file, if it is to be synced. On macOS only a channel's sync empties the
   *     drive's cache; that of a file descriptor does not.
   */
  private record LocalFile(RandomAccessFile file, @Nullable AsynchronousFileChannel syncer)
      implements OpenFile {
    @Override
    public long length() throws IOException {
      return file.length();
    }

    @Override
    public ByteBuffer read(long offset, int length) throws IOException {
      byte[] bytes = new byte[length];
      file.seek(offset);
      int filled = 0;
      while (filled < length) {
        int count = file.read(bytes, filled, length - filled);
        if (count < 0) {
          break;
        }
        filled += count;
      }
      return ByteBuffer.wrap(bytes, 0, filled).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void write(long offset, ByteBuffer content) throws IOException {
      file.seek(offset);
      for (int at = content.position(); at < content.limit(); ) {
        int count = Math.min(WRITE_BYTES, content.limit() - at);
        if (content.hasArray()) {
          file.write(content.array(), content.arrayOffset() + at, count);
        } else {
          byte[] chunk = new byte[count];
          content.get(at, chunk);
          file.write(chunk);
        }
        at += count;
      }
    }

    @Override
    public void truncate(long length) throws IOException {
      file.setLength(length);
    }

    @Override
    public void sync() throws IOException {
      if (syncer != null) {
        syncer.force(true);
      }
    }

    @Override
    public void close() throws IOException {
      try (syncer) {
        file.close();
      }
    }
  }
}
