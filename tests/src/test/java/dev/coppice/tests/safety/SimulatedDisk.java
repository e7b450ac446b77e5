package dev.coppice.tests.safety;

import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.FileImage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A file system in memory that knows what has been synced, so that its power can be cut. It stands
 * in for all that lies below one real directory. A connection shares a database that the JVM has
 * open, so a store that is opened on this disk first brings JDBC onto it too.
 */
final class SimulatedDisk implements Disk {
  /** Sees each operation before it happens, and fails it by throwing. */
  interface Observer {
    void before(String operation, Path path) throws IOException;
  }

  private final Path top;
  private final SimulatedFile root;
  private long capacity = Long.MAX_VALUE;
  private Observer observer = (operation, path) -> {};

  SimulatedDisk(Path top) {
    this(top, SimulatedFile.directory());
  }

  private SimulatedDisk(Path top, SimulatedFile root) {
    this.top = top;
    this.root = root;
  }

  synchronized void observe(Observer next) {
    observer = next;
  }

  synchronized long used() {
    return root.size();
  }

  /** Lets something else take all the space that is free now. */
  synchronized void fill() {
    capacity = used();
  }

  /** What the next process finds if this one dies now. What is unsynced stays so. */
  synchronized SimulatedDisk afterKill() {
    return new SimulatedDisk(top, root.copy(new IdentityHashMap<>()));
  }

  /** What is left after a power cut, which asks about each unsynced piece whether to spare it. */
  synchronized SimulatedDisk afterPowerCut(BooleanSupplier spares) {
    return new SimulatedDisk(top, root.survivor(spares));
  }

  private SimulatedFile find(Path path) throws IOException {
    if (!path.startsWith(top) || path.equals(top)) {
      return root;
    }
    SimulatedFile found = entriesBeside(path).get(nameOf(path));
    if (found == null) {
      throw new NoSuchFileException(path.toString());
    }
    return found;
  }

  private Map<String, SimulatedFile> entriesBeside(Path path) throws IOException {
    return entriesOf(path.getParent());
  }

  private Map<String, SimulatedFile> entriesOf(Path directory) throws IOException {
    SimulatedFile found = find(directory);
    if (!found.isDirectory()) {
      throw new NotDirectoryException(directory.toString());
    }
    return found.entries();
  }

  private static String nameOf(Path path) {
    return path.getFileName().toString();
  }

  @Override
  public Path resolve(Path path) {
    return path;
  }

  @Override
  public synchronized boolean exists(Path path) {
    try {
      find(path);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public synchronized String identity(Path path) throws IOException {
    observer.before("identify", path);
    find(path);
    return Files.isDirectory(path) ? Disk.local().identity(path) : path.toString();
  }

  @Override
  public synchronized Stamp stamp(Path file) throws IOException {
    observer.before("measure", file);
    SimulatedFile found = find(file);
    return new Stamp(found.length(), FileTime.fromMillis(0), found);
  }

  @Override
  public void backdate(Path file) {}

  @Override
  public void freeze(Path file) {}

  @Override
  public synchronized List<String> list(Path directory) throws IOException {
    observer.before("list", directory);
    return List.copyOf(entriesOf(directory).keySet());
  }

  @Override
  public synchronized void createDirectories(Path directory) throws IOException {
    if (!exists(directory)) {
      createDirectories(directory.getParent());
      observer.before("create", directory);
      entriesBeside(directory).put(nameOf(directory), SimulatedFile.directory());
    }
  }

  @Override
  public synchronized void syncDirectory(Path directory) throws IOException {
    observer.before("sync", directory);
    find(directory).sync();
  }

  @Override
  public synchronized void rename(Path from, Path to) throws IOException {
    observer.before("rename", from);
    entriesBeside(to).put(nameOf(to), find(from));
    entriesBeside(from).remove(nameOf(from));
  }

  @Override
  public synchronized void delete(Path file) throws IOException {
    observer.before("delete", file);
    if (exists(file)) {
      if (find(file).isDirectory() && !entriesOf(file).isEmpty()) {
        throw new DirectoryNotEmptyException(file.toString());
      }
      entriesBeside(file).remove(nameOf(file));
    }
  }

  @Override
  public synchronized void create(Path file, List<ByteBuffer> content) throws IOException {
    if (exists(file)) {
      throw new FileAlreadyExistsException(file.toString());
    }
    OpenFile created = new Handle(file, findOrCreate(file));
    created.write(0, new FileImage(content, 0).inMemory());
    created.sync();
  }

  private SimulatedFile findOrCreate(Path file) throws IOException {
    if (!exists(file)) {
      observer.before("create", file);
      entriesBeside(file).put(nameOf(file), SimulatedFile.empty());
    }
    return find(file);
  }

  @Override
  public synchronized OpenFile openForReading(Path file) throws IOException {
    observer.before("open", file);
    return new Handle(file, find(file));
  }

  @Override
  public synchronized OpenFile openForWriting(Path file) throws IOException {
    observer.before("open for writing", file);
    return new Handle(file, findOrCreate(file));
  }

  @Override
  public synchronized Mapped map(Path file, int length) throws IOException {
    observer.before("map", file);
    return new Mapped(find(file).read(0, length), () -> {});
  }

  @Override
  public synchronized Locks openSharedLocks(Path file) throws IOException {
    observer.before("open", file);
    find(file);
    return new FreeLocks(file);
  }

  @Override
  public synchronized Locks openLocks(Path file) throws IOException {
    observer.before("open for writing", file);
    findOrCreate(file);
    return new FreeLocks(file);
  }

  /** No other process is there to be in the way. */
  private final class FreeLocks implements Locks {
    private final Path path;

    FreeLocks(Path path) {
      this.path = path;
    }

    @Override
    public Optional<Closeable> tryLock(long offset, long length, boolean shared)
        throws IOException {
      synchronized (SimulatedDisk.this) {
        observer.before(shared ? "lock" : "lock for writing", path);
        return Optional.of(() -> {});
      }
    }

    @Override
    public void close() {}
  }

  private final class Handle implements OpenFile {
    private final Path path;
    private final SimulatedFile file;

    Handle(Path path, SimulatedFile file) {
      this.path = path;
      this.file = file;
    }

    @Override
    public long length() throws IOException {
      synchronized (SimulatedDisk.this) {
        observer.before("measure", path);
        return file.length();
      }
    }

    @Override
    public ByteBuffer read(long offset, int length) throws IOException {
      synchronized (SimulatedDisk.this) {
        observer.before("read", path);
        return file.read((int) offset, length);
      }
    }

    /** Half of the bytes are out by the time that it can fail. */
    @Override
    public void write(long offset, ByteBuffer content) throws IOException {
      synchronized (SimulatedDisk.this) {
        long room =
            capacity == Long.MAX_VALUE ? capacity : capacity - used() + file.length() - offset;
        if (room < content.remaining()) {
          file.write((int) offset, content.slice(content.position(), (int) room));
          throw new IOException(Faults.NO_SPACE);
        }
        file.write((int) offset, content.slice(content.position(), content.remaining() / 2));
        observer.before("write", path);
        file.write((int) offset, content);
      }
    }

    @Override
    public void truncate(long length) throws IOException {
      synchronized (SimulatedDisk.this) {
        observer.before("truncate", path);
        file.truncate((int) length);
      }
    }

    @Override
    public void sync() throws IOException {
      synchronized (SimulatedDisk.this) {
        observer.before("sync", path);
        file.sync();
      }
    }

    @Override
    public void close() {}
  }
}
