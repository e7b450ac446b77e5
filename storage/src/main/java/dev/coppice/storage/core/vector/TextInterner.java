package dev.coppice.storage.core.vector;

import static dev.coppice.storage.core.vector.TextArray.PAIR;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers distinct texts from 0, in order of arrival. Once filled, many threads may search it. */
public final class TextInterner {
  /** The id of a text that was looked for and is not there. */
  public static final int ABSENT = -1;

  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  /** So much stays in the processor's own cache. */
  private static final int CACHED_BYTES = 2 << 20;

  private byte[] bytes = new byte[64];
  private int[] offsets = new int[9];
  private int size;

  /** The text's hash in the upper half, and its id plus one in the lower; 0 is a free slot. */
  private long[] slots = new long[16];

  /** The same array until a text is added, as others remember what they made of its entries. */
  private TextArray entries = new TextArray(bytes, offsets, 0);

  public int size() {
    return size;
  }

  /** The texts so far, by id. */
  public TextArray entries() {
    return entries;
  }

  public long bytes() {
    return bytes.length + 4L * offsets.length + 8L * slots.length;
  }

  /**
   * Prepares an empty interner for about as many texts as another has. It takes over the other's
   * slots, so the other can then only list its texts.
   */
  public void succeed(TextInterner other) {
    int used = other.offsets[other.size];
    growBytes(Math.min(MAX_BYTES, used + used / 8L));
    if (other.size > other.slots.length / 8) {
      slots = other.slots;
      offsets = new int[other.offsets.length];
      Arrays.fill(slots, 0);
    }
  }

  /** Replaces some entries by their ids. */
  private void toIds(TextArray texts, int[] wanted, int[] hashes, int count, boolean adding) {
    for (int at = 0; at < count; at++) {
      wanted[at] = idOf(texts, wanted[at], hashes[at], adding);
    }
  }

  private int idOf(TextArray texts, int entry, int hash, boolean adding) {
    int mask = slots.length - 1;
    int at = hash & mask;
    for (long slot = slots[at]; slot != 0; slot = slots[at]) {
      if ((int) (slot >>> 32) == hash && matches((int) slot - 1, texts, entry)) {
        return (int) slot - 1;
      }
      at = (at + 1) & mask;
    }
    return adding ? add(texts, entry, hash, at) : ABSENT;
  }

  private boolean matches(int id, TextArray texts, int entry) {
    byte[] theirs = texts.bytes();
    int start = offsets[id];
    int theirStart = texts.start(entry);
    int length = texts.end(entry) - theirStart;
    if (offsets[id + 1] - start != length) {
      return false;
    } else if (length < Long.BYTES) {
      long both = LittleEndian.getPadded(bytes, start) ^ LittleEndian.getPadded(theirs, theirStart);
      return (both & ~(-1L << (Byte.SIZE * length))) == 0;
    }
    int shift = theirStart - start;
    int end = start + length;
    if (length <= PAIR) {
      return difference(theirs, shift, start, end - Long.BYTES) == 0;
    }
    // The hashes are equal, so stopping at a difference would hardly ever save anything.
    int last = Math.max(start, end - 2 * PAIR);
    long difference =
        difference(theirs, shift, last, last + Long.BYTES)
            | difference(theirs, shift, end - PAIR, end - Long.BYTES);
    for (int at = start; at < last; at += 2 * PAIR) {
      difference |=
          difference(theirs, shift, at, at + Long.BYTES)
              | difference(theirs, shift, at + PAIR, at + PAIR + Long.BYTES);
    }
    return difference == 0;
  }

  /** The bits in which two of our words differ from those so much further on in another array. */
  private long difference(byte[] theirs, int shift, int first, int second) {
    return (LittleEndian.get(bytes, first) ^ LittleEndian.get(theirs, first + shift))
        | (LittleEndian.get(bytes, second) ^ LittleEndian.get(theirs, second + shift));
  }

  private int add(TextArray texts, int entry, int hash, int freeSlot) {
    int start = offsets[size];
    int length = texts.length(entry);
    if (length > bytes.length - start) {
      growBytes((long) start + length);
    }
    System.arraycopy(texts.bytes(), texts.start(entry), bytes, start, length);
    offsets[++size] = start + length;
    slots[freeSlot] = (long) hash << 32 | size;
    if (size == offsets.length - 1) {
      growSlots();
    }
    return size - 1;
  }

  private void growBytes(long needed) {
    if (needed > MAX_BYTES) {
      throw new CoppiceException(
          ErrorCode.LIMIT_EXCEEDED,
          "one column of an intermediate result holds over 2 GB of text; select fewer rows");
    } else if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * bytes.length)));
    }
  }

  private void growSlots() {
    long[] old = slots;
    slots = new long[2 * old.length];
    offsets = Arrays.copyOf(offsets, slots.length / 2 + 1);
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int at = (int) (slot >>> 32) & mask;
        while (slots[at] != 0) {
          at = (at + 1) & mask;
        }
        slots[at] = slot;
      }
    }
  }

  /**
   * As {@link #toIds}, for more texts than the cache holds. Loops that do not branch first read the
   * slots, and then the texts that they point to, so that the processor waits for many at once.
   *
   * @return a number of no meaning, which must be kept lest the compiler drop those loops
   */
  private long toIdsFromMemory(
      TextArray texts, int[] wanted, int[] hashes, int count, boolean adding, int[] guesses) {
    long touched = touchSlots(slots, hashes, count);
    guess(slots, hashes, count, guesses);
    touched += touch(new TextArray(bytes, offsets, size), guesses, count);
    for (int at = 0; at < count; at++) {
      wanted[at] =
          guesses[at] > 0 && matches(guesses[at], texts, wanted[at])
              ? guesses[at]
              : idOf(texts, wanted[at], hashes[at], adding);
    }
    return touched;
  }

  private static long touchSlots(long[] slots, int[] hashes, int count) {
    long touched = 0;
    for (int at = 0; at < count; at++) {
      touched += slots[hashes[at] & (slots.length - 1)];
    }
    return touched;
  }

  /** For each hash, the first id that has it, or else 0. */
  private static void guess(long[] slots, int[] hashes, int count, int[] ids) {
    int mask = slots.length - 1;
    for (int at = 0; at < count; at++) {
      int slot = hashes[at] & mask;
      while ((int) (slots[slot] >>> 32) != hashes[at] && slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      ids[at] = Math.max(0, (int) slots[slot] - 1);
    }
  }

  /** Reads both ends of some texts. The shorter a loop, the more of its reads are under way. */
  private static long touch(TextArray texts, int[] entries, int count) {
    int[] ends = new int[2 * count];
    for (int at = 0; at < count; at++) {
      ends[2 * at] = texts.start(entries[at]);
      ends[2 * at + 1] = texts.end(entries[at]);
    }
    byte[] text = texts.bytes();
    for (int at = 0; at < count; at++) {
      ends[2 * at] = Math.min(text.length - 1, ends[2 * at]);
      ends[2 * at + 1] = Math.max(0, ends[2 * at + 1] - 1);
    }
    long touched = 0;
    for (int end : ends) {
      touched += text[end];
    }
    return touched;
  }

  /**
   * Turns vectors into ids, for one thread. It remembers the ids of the entries that it last saw,
   * so a run of batches from one dictionary hashes each text once.
   */
  public static final class Translator {
    private static final int UNSEEN = -2;

    private static final int WINDOW = 128;

    private final TextInterner interner;
    private @Nullable TextArray remembered;
    private int @Nullable [] idOfEntry;

    @SuppressWarnings("UnusedVariable") // See toIdsFromMemory.
    private long touched;

    public Translator(TextInterner interner) {
      this.interner = interner;
    }

    /** Each row's id, adding the texts that are new. NULL rows get 0. */
    public int[] intern(TextVector text) {
      int[] ids = translate(text, true);
      if (interner.entries.size() < interner.size) {
        interner.entries = new TextArray(interner.bytes, interner.offsets, interner.size);
      }
      return ids;
    }

    /** Each row's id, or {@link #ABSENT}. NULL rows get 0. */
    public int[] find(TextVector text) {
      return translate(text, false);
    }

    private int[] translate(TextVector text, boolean adding) {
      TextArray entries = text.entries();
      int[] codes = text.codes();
      int[] ids = new int[text.size()];
      boolean metBefore = entries == remembered;
      remembered = entries;
      idOfEntry = metBefore ? idOfEntry : null;
      // A table repays only if entries recur: among these rows, or because more of them follow.
      if (idOfEntry == null && (metBefore || entries.size() < ids.length)) {
        idOfEntry = new int[entries.size()];
        Arrays.fill(idOfEntry, UNSEEN);
      }
      int[] known = idOfEntry;
      boolean[] nulls = text.nulls();
      if (known == null) {
        Arrays.fill(ids, UNSEEN);
      } else if (recall(known, codes, ids) && nulls == null) {
        return ids;
      }
      if (nulls == null || !clearNulls(nulls, ids)) {
        lookUp(entries, codes, ids, adding);
      }
      return ids;
    }

    /** Returns whether every row's entry was known. */
    private static boolean recall(int[] known, int[] codes, int[] ids) {
      int signs = 0;
      for (int row = 0; row < ids.length; row++) {
        ids[row] = known[codes[row]];
        signs |= ids[row] - ABSENT;
      }
      return signs >= 0;
    }

    /** Returns whether every other row's entry was known. */
    private static boolean clearNulls(boolean[] nulls, int[] ids) {
      int signs = 0;
      for (int row = 0; row < ids.length; row++) {
        ids[row] &= (nulls[row] ? 1 : 0) - 1;
        signs |= ids[row] - ABSENT;
      }
      return signs >= 0;
    }

    /** Fills in the ids that are still unseen, a window of rows at a time. */
    private void lookUp(TextArray entries, int[] codes, int[] ids, boolean adding) {
      int[] rows = new int[Math.min(WINDOW, ids.length)];
      int[] unseen = new int[rows.length];
      int[] hashes = new int[rows.length];
      int[] guesses = new int[rows.length];
      int[] known = idOfEntry;
      for (int from = 0; from < ids.length; from += WINDOW) {
        YieldPoint.passAt(from + WINDOW - 1);
        int to = Math.min(ids.length, from + WINDOW);
        int count = listUnseen(codes, ids, from, to, rows, unseen);
        if (entries.byteCount() > CACHED_BYTES) {
          touched += touch(entries, unseen, count);
        }
        hashAll(entries, unseen, count, hashes);
        if (interner.bytes() > CACHED_BYTES) {
          touched += interner.toIdsFromMemory(entries, unseen, hashes, count, adding, guesses);
        } else {
          interner.toIds(entries, unseen, hashes, count, adding);
        }
        for (int at = 0; at < count; at++) {
          ids[rows[at]] = unseen[at];
          if (known != null) {
            known[codes[rows[at]]] = unseen[at];
          }
        }
      }
    }

    private int listUnseen(int[] codes, int[] ids, int from, int to, int[] rows, int[] unseen) {
      int[] known = idOfEntry;
      int count = 0;
      for (int row = from; row < to; row++) {
        if (known != null && ids[row] == UNSEEN) {
          ids[row] = known[codes[row]];
        }
        rows[count] = row;
        unseen[count] = codes[row];
        count += (ids[row] - ABSENT) >>> 31;
      }
      return count;
    }

    private static void hashAll(TextArray texts, int[] entries, int count, int[] hashes) {
      for (int at = 0; at < count; at++) {
        hashes[at] = (int) texts.hash(entries[at]);
      }
    }
  }
}
