package dev.coppice.storage.set;

import java.util.Arrays;
import java.util.BitSet;

/** A set whose members lie close together, with one bit for each value from the least up. */
public final class BitRange implements LongSet {
  private static final int ALWAYS_SMALL = 1 << 21;
  private static final int MAX_SPAN = 1 << 29;

  private final long least;
  private final int span;
  private final long[] words;

  /** How many members come before each word. */
  private final int[] ranks;

  private BitRange(long least, int span, long[] words) {
    this.least = least;
    this.span = span;
    this.words = words;
    ranks = new int[words.length];
    for (int word = 1; word < words.length; word++) {
      ranks[word] = ranks[word - 1] + Long.bitCount(words[word - 1]);
    }
  }

  /** Whether the bits are few, or would take little more room than a list of that many members. */
  static boolean suits(long least, long greatest, int members) {
    long distance = greatest - least;
    return distance >= 0 && distance < Math.min(MAX_SPAN, Math.max(ALWAYS_SMALL, 512L * members));
  }

  static BitRange ofValues(long[] values, int count, long least, long greatest) {
    int span = (int) (greatest - least) + 1;
    long[] words = new long[span / 64 + 1];
    for (int i = 0; i < count; i++) {
      int bit = (int) (values[i] - least);
      words[bit >>> 6] |= 1L << bit;
    }
    return new BitRange(least, span, words);
  }

  static BitRange ofRuns(long[] firsts, long[] lasts, int count) {
    long least = firsts[0];
    int span = (int) (lasts[count - 1] - least) + 1;
    BitSet bits = new BitSet(span);
    for (int run = 0; run < count; run++) {
      bits.set((int) (firsts[run] - least), (int) (lasts[run] - least) + 1);
    }
    return new BitRange(least, span, Arrays.copyOf(bits.toLongArray(), span / 64 + 1));
  }

  public long least() {
    return least;
  }

  /**
   * How many bits there are. Bit {@code span} exists too, and is clear: strays can be sent there.
   */
  public int span() {
    return span;
  }

  public long[] words() {
    return words;
  }

  @Override
  public boolean contains(long value) {
    long bit = value - least;
    return bit >= 0 && bit < span && ((words[(int) bit >>> 6] >>> bit) & 1) != 0;
  }

  @Override
  public Overlap overlap(long first, long last) {
    long members = members(first, last);
    return members == 0 ? Overlap.NONE : members - 1 == last - first ? Overlap.ALL : Overlap.SOME;
  }

  @Override
  public double count(long first, long last) {
    return members(first, last);
  }

  @Override
  public void forEachRun(long first, long last, RunVisitor visitor) {
    int end = bitAfter(last);
    int start = next(bitAt(first), end, 0);
    while (start < end) {
      int stop = next(start, end, -1);
      if (!visitor.visit(least + start, least + stop - 1)) {
        return;
      }
      start = next(stop, end, 0);
    }
  }

  private int members(long first, long last) {
    return Math.max(0, rank(bitAfter(last)) - rank(bitAt(first)));
  }

  private int rank(int bit) {
    return ranks[bit >>> 6] + Long.bitCount(words[bit >>> 6] & ((1L << bit) - 1));
  }

  private int bitAt(long value) {
    return value <= least ? 0 : value > least + span - 1 ? span : (int) (value - least);
  }

  private int bitAfter(long value) {
    return value < least ? 0 : Math.min(span, bitAt(value) + 1);
  }

  /** The first set bit in {@code [from, end)}, or clear bit if {@code flip} is -1; else the end. */
  private int next(int from, int end, long flip) {
    int word = from >>> 6;
    long bits = (words[word] ^ flip) & (-1L << from);
    while (bits == 0) {
      if (++word > end >>> 6) {
        return end;
      }
      bits = words[word] ^ flip;
    }
    return Math.min(end, word * 64 + Long.numberOfTrailingZeros(bits));
  }
}
