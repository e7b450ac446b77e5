package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of many rows, stored row by row in as few bits as their values need. Fetching a row
 * at random then misses the cache once, if at all, and not once for each column.
 */
public final class PackedRows {
  /** Where a column's values or NULL flags are in a row, which is a few words. */
  private record Field(int word, int shift, int bits, long least) {
    long mask() {
      return bits == Long.SIZE ? -1 : (1L << bits) - 1;
    }
  }

  /** A column that has no field for its values is left as it is. */
  private record Column(Vector source, @Nullable Field values, @Nullable Field nulls) {}

  private final List<Column> columns = new ArrayList<>();
  private final int rowCount;
  private int wordCount = 1;
  private int bitsOfLastWord;
  private byte[] bytes = {};

  /** Lays the rows out. They are copied by {@link #fill}. */
  public PackedRows(Batch rows) {
    rowCount = rows.size();
    for (Vector source : rows.columns()) {
      Field values = source instanceof WideVector ? null : add(extentOf(source));
      Field nulls = values == null || source.nulls() == null ? null : add(new LongBounds(0, 1));
      columns.add(new Column(source, values, nulls));
    }
  }

  private static LongBounds extentOf(Vector source) {
    if (source instanceof LongVector longs) {
      return longs.bits() < Integer.SIZE ? longs.bounds() : longs.measured().bounds();
    }
    return source instanceof TextVector text
        ? new LongBounds(0, text.entries().size() - 1L)
        : LongBounds.ALL;
  }

  private Field add(LongBounds extent) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(extent.greatest() - extent.least());
    if (bitsOfLastWord + bits > Long.SIZE) {
      wordCount++;
      bitsOfLastWord = 0;
    }
    bitsOfLastWord += bits;
    return new Field(wordCount - 1, bitsOfLastWord - bits, bits, extent.least());
  }

  private int rowBytes() {
    return Long.BYTES * (wordCount - 1) + (bitsOfLastWord + 7) / Byte.SIZE;
  }

  /** The memory that the copy takes. */
  public long byteCount() {
    return (long) rowBytes() * rowCount + Long.BYTES;
  }

  public void fill() {
    bytes = new byte[Math.toIntExact(byteCount())];
    YieldPoint.inRanges(rowCount, this::fill);
  }

  private void fill(int from, int to) {
    int count = to - from;
    long[][] words = new long[wordCount][count];
    for (Column column : columns) {
      if (column.values != null) {
        insert(codesOf(column.source, from, count), column.values, words[column.values.word]);
      }
      if (column.nulls != null) {
        long[] flags = new long[count];
        Arrays.setAll(flags, at -> column.source.isNull(from + at) ? 1 : 0);
        insert(flags, column.nulls, words[column.nulls.word]);
      }
    }
    // A row's last word may reach into the next row, which then overwrites it.
    int rowBytes = rowBytes();
    for (int at = 0; at < count; at++) {
      for (int word = 0; word < words.length; word++) {
        LittleEndian.set(bytes, (from + at) * rowBytes + Long.BYTES * word, words[word][at]);
      }
    }
  }

  private static long[] codesOf(Vector source, int from, int count) {
    if (source instanceof LongVector longs) {
      return Arrays.copyOfRange(longs.values(), from, from + count);
    }
    long[] codes = new long[count];
    if (source instanceof TextVector text) {
      int[] entries = text.codes();
      for (int at = 0; at < count; at++) {
        codes[at] = entries[from + at];
      }
    } else {
      double[] doubles = ((DoubleVector) source).values();
      Arrays.setAll(codes, at -> Double.doubleToRawLongBits(doubles[from + at]));
    }
    return codes;
  }

  private static void insert(long[] codes, Field field, long[] words) {
    for (int at = 0; at < codes.length; at++) {
      words[at] |= (codes[at] - field.least) << field.shift;
    }
  }

  /** The given rows of each column. */
  public List<Vector> take(int[] rows, int count) {
    long[][] words = new long[wordCount][count];
    if (wordCount == 1) {
      fetch(bytes, rowBytes(), rows, words[0]);
    } else {
      fetch(bytes, rowBytes(), rows, words);
    }
    List<Vector> taken = new ArrayList<>(columns.size());
    for (Column column : columns) {
      taken.add(
          column.values == null
              ? column.source.take(rows, count)
              : vectorOf(column.source, column.values, words, nullsOf(column.nulls, words)));
    }
    return taken;
  }

  private static void fetch(byte[] bytes, int rowBytes, int[] rows, long[] words) {
    for (int at = 0; at < words.length; at++) {
      words[at] = LittleEndian.get(bytes, rows[at] * rowBytes);
    }
  }

  private static void fetch(byte[] bytes, int rowBytes, int[] rows, long[][] words) {
    for (int at = 0; at < words[0].length; at++) {
      for (int word = 0; word < words.length; word++) {
        words[word][at] = LittleEndian.get(bytes, rows[at] * rowBytes + Long.BYTES * word);
      }
    }
  }

  private static Vector vectorOf(
      Vector source, Field field, long[][] all, boolean @Nullable [] nulls) {
    long[] words = all[field.word];
    if (source instanceof TextVector text) {
      return new TextVector(text.type(), text.entries(), ints(words, field), words.length, nulls);
    }
    long[] values = longs(words, field);
    if (source instanceof LongVector longs) {
      return new LongVector(longs.type(), values, values.length, nulls, longs.bounds());
    }
    double[] doubles = new double[values.length];
    for (int at = 0; at < doubles.length; at++) {
      doubles[at] = Double.longBitsToDouble(values[at]);
    }
    return new DoubleVector(doubles, doubles.length, nulls);
  }

  private static long[] longs(long[] words, Field field) {
    long[] values = new long[words.length];
    long mask = field.mask();
    for (int at = 0; at < values.length; at++) {
      values[at] = ((words[at] >>> field.shift) & mask) + field.least;
    }
    return values;
  }

  private static int[] ints(long[] words, Field field) {
    int[] values = new int[words.length];
    long mask = field.mask();
    for (int at = 0; at < values.length; at++) {
      values[at] = (int) ((words[at] >>> field.shift) & mask);
    }
    return values;
  }

  private static boolean @Nullable [] nullsOf(@Nullable Field field, long[][] all) {
    if (field == null) {
      return null;
    }
    long[] words = all[field.word];
    boolean[] nulls = new boolean[words.length];
    for (int at = 0; at < nulls.length; at++) {
      nulls[at] = ((words[at] >>> field.shift) & 1) != 0;
    }
    return nulls;
  }
}
