package dev.coppice.engine.runtime.spill;

import static dev.coppice.engine.runtime.spill.PartitionedBatch.BUCKETS;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Copies each value of some batches straight to its place in a {@link BucketFormat}. */
final class Scatter {
  static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** Batches, and for each row its bucket and how many rows of that came before it. */
  static final class Places {
    private final List<Batch> batches = new ArrayList<>();

    /** The bucket is in the lowest byte. */
    private final List<int[]> places = new ArrayList<>();

    private final int[] counts = new int[BUCKETS];
    private int rowCount;

    /** Takes over the array, which has each row's bucket. */
    void add(Batch batch, int[] buckets) {
      for (int row = 0; row < buckets.length; row++) {
        buckets[row] |= counts[buckets[row]]++ << Byte.SIZE;
      }
      batches.add(batch);
      places.add(buckets);
      rowCount += buckets.length;
    }

    List<Batch> batches() {
      return batches;
    }

    int rowCount() {
      return rowCount;
    }

    int countOf(int bucket) {
      return counts[bucket];
    }

    /** Adds the length of each text of a column to its bucket's total. */
    void addTextBytes(int column, long[] totals) {
      for (int at = 0; at < batches.size(); at++) {
        addLengths((TextVector) batches.get(at).column(column), places.get(at), totals);
      }
    }

    private static void addLengths(TextVector texts, int[] places, long[] totals) {
      TextArray entries = texts.entries();
      int[] codes = texts.codes();
      for (int row = 0; row < places.length; row++) {
        totals[places[row] & 0xFF] += entries.length(codes[row]);
      }
    }
  }

  private final Places rows;
  private final byte[] bytes;

  /** For each bucket, where the next array of its piece begins. */
  private final int[] next;

  private long[] scratch = new long[0];

  /** The starts are those of the buckets' pieces, and then the end of the last. */
  Scatter(Places rows, int[] starts) {
    this.rows = rows;
    this.bytes = new byte[starts[BUCKETS]];
    this.next = Arrays.copyOf(starts, BUCKETS);
  }

  /** The pieces of all buckets, given a dictionary for each column. */
  byte[] write(BucketFormat format, List<TextInterner> dictionaries) {
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      if (rows.counts[bucket] > 0) {
        INT.set(bytes, next[bucket], rows.counts[bucket]);
        next[bucket] += Integer.BYTES;
      }
    }
    List<BucketFormat.Column> columns = format.columns();
    for (int column = 0; column < columns.size(); column++) {
      putColumn(column, columns.get(column), dictionaries.get(column));
    }
    for (int column = 0; column < columns.size(); column++) {
      boolean isPlain = columns.get(column).kind() == BucketFormat.Kind.PLAIN_TEXT;
      for (int at = 0; isPlain && at < rows.batches.size(); at++) {
        putTexts((TextVector) rows.batches.get(at).column(column), rows.places.get(at));
      }
    }
    return bytes;
  }

  private void putColumn(int at, BucketFormat.Column column, TextInterner dictionary) {
    YieldPoint.pass();
    if (column.hasNulls()) {
      putArray(at, 1, this::nullsOf);
    }
    int width = column.width();
    switch (column.kind()) {
      case LONG -> putArray(at, width, values -> ((LongVector) values).values());
      case WIDE -> {
        putArray(at, width, values -> WideVector.of(values).highs());
        putArray(at, width, values -> WideVector.of(values).lows());
      }
      case DOUBLE -> putArray(at, width, this::bitsOf);
      case CODED_TEXT -> {
        TextInterner.Translator ids = new TextInterner.Translator(dictionary);
        // Without its NULLs, as those rows too must have an id that is valid.
        putArray(at, width, texts -> widened(ids.intern((TextVector) texts.withNulls(null))));
      }
      case PLAIN_TEXT -> putArray(at, width, this::lengthsOf);
    }
  }

  private void putArray(int column, int width, Function<Vector, long[]> numbersOf) {
    for (int at = 0; at < rows.batches.size(); at++) {
      long[] numbers = numbersOf.apply(rows.batches.get(at).column(column));
      int[] places = rows.places.get(at);
      switch (width) {
        case Byte.BYTES -> putBytes(numbers, places);
        case Short.BYTES -> putShorts(numbers, places);
        case Integer.BYTES -> putInts(numbers, places);
        default -> putLongs(numbers, places);
      }
    }
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      next[bucket] += width * rows.counts[bucket];
    }
  }

  private int offsetOf(int place, int width) {
    return next[place & 0xFF] + width * (place >>> Byte.SIZE);
  }

  private void putBytes(long[] numbers, int[] places) {
    for (int row = 0; row < places.length; row++) {
      bytes[offsetOf(places[row], Byte.BYTES)] = (byte) numbers[row];
    }
  }

  private void putShorts(long[] numbers, int[] places) {
    for (int row = 0; row < places.length; row++) {
      SHORT.set(bytes, offsetOf(places[row], Short.BYTES), (short) numbers[row]);
    }
  }

  private void putInts(long[] numbers, int[] places) {
    for (int row = 0; row < places.length; row++) {
      INT.set(bytes, offsetOf(places[row], Integer.BYTES), (int) numbers[row]);
    }
  }

  private void putLongs(long[] numbers, int[] places) {
    for (int row = 0; row < places.length; row++) {
      LittleEndian.set(bytes, offsetOf(places[row], Long.BYTES), numbers[row]);
    }
  }

  private void putTexts(TextVector texts, int[] places) {
    TextArray entries = texts.entries();
    byte[] source = entries.bytes();
    int[] codes = texts.codes();
    for (int row = 0; row < places.length; row++) {
      int bucket = places[row] & 0xFF;
      int length = entries.length(codes[row]);
      System.arraycopy(source, entries.start(codes[row]), bytes, next[bucket], length);
      next[bucket] += length;
    }
  }

  private long[] nullsOf(Vector values) {
    long[] flags = scratchFor(values.size());
    for (int row = 0; row < values.size(); row++) {
      flags[row] = values.isNull(row) ? 1 : 0;
    }
    return flags;
  }

  private long[] bitsOf(Vector values) {
    double[] doubles = ((DoubleVector) values).values();
    long[] bits = scratchFor(values.size());
    for (int row = 0; row < values.size(); row++) {
      bits[row] = Double.doubleToRawLongBits(doubles[row]);
    }
    return bits;
  }

  private long[] lengthsOf(Vector texts) {
    TextArray entries = ((TextVector) texts).entries();
    int[] codes = ((TextVector) texts).codes();
    long[] lengths = scratchFor(texts.size());
    for (int row = 0; row < texts.size(); row++) {
      lengths[row] = entries.length(codes[row]);
    }
    return lengths;
  }

  private long[] widened(int[] ids) {
    long[] longs = scratchFor(ids.length);
    for (int row = 0; row < ids.length; row++) {
      longs[row] = ids[row];
    }
    return longs;
  }

  private long[] scratchFor(int size) {
    scratch = scratch.length < size ? new long[size] : scratch;
    return scratch;
  }
}
