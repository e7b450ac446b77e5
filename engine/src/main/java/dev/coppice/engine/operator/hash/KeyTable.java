package dev.coppice.engine.operator.hash;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.PhysicalType;
import dev.coppice.storage.core.vector.Batch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in order of arrival. NULL is a key like any other.
 *
 * <p>While the keys lie in narrow ranges, as surrogate keys and interned text do, a key's id is one
 * array access away ({@link DirectIndex}); otherwise they are hashed ({@link HashedIndex}). The
 * choice is made again whenever the index is outgrown. A key of one text needs only its interner
 * ({@link TextKeys}), and texts that follow from other columns not even that ({@link
 * DependentTexts}). One thread fills a table; then any number may search it, each through a {@link
 * Finder}.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  /** An array of so many slots is used however few the keys are, once many rows have come. */
  private static final int FEW_SLOTS = 1 << 20;

  private static final int MANY_ROWS = 1 << 16;
  private static final int CHEAP_SLOTS = 1 << 16;
  private static final int MAX_SLOTS = 1 << 27;
  private static final int SLOTS_PER_KEY = 8;

  /** Keys that recur more often are interned, which can remember a dictionary's entries. */
  private static final int ROWS_PER_KEY_WITH_DEPENDENTS = 4;

  private final List<DataType> types;
  private final MemoryAccount.Reservation reservation;
  private final @Nullable TextKeys text;

  /** Of the columns that the index has: all but the dependent ones. */
  private List<KeyCoder> coders;

  private @Nullable KeyIndex index;
  private @Nullable DependentTexts dependents;
  private int expectedSize;
  private @Nullable KeyPacking expectedPacking;
  private long[] spareSlots = {};
  private long rowsInserted;

  public KeyTable(List<DataType> types, MemoryAccount.Reservation reservation) {
    this.types = types;
    this.coders = types.stream().map(KeyCoder::new).toList();
    this.reservation = reservation;
    boolean isText = types.size() == 1 && types.get(0).physicalType() == PhysicalType.BYTES;
    this.text = isText ? new TextKeys(types.get(0), coders.get(0).interner()) : null;
  }

  /** Looks keys up, for one thread. */
  public interface Finder {
    /** Each row's id, or {@link #ABSENT}. */
    int[] find(Batch keys);
  }

  /**
   * Prepares an empty table for keys much like those of another, which spares it the steps of
   * growing. It takes over the other's slots, which are likely to be in the cache; so the other can
   * then only list its keys.
   */
  public void succeed(KeyTable other) {
    if (other.dependents != null) {
      startWith(other.dependents.successor());
    }
    expectedSize = other.size();
    if (other.index instanceof HashedIndex hashed) {
      expectedPacking = hashed.packing();
      spareSlots = hashed.slots();
    }
    for (int column = 0; column < coders.size(); column++) {
      coders.get(column).interner().succeed(other.coders.get(column).interner());
    }
  }

  public int size() {
    return text != null ? text.size() : index == null ? 0 : index.size();
  }

  /** Whether finding a key takes a hash of it, or of a text in it that has many values. */
  public boolean isHashed() {
    return index instanceof HashedIndex
        || dependents != null
        || coders.stream().anyMatch(coder -> coder.interner().size() > size() / SLOTS_PER_KEY);
  }

  /** Each row's id, adding the keys that are new. */
  public int[] insert(Batch keys) {
    return types.size() == 1 && index instanceof DirectIndex
        ? insertEach(keys)
        : KeyRuns.idsOf(keys, this::insertEach);
  }

  private int[] insertEach(Batch keys) {
    if (text != null) {
      int[] ids = text.insert(keys.column(0));
      reservation.resize(bytesOfTexts());
      return ids;
    }
    if (index == null && expectedSize == 0) {
      DependentTexts.among(types, keys).ifPresent(this::startWith);
    }
    DependentTexts texts = dependents;
    if (texts == null) {
      return insertIndexed(keys);
    }
    int before = size();
    int[] ids = insertIndexed(texts.leadingOf(keys));
    if (rowsInserted <= (long) ROWS_PER_KEY_WITH_DEPENDENTS * size() && texts.add(keys, ids)) {
      reservation.resize(bytes());
      return ids;
    }
    Batch earlier = keys(0, before);
    startWith(null);
    if (before > 0) {
      insertIndexed(earlier);
    }
    return insertIndexed(keys);
  }

  /** Forgets all keys. */
  private void startWith(@Nullable DependentTexts texts) {
    dependents = texts;
    coders = (texts == null ? types : texts.leadingTypes()).stream().map(KeyCoder::new).toList();
    index = null;
    expectedPacking = null;
  }

  private int[] insertIndexed(Batch keys) {
    CodedKeys rows = CodedKeys.encode(coders, keys, true);
    int[] ids = new int[keys.size()];
    boolean wereFew = rowsInserted < MANY_ROWS;
    rowsInserted += ids.length;
    if (wereFew && rowsInserted >= MANY_ROWS && index instanceof HashedIndex) {
      index = indexWithRoomFor(rows);
    }
    while (index == null || !index.insert(rows, ids)) {
      index = indexWithRoomFor(rows);
    }
    reservation.resize(bytes());
    return ids;
  }

  private KeyIndex indexWithRoomFor(CodedKeys rows) {
    long capacity = (long) Math.max(size(), expectedSize) + rows.size();
    // Reserved before it is built: the index is the one large allocation that comes all at once.
    reservation.resize(bytesOfTexts() + HashedIndex.bytesFor(capacity, coders.size()));
    long repaid = rowsInserted < MANY_ROWS ? CHEAP_SLOTS : FEW_SLOTS;
    long fewSlots = Math.min(repaid, reservation.account().room() / 16);
    int maxSlots = (int) Math.min(MAX_SLOTS, Math.max(fewSlots, SLOTS_PER_KEY * capacity));
    KeyPacking before = index instanceof HashedIndex hashed ? hashed.packing() : expectedPacking;
    KeyPacking packing = before == null ? null : before.including(rows);
    // A packing has up to two bits more for each column than the keys need.
    if (packing == null || Math.scalb(1.0, packing.bits() - 2 * coders.size()) <= maxSlots) {
      KeyIndex direct = DirectIndex.covering(stored(), rows, maxSlots).orElse(null);
      if (direct != null) {
        return direct;
      }
    }
    if (index instanceof HashedIndex hashed && hashed.packing().equals(packing)) {
      hashed.grow(capacity);
      return hashed;
    }
    CodedKeys stored = stored();
    packing = packing == null ? KeyPacking.covering(rows) : packing;
    long[] spare = spareSlots;
    spareSlots = new long[0];
    return new HashedIndex(packing.including(stored), stored, capacity, spare);
  }

  private CodedKeys stored() {
    return index == null ? CodedKeys.none(coders.size()) : index.keys(0, size());
  }

  public Finder finder() {
    if (text != null) {
      return text.finder();
    }
    List<KeyCoder> own = coders.stream().map(KeyCoder::forReading).toList();
    return keys -> {
      int[] ids = new int[keys.size()];
      if (index == null) {
        Arrays.fill(ids, ABSENT);
      } else {
        Batch indexed = dependents == null ? keys : dependents.leadingOf(keys);
        index.find(CodedKeys.encode(own, indexed, false), ids);
      }
      if (dependents != null) {
        dependents.confirm(keys, ids);
      }
      return ids;
    };
  }

  /** The keys, by id. */
  public Batch keys() {
    return keys(0, size());
  }

  /** The keys of a run of ids. Any thread may ask, once the table is filled. */
  public Batch keys(int from, int count) {
    if (text != null) {
      return new Batch(List.of(text.keys(from, count)), count);
    }
    Batch indexed = (index == null ? stored() : index.keys(from, count)).decode(coders);
    return dependents == null ? indexed : dependents.complete(indexed, from);
  }

  /** Gives the memory back to the budget. The table must not be used again. */
  public void release() {
    reservation.resize(0);
  }

  private long bytes() {
    return bytesOfTexts() + (index == null ? 0 : index.bytes());
  }

  private long bytesOfTexts() {
    long bytes = dependents == null ? 0 : dependents.bytes();
    for (KeyCoder coder : coders) {
      bytes += coder.interner().bytes();
    }
    return bytes;
  }
}
