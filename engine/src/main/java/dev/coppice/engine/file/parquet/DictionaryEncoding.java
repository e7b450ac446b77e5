package dev.coppice.engine.file.parquet;

import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Some values as a dictionary, and a code into it for each. */
final class DictionaryEncoding {
  /** A dictionary pays if the values are on average repeated so often. */
  private static final int LEAST_REPEATS = 4;

  final Vector distinct;
  final int[] codes;

  private DictionaryEncoding(Vector distinct, int[] codes) {
    this.distinct = distinct;
    this.codes = codes;
  }

  /** Null if it would not pay. None of the values is NULL. */
  static @Nullable DictionaryEncoding of(Vector values) {
    int most = values.size() / LEAST_REPEATS;
    if (most == 0) {
      return null;
    } else if (values instanceof TextVector text) {
      TextInterner interner = new TextInterner();
      int[] codes = new TextInterner.Translator(interner).intern(text);
      return interner.size() > most
          ? null
          : new DictionaryEncoding(TextVector.plain(text.type(), interner.entries(), null), codes);
    }
    return values instanceof LongVector numbers ? ofNumbers(numbers, most) : null;
  }

  private static @Nullable DictionaryEncoding ofNumbers(LongVector numbers, int most) {
    long[] distinct = new long[most];
    int[] codes = new int[numbers.size()];
    // A hash table of codes, plus one.
    int[] slots = new int[4 * Integer.highestOneBit(most)];
    int shift = Long.numberOfLeadingZeros(slots.length) + 1;
    int count = 0;
    for (int row = 0; row < codes.length; row++) {
      long value = numbers.values()[row];
      int at = (int) ((value * 0x9E3779B97F4A7C15L) >>> shift);
      while (slots[at] != 0 && distinct[slots[at] - 1] != value) {
        at = (at + 1) & (slots.length - 1);
      }
      if (slots[at] == 0) {
        if (count == most) {
          return null;
        }
        distinct[count] = value;
        slots[at] = ++count;
      }
      codes[row] = slots[at] - 1;
    }
    return new DictionaryEncoding(new LongVector(numbers.type(), distinct, count, null), codes);
  }
}
