package dev.coppice.storage.core.vector;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers distinct texts from 0, in order of arrival. Once filled, many threads may search it. */
public final class TextInterner {
  /** The id of a text that was looked for and is not there. */
  public static final int ABSENT = -1;

  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private final TextBuilder entries = new TextBuilder(8);

  /** The text's hash in the upper half, and its id plus one in the lower; 0 is a free slot. */
  private long[] slots = new long[16];

  public static long hash(TextArray texts, int entry) {
    return HASHER.hashBytesToLong(texts.bytes(), texts.start(entry), texts.length(entry));
  }

  public int size() {
    return entries.size();
  }

  /** The texts so far, by id. */
  public TextArray entries() {
    return entries.build();
  }

  public long bytes() {
    return entries.bytes() + 8L * slots.length;
  }

  /**
   * Replaces some entries by their ids. Many texts miss the cache, in their array and in the slots,
   * so short loops first touch both: the processor then waits for many misses at once.
   *
   * @return a number of no meaning, which must be kept lest the compiler drop those loops
   */
  private long toIds(TextArray texts, int[] wanted, int count, boolean adding) {
    long touched = 0;
    byte[] bytes = texts.bytes();
    for (int at = 0; at < count && bytes.length > 0; at++) {
      touched += bytes[Math.min(bytes.length - 1, texts.start(wanted[at]))];
      touched += bytes[Math.max(0, texts.end(wanted[at]) - 1)];
    }
    int[] hashes = new int[count];
    Arrays.setAll(hashes, at -> (int) hash(texts, wanted[at]));
    for (int hash : hashes) {
      touched += slots[hash & (slots.length - 1)];
    }
    for (int at = 0; at < count; at++) {
      wanted[at] = idOf(texts, wanted[at], hashes[at], adding);
    }
    return touched;
  }

  private int idOf(TextArray texts, int entry, int hash, boolean adding) {
    int mask = slots.length - 1;
    int at = hash & mask;
    for (; slots[at] != 0; at = (at + 1) & mask) {
      int id = (int) slots[at] - 1;
      if ((int) (slots[at] >>> 32) == hash && entries.matches(id, texts, entry)) {
        return id;
      }
    }
    if (!adding) {
      return ABSENT;
    }
    entries.add(texts, entry);
    slots[at] = (long) hash << 32 | size();
    if (2 * size() > slots.length) {
      grow();
    }
    return size() - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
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
   * Turns vectors into ids, for one thread. It remembers the ids of the entries that it last saw,
   * so a run of batches from one dictionary hashes each text once.
   */
  public static final class Translator {
    private static final int UNSEEN = -2;
    private static final int WINDOW = 128;

    private final TextInterner interner;
    private @Nullable TextArray remembered;
    private int @Nullable [] idOfEntry;

    @SuppressWarnings("UnusedVariable") // See toIds.
    private long touched;

    public Translator(TextInterner interner) {
      this.interner = interner;
    }

    /** Each row's id, adding the texts that are new. NULL rows get 0. */
    public int[] intern(TextVector text) {
      return translate(text, true);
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
      // A few rows of very many entries do not repay a table, unless more of them follow.
      if (idOfEntry == null && (metBefore || entries.size() <= 4L * ids.length)) {
        idOfEntry = new int[entries.size()];
        Arrays.fill(idOfEntry, UNSEEN);
      }
      int[] known = idOfEntry;
      if (known != null && text.nulls() == null && recall(known, codes, ids)) {
        return ids;
      }
      int[] rows = new int[Math.min(WINDOW, ids.length)];
      int[] unseen = new int[rows.length];
      for (int from = 0; from < ids.length; from += WINDOW) {
        YieldPoint.passAt(from + WINDOW - 1);
        int count = 0;
        for (int row = from; row < Math.min(ids.length, from + WINDOW); row++) {
          ids[row] = text.isNull(row) ? 0 : known == null ? UNSEEN : known[codes[row]];
          rows[count] = row;
          unseen[count] = codes[row];
          count += ids[row] == UNSEEN ? 1 : 0;
        }
        touched += interner.toIds(entries, unseen, count, adding);
        for (int at = 0; at < count; at++) {
          ids[rows[at]] = unseen[at];
          if (known != null) {
            known[codes[rows[at]]] = unseen[at];
          }
        }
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
  }
}
