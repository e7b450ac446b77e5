package dev.coppice.tests.safety;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/** A file or directory of a {@link SimulatedDisk}, as it is now and as it was last synced. */
final class SimulatedFile {
  /** Far smaller than a real sector, so that even a short record tears. */
  private static final int SECTOR_BYTES = 32;

  private final boolean isDirectory;
  private final Map<String, SimulatedFile> entries = new TreeMap<>();
  private final Map<String, SimulatedFile> syncedEntries = new TreeMap<>();

  // The arrays are replaced, never changed, so copies share them.
  private byte[] bytes = {};
  private byte[] syncedBytes = {};

  private SimulatedFile(boolean isDirectory) {
    this.isDirectory = isDirectory;
  }

  static SimulatedFile directory() {
    return new SimulatedFile(true);
  }

  static SimulatedFile empty() {
    return new SimulatedFile(false);
  }

  boolean isDirectory() {
    return isDirectory;
  }

  Map<String, SimulatedFile> entries() {
    return entries;
  }

  int length() {
    return bytes.length;
  }

  /** With all that lies below it. */
  long size() {
    return bytes.length + entries.values().stream().mapToLong(SimulatedFile::size).sum();
  }

  ByteBuffer read(int offset, int length) {
    int from = Math.min(offset, bytes.length);
    return ByteBuffer.wrap(Arrays.copyOfRange(bytes, from, Math.min(from + length, bytes.length)))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  void write(int offset, ByteBuffer content) {
    bytes = Arrays.copyOf(bytes, Math.max(bytes.length, offset + content.remaining()));
    content.get(content.position(), bytes, offset, content.remaining());
  }

  void truncate(int length) {
    bytes = Arrays.copyOf(bytes, length);
  }

  void sync() {
    syncedBytes = bytes;
    syncedEntries.clear();
    syncedEntries.putAll(entries);
  }

  SimulatedFile copy(IdentityHashMap<SimulatedFile, SimulatedFile> copies) {
    SimulatedFile known = copies.get(this);
    if (known != null) {
      return known;
    }
    SimulatedFile copy = new SimulatedFile(isDirectory);
    copies.put(this, copy);
    copy.bytes = bytes;
    copy.syncedBytes = syncedBytes;
    entries.forEach((name, file) -> copy.entries.put(name, file.copy(copies)));
    syncedEntries.forEach((name, file) -> copy.syncedEntries.put(name, file.copy(copies)));
    return copy;
  }

  /** Each unsynced directory entry, length and sector is spared or lost on its own. */
  SimulatedFile survivor(BooleanSupplier spares) {
    SimulatedFile survivor = new SimulatedFile(isDirectory);
    Set<String> names = new TreeSet<>(entries.keySet());
    names.addAll(syncedEntries.keySet());
    for (String name : names) {
      SimulatedFile file = (spares.getAsBoolean() ? entries : syncedEntries).get(name);
      if (file != null) {
        survivor.entries.put(name, file.survivor(spares));
      }
    }
    survivor.bytes = Arrays.equals(bytes, syncedBytes) ? bytes : torn(spares);
    survivor.sync();
    return survivor;
  }

  private byte[] torn(BooleanSupplier spares) {
    byte[] torn = Arrays.copyOf(syncedBytes, (spares.getAsBoolean() ? bytes : syncedBytes).length);
    int written = Math.min(torn.length, bytes.length);
    for (int at = 0; at < written; at += SECTOR_BYTES) {
      if (spares.getAsBoolean()) {
        System.arraycopy(bytes, at, torn, at, Math.min(SECTOR_BYTES, written - at));
      }
    }
    return torn;
  }
}
