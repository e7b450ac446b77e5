package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.vector.LongBounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packs the columns of a key into as few longs as their ranges allow. Each column takes the bits of
 * its offset from a base, and one more if it has NULLs.
 */
final class KeyPacking {
  /** The codes that a column has room for: 2^bits of them, from the least. */
  private record Range(long least, int bits, boolean hasNull) {
    /** Any spare room lies on both sides, but is not wasted below zero. */
    static Range around(LongBounds extent, boolean hasNull) {
      if (extent.isEmpty()) {
        return new Range(0, 0, hasNull);
      }
      long span = extent.greatest() - extent.least();
      long spare = (maskOf(bitsOf(span)) - span) >>> 1;
      return of(extent, extent.least() >= 0 ? Math.min(spare, extent.least()) : spare, hasNull);
    }

    /** Leaves so much room below the extent, as far as the range then stays within the longs. */
    private static Range of(LongBounds extent, long below, boolean hasNull) {
      int bits = bitsOf(extent.greatest() - extent.least());
      long least =
          extent.least() < Long.MIN_VALUE + below ? Long.MIN_VALUE : extent.least() - below;
      return new Range(Math.min(least, Long.MAX_VALUE - maskOf(bits)), bits, hasNull);
    }

    /** At least doubles if it must grow, with the spare room where the codes are heading. */
    Range including(LongBounds extent, boolean withNull) {
      LongBounds both = extent.union(new LongBounds(least, least + maskOf(bits)));
      long span = both.greatest() - both.least();
      long below = both.least() < least ? maskOf(bitsOf(span)) - span : 0;
      return of(both, below, hasNull || withNull);
    }

    boolean has(long code) {
      return ((code - least) & ~maskOf(bits)) == 0;
    }
  }

  /** Where some bits lie among the words of a key. */
  private record Place(int word, int shift) {}

  private record Field(Range range, Place offset, Place nullFlag) {}

  private final List<Field> fields = new ArrayList<>();

  /** How many bits of each word are in use. */
  private int[] usedBits = {0};

  private KeyPacking(List<Range> ranges) {
    for (Range range : ranges) {
      fields.add(new Field(range, place(range.bits), place(range.hasNull ? 1 : 0)));
    }
  }

  /** A packing with room for some keys, and for a few of like kind beyond their extremes. */
  static KeyPacking covering(CodedKeys keys) {
    List<Range> ranges = new ArrayList<>();
    for (int column = 0; column < keys.columns(); column++) {
      ranges.add(Range.around(keys.extent(column), keys.nulls(column) != null));
    }
    return new KeyPacking(ranges);
  }

  /** A packing with room for these keys too; this one, if it has that. */
  KeyPacking including(CodedKeys keys) {
    List<Range> ranges = new ArrayList<>();
    boolean isSame = true;
    for (Field field : fields) {
      int column = ranges.size();
      ranges.add(field.range.including(keys.extent(column), keys.nulls(column) != null));
      isSame &= ranges.get(column).equals(field.range);
    }
    return isSame ? this : new KeyPacking(ranges);
  }

  private Place place(int bits) {
    int word = 0;
    while (word < usedBits.length && usedBits[word] + bits > Long.SIZE) {
      word++;
    }
    usedBits = Arrays.copyOf(usedBits, Math.max(usedBits.length, word + 1));
    usedBits[word] += bits;
    return new Place(word, usedBits[word] - bits);
  }

  int columns() {
    return fields.size();
  }

  int words() {
    return usedBits.length;
  }

  /** How many bits a key has in all. If it has one word, they are the lowest. */
  int bits() {
    return Arrays.stream(usedBits).sum();
  }

  /**
   * Packs a run of rows into the start of an array for each word.
   *
   * @return false if some rows do not fit, and so have words of no meaning
   */
  boolean pack(CodedKeys rows, int from, int count, long[][] words) {
    for (long[] word : words) {
      Arrays.fill(word, 0, count, 0);
    }
    boolean fits = true;
    for (int column = 0; column < fields.size(); column++) {
      Field field = fields.get(column);
      boolean[] nulls = rows.nulls(column);
      long[] target = words[field.offset.word];
      long offsets =
          nulls == null
              ? addOffsets(field, rows.codes(column), from, count, target)
              : addOffsets(field, rows.codes(column), nulls, from, count, target);
      fits &= (offsets & ~maskOf(field.range.bits)) == 0;
      if (nulls != null) {
        fits &= addNullFlags(field, nulls, from, count, words[field.nullFlag.word]);
      }
    }
    return fits;
  }

  /** Returns all the bits that any offset has. */
  private static long addOffsets(Field field, long[] codes, int from, int count, long[] target) {
    long least = field.range.least;
    int shift = field.offset.shift;
    long all = 0;
    for (int at = 0; at < count; at++) {
      long offset = codes[from + at] - least;
      all |= offset;
      target[at] |= offset << shift;
    }
    return all;
  }

  private static long addOffsets(
      Field field, long[] codes, boolean[] nulls, int from, int count, long[] target) {
    long least = field.range.least;
    int shift = field.offset.shift;
    long all = 0;
    for (int at = 0; at < count; at++) {
      long offset = (codes[from + at] - least) & ((nulls[from + at] ? 1 : 0) - 1);
      all |= offset;
      target[at] |= offset << shift;
    }
    return all;
  }

  private static boolean addNullFlags(
      Field field, boolean[] nulls, int from, int count, long[] target) {
    int shift = field.nullFlag.shift;
    long all = 0;
    for (int at = 0; at < count; at++) {
      long flag = nulls[from + at] ? 1 : 0;
      all |= flag;
      target[at] |= flag << shift;
    }
    return field.range.hasNull || all == 0;
  }

  /** Sets the marks of those rows of a run that do not fit to {@link KeyTable#ABSENT}. */
  void markMisfits(CodedKeys rows, int from, int count, int[] marks) {
    for (int column = 0; column < fields.size(); column++) {
      Range range = fields.get(column).range;
      long[] codes = rows.codes(column);
      boolean[] nulls = rows.nulls(column);
      for (int row = from; row < from + count; row++) {
        boolean fits = (nulls != null && nulls[row]) ? range.hasNull : range.has(codes[row]);
        marks[row] |= fits ? 0 : KeyTable.ABSENT;
      }
    }
  }

  /** A run of packed keys, with code 0 where they are NULL. */
  CodedKeys unpack(long[][] words, int from, int count) {
    List<CodedKeys.Column> columns = new ArrayList<>();
    for (Field field : fields) {
      long[] codes = codes(field, words[field.offset.word], from, count);
      boolean[] nulls =
          field.range.hasNull ? nulls(field, words[field.nullFlag.word], from, codes) : null;
      columns.add(new CodedKeys.Column(codes, nulls));
    }
    return new CodedKeys(columns, count);
  }

  private static long[] codes(Field field, long[] source, int from, int count) {
    long least = field.range.least;
    long mask = maskOf(field.range.bits);
    int shift = field.offset.shift;
    long[] codes = new long[count];
    for (int at = 0; at < count; at++) {
      codes[at] = least + ((source[from + at] >>> shift) & mask);
    }
    return codes;
  }

  private static boolean @Nullable [] nulls(Field field, long[] source, int from, long[] codes) {
    int shift = field.nullFlag.shift;
    boolean[] nulls = new boolean[codes.length];
    long all = 0;
    for (int at = 0; at < codes.length; at++) {
      long flag = (source[from + at] >>> shift) & 1;
      all |= flag;
      nulls[at] = flag != 0;
      codes[at] &= flag - 1;
    }
    return all == 0 ? null : nulls;
  }

  private static int bitsOf(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }

  private static long maskOf(int bits) {
    return bits == 0 ? 0 : -1L >>> -bits;
  }
}
