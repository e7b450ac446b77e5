package dev.coppice.storage.file;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The open data files of the whole JVM, which dies if it nears the system's limit on mappings.
 * Files stay between statements, and those unused for longest make room for others. A file is
 * unmapped once the cache and every lease have let go of it.
 */
final class MappingCache {
  static final MappingCache SHARED = new MappingCache(16_000, 64 << 20);

  /** Brings a file into memory. */
  interface FileLoader {
    Disk.Mapped load();
  }

  record Key(Path directory, String name) {}

  /** What a file on the heap is taken to cost besides its bytes, so that tiny ones count too. */
  private static final int HEAP_OVERHEAD = 2048;

  private final Map<Key, Entry> entries = new ConcurrentHashMap<>();
  private final Quota mappings;
  private final Quota heapBytes;

  MappingCache(int maxMappings, long maxHeapBytes) {
    mappings = new Quota(maxMappings);
    heapBytes = new Quota(maxHeapBytes);
  }

  <T> MappingLease<T> open(
      Key key, FileLoader loader, Class<T> type, Function<ByteBuffer, T> reader) {
    Entry entry = retain(key);
    try {
      Content content = entry.content;
      if (content == null) {
        content = entry.load(loader, reader);
        content.quota().makeRoom();
      }
      return new CountedLease<>(entry, type.cast(content.value()));
    } catch (RuntimeException | Error e) {
      evict(entry);
      entry.release();
      throw e;
    }
  }

  private Entry retain(Key key) {
    while (true) {
      Entry entry = entries.get(key);
      if (entry == null) {
        entry = entries.computeIfAbsent(key, Entry::new);
      }
      if (entry.tryRetain()) {
        return entry;
      }
    }
  }

  void evict(Key key) {
    Entry entry = entries.get(key);
    if (entry != null) {
      evict(entry);
    }
  }

  private void evict(Entry entry) {
    if (entries.remove(entry.key, entry)) {
      entry.release();
    }
  }

  void evictAll(Path directory, Predicate<String> names) {
    entries.values().stream()
        .filter(entry -> entry.key.directory().equals(directory) && names.test(entry.key.name()))
        .forEach(this::evict);
  }

  /** A limit on what the files of one kind use together. Leased files may exceed it. */
  private final class Quota {
    private final long limit;
    private final AtomicLong used = new AtomicLong();
    private final AtomicBoolean evicting = new AtomicBoolean();

    Quota(long limit) {
      this.limit = limit;
    }

    /** Frees an eighth of the limit at a time, to spread the cost of sorting. */
    void makeRoom() {
      if (used.get() <= limit || !evicting.compareAndSet(false, true)) {
        return;
      }
      try {
        entries.values().stream()
            .filter(entry -> entry.isIdleIn(this))
            .map(entry -> Map.entry(entry.lastUse, entry))
            .sorted(Map.Entry.comparingByKey())
            .takeWhile(idle -> used.get() > limit - limit / 8)
            .forEachOrdered(idle -> evict(idle.getValue()));
      } finally {
        evicting.set(false);
      }
    }
  }

  private record Content(Object value, Runnable unmap, Quota quota, long cost) {}

  private final class Entry {
    private final Key key;

    /** The leases, and the cache itself until it evicts the entry. Zero is final. */
    private final AtomicInteger users = new AtomicInteger(1);

    private volatile long lastUse;
    private volatile @Nullable Content content;

    Entry(Key key) {
      this.key = key;
    }

    boolean tryRetain() {
      lastUse = System.nanoTime();
      return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    boolean isIdleIn(Quota quota) {
      Content loaded = content;
      return users.get() == 1 && loaded != null && loaded.quota() == quota;
    }

    /** Only threads that want this very file wait for it. */
    synchronized Content load(FileLoader loader, Function<ByteBuffer, ?> reader) {
      Content loaded = content;
      if (loaded != null) {
        return loaded;
      }
      Disk.Mapped file = loader.load();
      ByteBuffer bytes = file.bytes().order(ByteOrder.LITTLE_ENDIAN);
      Quota quota = bytes.isDirect() ? mappings : heapBytes;
      long cost = bytes.isDirect() ? 1 : bytes.capacity() + HEAP_OVERHEAD;
      try {
        loaded = new Content(reader.apply(bytes), file.unmap(), quota, cost);
      } catch (RuntimeException | Error e) {
        file.unmap().run();
        throw e;
      }
      quota.used.addAndGet(cost);
      content = loaded;
      return loaded;
    }

    void release() {
      if (users.decrementAndGet() > 0) {
        return;
      }
      Content loaded = content;
      if (loaded != null) {
        loaded.quota().used.addAndGet(-loaded.cost());
        loaded.unmap().run();
      }
    }
  }

  private static final class CountedLease<T> implements MappingLease<T> {
    private final Entry entry;
    private final T value;
    private final AtomicBoolean closed = new AtomicBoolean();

    CountedLease(Entry entry, T value) {
      this.entry = entry;
      this.value = value;
    }

    @Override
    public T get() {
      if (closed.get()) {
        throw new IllegalStateException("the lease on " + entry.key.name() + " is closed");
      }
      return value;
    }

    @Override
    public void close() {
      if (closed.compareAndSet(false, true)) {
        entry.release();
      }
    }
  }
}
