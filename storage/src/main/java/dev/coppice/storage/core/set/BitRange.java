package dev.coppice.storage.core.set;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A set whose members lie close together, with one bit for each value from the least up. */
public final class BitRange implements LongSet {
  private static final int ALWAYS_SMALL = 1 << 21;
  private static final int MAX_SPAN = 1 << 29;

  private final long least;
  private final int span;
  private final long[] words;

  /** How many members come before each word. */
  private final int[] ranks;

  private volatile @Nullable BitRange widest;
  private volatile int @Nullable [] edges;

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
    YieldPoint.inRanges(
        count,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            int bit = (int) (values[i] - least);
            words[bit >>> 6] |= 1L << bit;
          }
        });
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
   * The same set with a bit for every value of an extent, in a number of words that is a power of
   * two, so that a loop over such values needs no check. Empty if that would take too much room.
   */
  public Optional<BitRange> covering(LongBounds values) {
    LongBounds wanted = values.union(new LongBounds(least, least + span - 1));
    if (!wanted.spansAtMost(Math.min(MAX_SPAN, Math.max(16L * ALWAYS_SMALL, 8L * span)))
        || wanted.least() < Long.MIN_VALUE / 2
        || wanted.greatest() > Long.MAX_VALUE / 2) {
      return Optional.empty();
    }
    BitRange known = widest;
    if (known != null
        && known.least <= wanted.least()
        && wanted.greatest() < known.least + known.span) {
      return Optional.of(known);
    }
    // Whole words are added in front, and half of those to spare too, as the next segment's
    // extent is often much like this one's.
    int before = (int) (least - wanted.least() + 63) / 64;
    int needed = before + Math.max(words.length, (int) (wanted.greatest() - least) / 64 + 2);
    long[] padded = new long[Integer.highestOneBit(2 * needed - 1)];
    before += (padded.length - needed) / 2;
    System.arraycopy(words, 0, padded, before, words.length);
    known = new BitRange(least - 64L * before, 64 * padded.length - 1, padded);
    widest = known;
    return Optional.of(known);
  }

  public long[] words() {
    return words;
  }

  /** A byte of 0 or 1 for some bits of a set that is {@link #covering}. The count is of eights. */
  public byte[] asBytes(int first, int count) {
    byte[] made = new byte[count];
    int last = words.length - 1;
    for (int at = 0; at < count; at += Byte.SIZE) {
      int bit = first + at;
      long eight = words[(bit >>> 6) & last] >>> bit | words[((bit >>> 6) + 1) & last] << 1 << ~bit;
      long spread = ((eight & 0x7F) * 0x0002_0408_1020_4081L) | (eight & 0x80) << 49;
      LittleEndian.set(made, at, spread & LittleEndian.EACH_BYTE);
    }
    return made;
  }

  @Override
  public boolean contains(long value) {
    long bit = value - least;
    return bit >= 0 && bit < span && ((words[(int) bit >>> 6] >>> bit) & 1) != 0;
  }

  @Override
  public int keep(long[] values, int count, int[] rows) {
    int kept = 0;
    for (int at = 0; at < count; at++) {
      rows[kept] = rows[at];
      kept += contains(values[at]) ? 1 : 0;
    }
    return kept;
  }

  @Override
  public LongBounds extentWithin(long first, long last) {
    int before = rank(bitAt(first));
    int through = rank(bitAfter(last));
    return through <= before
        ? LongBounds.EMPTY
        : new LongBounds(member(before), member(through - 1));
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
    int from = bitAt(first);
    int end = bitAfter(last);
    int[] all = edges();
    int runCount = all.length / 2;
    for (int run = BinarySearch.first(runCount, at -> all[2 * at + 1] > from);
        from < end && run < runCount && all[2 * run] < end;
        run++) {
      if (!visitor.visit(
          least + Math.max(from, all[2 * run]), least + Math.min(end, all[2 * run + 1]) - 1)) {
        return;
      }
    }
  }

  /**
   * Where each run of the members in {@code [first, last]} starts, and then where it has ended,
   * counted from {@code first}. The span must fit an int.
   */
  public int[] edgesWithin(long first, long last) {
    int from = bitAt(first);
    int end = bitAfter(last);
    if (from >= end) {
      return new int[0];
    }
    int[] all = edges();
    int[] within =
        Arrays.copyOfRange(
            all,
            2 * BinarySearch.first(all.length / 2, run -> all[2 * run + 1] > from),
            2 * BinarySearch.first(all.length / 2, run -> all[2 * run] >= end));
    int shift = (int) (least - first);
    for (int at = 0; at < within.length; at++) {
      within[at] += shift;
    }
    if (within.length > 0) {
      within[0] = Math.max(within[0], from + shift);
      within[within.length - 1] = Math.min(within[within.length - 1], end + shift);
    }
    return within;
  }

  /** Where each run of members starts and ends. Found once, as every segment's index asks. */
  private int[] edges() {
    int[] found = edges;
    if (found == null) {
      found =
          new int
              [IntStream.range(0, words.length).map(word -> Long.bitCount(changesIn(word))).sum()];
      int count = 0;
      for (int word = 0; word < words.length; word++) {
        for (long bits = changesIn(word); bits != 0; bits &= bits - 1) {
          found[count++] = 64 * word + Long.numberOfTrailingZeros(bits);
        }
      }
      edges = found;
    }
    return found;
  }

  /** The bits of a word that differ from the bit before. The very last bit is always clear. */
  private long changesIn(int word) {
    return words[word] ^ (words[word] << 1 | (word == 0 ? 0 : words[word - 1] >>> 63));
  }

  private int members(long first, long last) {
    return Math.max(0, rank(bitAfter(last)) - rank(bitAt(first)));
  }

  /** The member that has so many before it. */
  private long member(int rank) {
    return least + BinarySearch.first(span, bit -> rank(bit + 1) > rank);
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
}
