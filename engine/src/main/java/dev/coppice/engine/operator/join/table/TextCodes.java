package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import org.jspecify.annotations.Nullable;

/** Numbers the texts of a build side's key: equal entries get the number of one of them. */
final class TextCodes {
  private final TextArray entries;
  private final HashSlots slots;
  private final int[] codeOfEntry;

  /** The length of every entry, or -1. Knowing it spares a cache miss for the entry's offset. */
  private final int width;

  TextCodes(TextArray entries, BuildResources resources) {
    this.entries = entries;
    width = commonLength(entries);
    slots = new HashSlots(entries.size(), resources);
    resources.reserve(4L * entries.size());
    codeOfEntry = new int[entries.size()];
    resources.inRanges(
        entries.size(),
        (from, to) -> slots.insert(new Texts(entries, null), from, to, codeOfEntry));
  }

  private static int commonLength(TextArray entries) {
    int entry = 1;
    while (entry < entries.size() && entries.length(entry) == entries.length(0)) {
      entry++;
    }
    return entry == entries.size() ? entries.length(0) : -1;
  }

  private int startOf(int entry) {
    return width < 0 ? entries.start(entry) : entry * width;
  }

  /** Every code is less than this. */
  int size() {
    return entries.size();
  }

  int codeOf(int entry) {
    return codeOfEntry[entry];
  }

  /**
   * Finds the codes of other texts, for one thread. It remembers those of the entries that it last
   * saw, so a run of batches from one dictionary looks each text up once.
   */
  final class Finder {
    private @Nullable TextArray lastEntries;

    /** An entry's code plus two, or 0 if it has not been looked up. */
    private int @Nullable [] known;

    /** Each row's code, or -1. */
    @SuppressWarnings("ReferenceEquality") // Only the very same array is worth remembering.
    long[] find(TextVector text) {
      boolean isMetAgain = text.entries() == lastEntries;
      lastEntries = text.entries();
      known = isMetAgain ? known : null;
      if (known == null && (isMetAgain || text.entries().size() < text.size())) {
        known = new int[text.entries().size()];
      }
      long[] codes = new long[text.size()];
      if (known != null) {
        if (!recall(known, text.codes(), codes)) {
          learn(text, known);
          recall(known, text.codes(), codes);
        }
        return codes;
      }
      int[] found = lookUp(text.entries(), text.codes(), codes.length);
      for (int row = 0; row < codes.length; row++) {
        codes[row] = found[row];
      }
      return codes;
    }

    /** Returns whether every entry was known. */
    private static boolean recall(int[] known, int[] used, long[] codes) {
      int signs = 0;
      for (int row = 0; row < codes.length; row++) {
        int entry = known[used[row]];
        codes[row] = entry - 2L;
        signs |= entry - 1;
      }
      return signs >= 0;
    }

    private void learn(TextVector text, int[] known) {
      int[] used = text.codes();
      int[] unseen = new int[text.size()];
      int count = 0;
      for (int row = 0; row < unseen.length; row++) {
        if (known[used[row]] == 0) {
          known[used[row]] = 1;
          unseen[count++] = used[row];
        }
      }
      int[] found = lookUp(text.entries(), unseen, count);
      for (int at = 0; at < count; at++) {
        known[unseen[at]] = found[at] + 2;
      }
    }

    private int[] lookUp(TextArray texts, int[] wanted, int count) {
      int[] found = new int[count];
      slots.find(new Texts(texts, wanted), 0, count, found);
      return found;
    }
  }

  /** Some entries of an array, or all of them. */
  private final class Texts implements HashSlots.Keys {
    private final TextArray texts;
    private final int @Nullable [] wanted;

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the prefetch.
    private int fetched;

    Texts(TextArray texts, int @Nullable [] wanted) {
      this.texts = texts;
      this.wanted = wanted;
    }

    private int entryOf(int key) {
      return wanted == null ? key : wanted[key];
    }

    @Override
    public void hash(int from, int count, long[] hashes) {
      for (int at = 0; at < count; at++) {
        hashes[at] = texts.hash(entryOf(from + at));
      }
    }

    @Override
    public void prefetch(int[] rows, int count) {
      byte[] bytes = entries.bytes();
      int sum = 0;
      for (int at = 0; at < count && width < 0; at++) {
        sum += entries.start(rows[at]);
      }
      for (int at = 0; at < count && bytes.length > 0; at++) {
        sum += bytes[Math.min(bytes.length - 1, startOf(rows[at]))];
        sum += bytes[Math.max(0, startOf(rows[at] + 1) - 1)];
      }
      fetched += sum;
    }

    @Override
    public boolean equalsRow(int key, int row) {
      int entry = entryOf(key);
      int length = texts.length(entry);
      int start = startOf(row);
      return length == startOf(row + 1) - start
          && areEqual(texts.bytes(), texts.start(entry), entries.bytes(), start, length);
    }

    /** Keys are short, and mostly equal: the library's comparison would take longer to start. */
    private static boolean areEqual(byte[] one, int from, byte[] other, int otherFrom, int length) {
      if (length < Long.BYTES) {
        long bits = LittleEndian.getPadded(one, from) ^ LittleEndian.getPadded(other, otherFrom);
        return (bits & ((1L << (Byte.SIZE * length)) - 1)) == 0;
      }
      int last = length - Long.BYTES;
      long bits = LittleEndian.get(one, from + last) ^ LittleEndian.get(other, otherFrom + last);
      for (int at = 0; at < last; at += Long.BYTES) {
        bits |= LittleEndian.get(one, from + at) ^ LittleEndian.get(other, otherFrom + at);
      }
      return bits == 0;
    }
  }
}
