package dev.coppice.storage.file;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The directory of a database's segment and index files. Any thread may call it. */
public record DataDirectory(Disk disk, Path path) {
  /** A smaller file is read onto the heap, and spends none of the process's mappings. */
  private static final int MIN_MAPPED_BYTES = 64 << 10;

  /** Writes and syncs a new, read-only file, or leaves none. */
  public void write(String name, List<ByteBuffer> content) {
    Path file = path.resolve(name);
    try {
      disk.create(file, content);
      DiskFailures.tolerate(() -> disk.freeze(file)); // Not every file system has permissions.
    } catch (IOException e) {
      delete(name);
      throw DiskFailures.cannot("write", file, e);
    } catch (RuntimeException | Error e) {
      delete(name);
      throw e;
    }
  }

  /** Durably puts one file in the place of another, whose mappings keep the old bytes. */
  public void replace(String name, String replacement) {
    try {
      unmap(name);
      disk.rename(path.resolve(replacement), path.resolve(name));
      sync();
    } catch (IOException e) {
      throw DiskFailures.cannot("replace", path.resolve(name), e);
    }
  }

  public ScratchFile newScratchFile(String name) {
    return new ScratchFile(disk, path.resolve(name));
  }

  /** Makes the names of the files written so far survive a power cut. */
  public void sync() throws IOException {
    disk.syncDirectory(path);
  }

  /** See {@link DataFiles#open}. A file that has changed is mapped, and so verified, anew. */
  public <T> MappingLease<T> open(
      DataFile file,
      Class<T> type,
      Function<ByteBuffer, T> reader,
      VerificationPolicy verification) {
    long since = verification.stampsSince();
    while (true) {
      Loading loading = new Loading(file);
      MappingLease<Loaded> lease =
          MappingCache.SHARED.open(
              new MappingCache.Key(path, file.name()),
              loading,
              Loaded.class,
              bytes -> new Loaded(reader.apply(bytes), requireNonNull(loading.watched)));
      try {
        if (lease.get().file().isUnchanged(since)) {
          verification.noteUse(lease.get().file());
          return new WatchedLease<>(lease, type, verification);
        }
      } catch (RuntimeException | Error e) {
        lease.close();
        throw e;
      }
      lease.close();
      unmap(file.name());
    }
  }

  private record Loaded(Object value, WatchedFile file) {}

  private final class Loading implements MappingCache.FileLoader {
    private final DataFile file;
    private @Nullable WatchedFile watched;

    Loading(DataFile file) {
      this.file = file;
    }

    @Override
    public Disk.Mapped load() {
      try {
        watched = new WatchedFile(disk, path.resolve(file.name()));
      } catch (IOException e) {
        throw unreadable(path.resolve(file.name()), e);
      }
      return DataDirectory.this.load(file, MIN_MAPPED_BYTES);
    }
  }

  private record WatchedLease<T>(
      MappingLease<Loaded> lease, Class<T> type, VerificationPolicy verification)
      implements MappingLease<T> {
    @Override
    public T get() {
      return type.cast(lease.get().value());
    }

    @Override
    public void requireUnchanged() {
      lease.get().file().requireUnchanged(verification.stampsSince());
    }

    @Override
    public void close() {
      lease.close();
    }
  }

  /** A file's bytes as the disk has them now, on the heap. */
  public ByteBuffer read(DataFile file) {
    return load(file, Long.MAX_VALUE).bytes();
  }

  private Disk.Mapped load(DataFile expected, long minMappedBytes) {
    Path file = path.resolve(expected.name());
    try (Disk.OpenFile opened = disk.openForReading(file)) {
      // Reading a mapping past the end of its file kills the JVM.
      long length = opened.length();
      if (length != expected.length()) {
        throw damaged(
            file, "has " + length + " bytes where the catalog expects " + expected.length());
      }
      return length < minMappedBytes
          ? new Disk.Mapped(opened.read(0, (int) length), () -> {})
          : disk.map(file, Math.toIntExact(length));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static CoppiceException unreadable(Path file, IOException cause) {
    return cause instanceof NoSuchFileException
        ? damaged(file, "is missing")
        : DiskFailures.cannot("read", file, cause);
  }

  private static CoppiceException damaged(Path file, String finding) {
    return new CoppiceException(
        ErrorCode.DAMAGED_FILE,
        "data file %s %s; %s".formatted(file, finding, CheckedBytes.remedyFor(file.toString())));
  }

  public List<String> list() throws IOException {
    return disk.list(path);
  }

  public boolean has(String name) {
    return disk.exists(path.resolve(name));
  }

  /** Whether a file is there, and has its length. */
  public boolean hasWhole(DataFile file) throws IOException {
    try {
      return disk.stamp(path.resolve(file.name())).length() == file.length();
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  /** Unmaps a file, as soon as its last lease is closed. */
  public void unmap(String name) {
    MappingCache.SHARED.evict(new MappingCache.Key(path, name));
  }

  public void unmapAll() {
    MappingCache.SHARED.evictAll(path, name -> true);
  }

  void unmapDeleted() {
    MappingCache.SHARED.evictAll(path, name -> !has(name));
  }

  /** Unmaps and deletes a file, and tells whether it is gone. */
  public boolean delete(String name) {
    unmap(name);
    return DiskFailures.tolerate(() -> disk.delete(path.resolve(name)));
  }
}
