package dev.coppice.engine.runtime.spill;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one batch of several pieces in one {@link BucketFormat}. */
final class Gather {
  private static final int MOST_BYTES = 1 << 17;

  private static final class Piece {
    final byte[] bytes;
    final int rows;

    /** The number of its first row in the batch. */
    final int first;

    /** Where the next array begins. */
    int next;

    Piece(ByteBuffer piece, int first) {
      int start = piece.arrayOffset() + piece.position();
      this.bytes = piece.array();
      this.rows = (int) Scatter.INT.get(bytes, start);
      this.first = first;
      this.next = start + Integer.BYTES;
    }
  }

  private final List<Piece> pieces = new ArrayList<>();
  private int size;
  private long bytes;

  void add(ByteBuffer piece) {
    if (piece.hasRemaining()) {
      pieces.add(new Piece(piece, size));
      size += pieces.get(pieces.size() - 1).rows;
      bytes += piece.remaining();
    }
  }

  boolean isFull() {
    return size >= Batch.TARGET_SIZE * 3 / 4 || bytes >= MOST_BYTES;
  }

  /** The rows, given a dictionary for each column. */
  Batch read(BucketFormat format, List<TextInterner> dictionaries) {
    if (size == 0) {
      return Batch.EMPTY;
    }
    List<Vector> columns = new ArrayList<>();
    for (BucketFormat.Column column : format.columns()) {
      columns.add(column(column, dictionaries.get(columns.size())));
    }
    for (int at = 0; at < columns.size(); at++) {
      if (format.columns().get(at).kind() == BucketFormat.Kind.PLAIN_TEXT) {
        columns.set(at, texts((LongVector) columns.get(at)));
      }
    }
    return new Batch(columns, size);
  }

  /** Of plain text, just the lengths. */
  private Vector column(BucketFormat.Column column, TextInterner dictionary) {
    boolean[] nulls = column.hasNulls() ? nulls(array(1)) : null;
    int width = column.width();
    long[] numbers = array(width);
    return switch (column.kind()) {
      case LONG, PLAIN_TEXT ->
          new LongVector(column.type(), numbers, size, nulls, Byte.SIZE * width - 1);
      case WIDE -> new WideVector(column.type(), numbers, array(width), size, nulls);
      case DOUBLE -> new DoubleVector(doubles(numbers), size, nulls);
      case CODED_TEXT -> {
        int[] codes = new LongVector(DataType.INTEGER, numbers, size, null).toInts();
        yield new TextVector(column.type(), dictionary.entries(), codes, size, nulls);
      }
    };
  }

  private long[] array(int width) {
    long[] numbers = new long[size];
    for (Piece piece : pieces) {
      switch (width) {
        case Byte.BYTES -> getBytes(piece.bytes, piece.next, numbers, piece.first, piece.rows);
        case Short.BYTES -> getShorts(piece.bytes, piece.next, numbers, piece.first, piece.rows);
        case Integer.BYTES -> getInts(piece.bytes, piece.next, numbers, piece.first, piece.rows);
        default -> getLongs(piece.bytes, piece.next, numbers, piece.first, piece.rows);
      }
      piece.next += width * piece.rows;
    }
    return numbers;
  }

  private static void getBytes(byte[] bytes, int from, long[] numbers, int first, int count) {
    for (int at = 0; at < count; at++) {
      numbers[first + at] = bytes[from + at];
    }
  }

  private static void getShorts(byte[] bytes, int from, long[] numbers, int first, int count) {
    for (int at = 0; at < count; at++) {
      numbers[first + at] = (short) Scatter.SHORT.get(bytes, from + Short.BYTES * at);
    }
  }

  private static void getInts(byte[] bytes, int from, long[] numbers, int first, int count) {
    for (int at = 0; at < count; at++) {
      numbers[first + at] = (int) Scatter.INT.get(bytes, from + Integer.BYTES * at);
    }
  }

  private static void getLongs(byte[] bytes, int from, long[] numbers, int first, int count) {
    for (int at = 0; at < count; at++) {
      numbers[first + at] = LittleEndian.get(bytes, from + Long.BYTES * at);
    }
  }

  private Vector texts(LongVector lengths) {
    long[] values = lengths.values();
    int[] offsets = new int[size + 1];
    for (int row = 0; row < size; row++) {
      offsets[row + 1] = offsets[row] + (int) values[row];
    }
    byte[] text = new byte[offsets[size]];
    for (Piece piece : pieces) {
      int length = offsets[piece.first + piece.rows] - offsets[piece.first];
      System.arraycopy(piece.bytes, piece.next, text, offsets[piece.first], length);
      piece.next += length;
    }
    return TextVector.plain(lengths.type(), new TextArray(text, offsets, size), lengths.nulls());
  }

  private static boolean @Nullable [] nulls(long[] flags) {
    boolean[] nulls = new boolean[flags.length];
    long any = 0;
    for (int row = 0; row < nulls.length; row++) {
      nulls[row] = flags[row] != 0;
      any |= flags[row];
    }
    return any == 0 ? null : nulls;
  }

  private static double[] doubles(long[] bits) {
    double[] doubles = new double[bits.length];
    for (int row = 0; row < doubles.length; row++) {
      doubles[row] = Double.longBitsToDouble(bits[row]);
    }
    return doubles;
  }
}
