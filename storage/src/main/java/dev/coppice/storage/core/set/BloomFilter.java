package dev.coppice.storage.core.set;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import org.jspecify.annotations.Nullable;

/**
 * Rules out all but a few percent of the values that are not among some keys. Unlike a {@link
 * KeySet} it needs no sorting and a byte or two for a key, but it knows nothing about ranges. The
 * three bits of a key lie in one word, so a test is one load.
 */
public final class BloomFilter {
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

  private final long[] words;

  /** The filter for some keys; see {@link #suits}. */
  public BloomFilter(Vector keys) {
    words = new long[wordsFor(keys.size())];
    long[] numbers = numbersOf(keys);
    YieldPoint.inRanges(
        keys.size(),
        (from, to) -> {
          for (int row = from; row < to; row++) {
            long hash = hash(numbers[row]);
            words[wordOf(hash)] |= bitsOf(hash);
          }
        });
  }

  /** Whether a key and an equal value of a column of this working type have the same hash. */
  public static boolean suits(Vector keys, DataType column) {
    DataType type = keys.type();
    if (keys instanceof LongVector) {
      return column.hasUnitOf(type) && !type.isFloating();
    }
    return keys instanceof TextVector
        ? column.isText()
        : keys instanceof DoubleVector && column.kind() == type.kind();
  }

  public static long bytesFor(int keys) {
    return (long) Long.BYTES * wordsFor(keys);
  }

  /** The next power of two above eight bits for each key. */
  private static int wordsFor(int keys) {
    return Math.max(64, Integer.highestOneBit(keys) / 4);
  }

  /**
   * Lists the positions of the values that may be keys, and returns how many they are. NULLs are
   * among them, and so is every number of a vector that needs more than longs.
   */
  public int select(Vector values, int[] positions) {
    long[] numbers = numbersOf(values);
    boolean @Nullable [] nulls = values.nulls();
    int count = 0;
    for (int at = 0; at < values.size(); at++) {
      positions[count] = at;
      if (numbers.length == 0 || (nulls != null && nulls[at])) {
        count++;
      } else {
        long hash = hash(numbers[at]);
        long missing = bitsOf(hash) & ~words[wordOf(hash)];
        count += (int) (~(missing | -missing) >>> 63);
      }
    }
    return count;
  }

  /** A long for each row, the same for equal values; or none. */
  private static long[] numbersOf(Vector values) {
    if (values instanceof LongVector longs) {
      return longs.values();
    } else if (values instanceof DoubleVector doubles) {
      return RowSorter.orderedBits(doubles);
    } else if (values instanceof TextVector text) {
      long[] hashes = new long[text.size()];
      int[] codes = text.codes();
      for (int row = 0; row < hashes.length; row++) {
        YieldPoint.passAt(row);
        hashes[row] = text.isNull(row) ? 0 : text.entries().hash(codes[row]);
      }
      return hashes;
    }
    return new long[0];
  }

  private static long hash(long number) {
    long mixed = number * SCRAMBLE;
    return (mixed ^ (mixed >>> 32)) * SCRAMBLE;
  }

  private int wordOf(long hash) {
    return (int) (hash >>> 20) & (words.length - 1);
  }

  private static long bitsOf(long hash) {
    return 1L << (hash >>> 58) | 1L << (hash >>> 52) | 1L << (hash >>> 46);
  }
}
