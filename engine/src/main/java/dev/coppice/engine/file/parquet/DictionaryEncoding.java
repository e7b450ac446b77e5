package dev.coppice.engine.file.parquet;

import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some values as a dictionary, and a code into it for each. */
final class DictionaryEncoding {
  /** A dictionary pays if the values are on average repeated so often. */
  private static final int LEAST_REPEATS = 4;

  /** After so many values, those that will not repeat enough have hardly repeated at all. */
  private static final int SAMPLE = 1 << 13;

  final Vector distinct;
  final int[] codes;

  private DictionaryEncoding(Vector distinct, int[] codes) {
    this.distinct = distinct;
    this.codes = codes;
  }

  /** Null if it would not pay. None of the values is NULL. */
  static @Nullable DictionaryEncoding of(List<Vector> pieces) {
    int[] codes = new int[pieces.stream().mapToInt(Vector::size).sum()];
    if (codes.length < LEAST_REPEATS) {
      return null;
    } else if (pieces.get(0) instanceof TextVector) {
      return ofTexts(pieces, codes);
    }
    return pieces.stream().allMatch(LongVector.class::isInstance) ? ofNumbers(pieces, codes) : null;
  }

  /** Whether so many values of all have too many distinct ones. */
  private static boolean isHopeless(int distinct, int seen, int all) {
    int most = all / LEAST_REPEATS;
    // Drawn from the most that pay, n values have about n * n / (2 * most) repeats.
    return distinct > most
        || (seen >= SAMPLE && seen <= most && seen - distinct < (long) seen * seen / (4L * most));
  }

  private static @Nullable DictionaryEncoding ofTexts(List<Vector> pieces, int[] codes) {
    TextInterner interner = new TextInterner();
    TextInterner.Translator translator = new TextInterner.Translator(interner);
    int seen = 0;
    for (Vector piece : pieces) {
      System.arraycopy(translator.intern((TextVector) piece), 0, codes, seen, piece.size());
      seen += piece.size();
      if (isHopeless(interner.size(), seen, codes.length)) {
        return null;
      }
    }
    return new DictionaryEncoding(
        TextVector.plain(pieces.get(0).type(), interner.entries(), null), codes);
  }

  private static @Nullable DictionaryEncoding ofNumbers(List<Vector> pieces, int[] codes) {
    int room =
        codes.length / LEAST_REPEATS + pieces.stream().mapToInt(Vector::size).max().orElse(0);
    long[] distinct = new long[room];
    int[] slots = new int[4 * Integer.highestOneBit(room)];
    int count = 0;
    int seen = 0;
    for (Vector piece : pieces) {
      count = number((LongVector) piece, slots, distinct, count, codes, seen);
      seen += piece.size();
      if (isHopeless(count, seen, codes.length)) {
        return null;
      }
    }
    return new DictionaryEncoding(
        new LongVector(pieces.get(0).type(), distinct, count, null), codes);
  }

  /** The slots are a hash table of codes, plus one. It returns how many codes there are then. */
  private static int number(
      LongVector numbers, int[] slots, long[] distinct, int known, int[] codes, int first) {
    long[] values = numbers.values();
    int shift = Long.numberOfLeadingZeros(slots.length) + 1;
    int count = known;
    for (int row = 0; row < numbers.size(); row++) {
      long value = values[row];
      int at = (int) ((value * 0x9E3779B97F4A7C15L) >>> shift);
      while (slots[at] != 0 && distinct[slots[at] - 1] != value) {
        at = (at + 1) & (slots.length - 1);
      }
      if (slots[at] == 0) {
        distinct[count] = value;
        slots[at] = ++count;
      }
      codes[first + row] = slots[at] - 1;
    }
    return count;
  }
}
