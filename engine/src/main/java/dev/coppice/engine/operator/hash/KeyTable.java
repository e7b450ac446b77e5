package dev.coppice.engine.operator.hash;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in order of arrival. NULL is a key like any other.
 *
 * <p>While the keys lie in narrow ranges, as surrogate keys and interned text do, a key's id is one
 * array access away ({@link DirectIndex}); otherwise they are hashed ({@link HashedIndex}). The
 * choice is made again whenever the index is outgrown. One thread fills a table; then any number
 * may search it, each through a {@link Finder}.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  private static final int FEW_SLOTS = 1 << 20;
  private static final int MAX_SLOTS = 1 << 27;
  private static final int SLOTS_PER_KEY = 8;

  private final List<KeyCoder> coders;
  private final CodedKeys stored;
  private final MemoryAccount.Reservation reservation;
  private @Nullable KeyIndex index;

  public KeyTable(List<DataType> types, MemoryAccount.Reservation reservation) {
    this.coders = types.stream().map(KeyCoder::new).toList();
    this.stored = new CodedKeys(types.size());
    this.reservation = reservation;
  }

  /** Looks keys up, for one thread. */
  public interface Finder {
    /** Each row's id, or {@link #ABSENT}. */
    int[] find(Batch keys);
  }

  public int size() {
    return stored.size();
  }

  public boolean isHashed() {
    return index instanceof HashedIndex;
  }

  /** Each row's id, adding the keys that are new. */
  public int[] insert(Batch keys) {
    CodedKeys rows = new CodedKeys(coders, keys.columns(), keys.size(), true);
    int[] ids = new int[keys.size()];
    while (index == null || !index.insert(rows, ids)) {
      long capacity = (long) stored.size() + rows.size();
      // Reserved before it is built: the index is the one large allocation that comes all at once.
      reservation.resize(bytesOfKeys() + 8L * HashedIndex.slotsFor(capacity));
      long fewSlots = Math.min(FEW_SLOTS, reservation.account().room() / 16);
      int maxSlots = (int) Math.min(MAX_SLOTS, Math.max(fewSlots, SLOTS_PER_KEY * capacity));
      index =
          DirectIndex.covering(stored, rows, maxSlots)
              .orElseGet(() -> new HashedIndex(stored, capacity));
    }
    reservation.resize(bytesOfKeys() + index.bytes());
    return ids;
  }

  public Finder finder() {
    List<KeyCoder> own = coders.stream().map(KeyCoder::forReading).toList();
    return keys -> {
      int[] ids = new int[keys.size()];
      if (index == null) {
        Arrays.fill(ids, ABSENT);
      } else {
        index.find(new CodedKeys(own, keys.columns(), keys.size(), false), ids);
      }
      return ids;
    };
  }

  /** The keys, by id. */
  public Batch keys() {
    List<Vector> columns = new ArrayList<>();
    for (KeyCoder coder : coders) {
      columns.add(coder.decode(stored.codes(columns.size()), size(), stored.nulls(columns.size())));
    }
    return new Batch(columns, size());
  }

  /** Gives the memory back to the budget. The table must not be used again. */
  public void release() {
    reservation.resize(0);
  }

  private long bytesOfKeys() {
    long bytes = stored.bytes();
    for (KeyCoder coder : coders) {
      bytes += coder.bytes();
    }
    return bytes;
  }
}
