package dev.coppice.engine.file.typed;

import com.google.common.math.LongMath;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the physical values of a Parquet or Arrow column into those of its logical type.
 *
 * @param convert takes whole numbers as they are stored, or strings of bytes as text, and no NULL
 * @param isInstant whether its timestamps are those of UTC, and not of just any clock
 */
public record LogicalTypeDecoder(DataType type, UnaryOperator<Vector> convert, boolean isInstant) {
  /** Days from the start of the Julian period to 1970. */
  private static final long JULIAN_1970 = 2_440_588;

  public static final LogicalTypeDecoder TEXT =
      new LogicalTypeDecoder(DataType.TEXT, stored -> stored);
  public static final LogicalTypeDecoder NULL =
      new LogicalTypeDecoder(
          DataType.NULL, stored -> Vectors.repeat(DataType.NULL, null, stored.size()));
  public static final LogicalTypeDecoder BOOLEAN = units(DataType.BOOLEAN);
  public static final LogicalTypeDecoder DAYS = units(DataType.DATE);
  public static final LogicalTypeDecoder DAYS_AS_MILLIS =
      mapped(DataType.DATE, millis -> Math.floorDiv(millis, 86_400_000L));
  public static final LogicalTypeDecoder HALF_FLOAT =
      new LogicalTypeDecoder(DataType.DOUBLE, LogicalTypeDecoder::halves);
  public static final LogicalTypeDecoder FLOAT =
      new LogicalTypeDecoder(DataType.DOUBLE, stored -> doubles(stored, true));
  public static final LogicalTypeDecoder DOUBLE =
      new LogicalTypeDecoder(DataType.DOUBLE, stored -> doubles(stored, false));
  public static final LogicalTypeDecoder JULIAN_TIMESTAMP =
      new LogicalTypeDecoder(DataType.TIMESTAMP, LogicalTypeDecoder::julian);
  public static final LogicalTypeDecoder UUID_TEXT =
      new LogicalTypeDecoder(DataType.TEXT, LogicalTypeDecoder::uuids);

  private LogicalTypeDecoder(DataType type, UnaryOperator<Vector> convert) {
    this(type, convert, false);
  }

  /** These timestamps, as instants or not. */
  public LogicalTypeDecoder zoned(boolean isZoned) {
    return new LogicalTypeDecoder(type, convert, isZoned);
  }

  /** The narrowest type that holds them all. They are stored as if they had a sign. */
  public static LogicalTypeDecoder integer(int bits, boolean isSigned) {
    if (bits == Long.SIZE && !isSigned) {
      DataType type = DataType.decimal(20, 0);
      return new LogicalTypeDecoder(
          type,
          stored ->
              new WideVector(type, new long[stored.size()], longsOf(stored), stored.size(), null)
                  .narrowed());
    }
    int needed = isSigned ? bits : bits + 1;
    DataType type =
        needed <= Short.SIZE
            ? DataType.SMALLINT
            : needed <= Integer.SIZE ? DataType.INTEGER : DataType.BIGINT;
    return isSigned ? units(type) : mapped(type, value -> value & ((1L << bits) - 1));
  }

  /** From 1970. What is finer than a microsecond is dropped. */
  public static LogicalTypeDecoder timestamp(TimeUnit unit) {
    LongUnaryOperator ofNanos =
        nanos -> Math.abs(nanos) == Long.MAX_VALUE ? nanos : Math.floorDiv(nanos, 1000);
    return unit == TimeUnit.MICROSECONDS
        ? units(DataType.TIMESTAMP)
        : mapped(DataType.TIMESTAMP, unit == TimeUnit.NANOSECONDS ? ofNanos : unit::toMicros);
  }

  /** Null if no type holds it. The order is that of a number that is stored as bytes. */
  public static @Nullable LogicalTypeDecoder decimal(int precision, int scale, ByteOrder order) {
    if (precision < 1 || scale < 0 || Math.max(precision, scale) > DataType.MAX_PRECISION) {
      return null;
    }
    DataType type = DataType.decimal(Math.max(precision, scale), scale);
    return new LogicalTypeDecoder(
        type,
        stored ->
            stored instanceof TextVector bytes
                ? wide(bytes.entries(), order, type)
                : units(type).convert.apply(stored));
  }

  public Vector of(long[] stored) {
    return convert.apply(new LongVector(DataType.BIGINT, stored, stored.length, null));
  }

  public Vector of(TextArray stored) {
    return convert.apply(TextVector.plain(DataType.TEXT, stored, null));
  }

  /** So many values of the same width, laid end to end. */
  public Vector ofFixed(ByteBuffer stored, int width, int count) {
    byte[] bytes = new byte[Math.multiplyExact(width, count)];
    stored.get(bytes);
    int[] offsets = new int[count + 1];
    Arrays.setAll(offsets, at -> at * width);
    return of(new TextArray(bytes, offsets, count));
  }

  /** So many whole numbers of the same width. */
  public Vector ofNumbers(ByteBuffer stored, int width, int count) {
    ByteBuffer numbers = ByteSource.take(stored, Math.multiplyExact(width, count));
    if (width == Long.BYTES && type.kind() == TypeKind.DOUBLE) {
      double[] doubles = new double[count];
      numbers.asDoubleBuffer().get(doubles);
      return new DoubleVector(doubles, count, null);
    }
    long[] values = new long[count];
    if (width == Long.BYTES) {
      numbers.asLongBuffer().get(values);
    } else if (width == Integer.BYTES) {
      int[] ints = new int[count];
      numbers.asIntBuffer().get(ints);
      widen(ints, values);
    } else {
      int unused = Long.SIZE - 8 * width;
      for (int at = 0; at < count; at++) {
        values[at] =
            LittleEndian.getPadded(numbers.array(), numbers.arrayOffset() + at * width)
                << unused
                >> unused;
      }
    }
    return of(values);
  }

  private static void widen(int[] ints, long[] longs) {
    for (int at = 0; at < ints.length; at++) {
      longs[at] = ints[at];
    }
  }

  private static long[] longsOf(Vector stored) {
    return ((LongVector) stored).values();
  }

  /** The bits of the values bound them well enough, and cost far less than their ends. */
  private static LongVector bounded(DataType type, long[] values, int count) {
    long all = 0;
    for (int at = 0; at < count; at++) {
      all |= values[at];
    }
    return all < 0
        ? new LongVector(type, values, count, null).measured()
        : new LongVector(type, values, count, null, new LongBounds(0, all));
  }

  private static LogicalTypeDecoder units(DataType type) {
    return new LogicalTypeDecoder(type, stored -> bounded(type, longsOf(stored), stored.size()));
  }

  private static LogicalTypeDecoder mapped(DataType type, LongUnaryOperator step) {
    return new LogicalTypeDecoder(
        type,
        stored -> {
          long[] values = longsOf(stored).clone();
          for (int at = 0; at < values.length; at++) {
            values[at] = step.applyAsLong(values[at]);
          }
          return bounded(type, values, values.length);
        });
  }

  private static Vector doubles(Vector stored, boolean isSingle) {
    long[] bits = longsOf(stored);
    double[] values = new double[bits.length];
    for (int at = 0; at < values.length; at++) {
      values[at] =
          isSingle ? Float.intBitsToFloat((int) bits[at]) : Double.longBitsToDouble(bits[at]);
    }
    return new DoubleVector(values, values.length, null);
  }

  /** A sign, five bits of exponent and ten of fraction, as a number or as two bytes. */
  private static Vector halves(Vector stored) {
    double[] values = new double[stored.size()];
    ByteBuffer bytes =
        stored instanceof TextVector text ? ByteSource.wrap(text.entries().bytes()) : null;
    for (int at = 0; at < values.length; at++) {
      int bits = bytes == null ? (int) longsOf(stored)[at] : bytes.getShort();
      int exponent = (bits >> 10) & 31;
      int fraction = bits & 1023;
      double size =
          exponent == 31
              ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
              : Math.scalb(
                  (double) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
      values[at] = bits < 0 ? -size : size;
    }
    return new DoubleVector(values, values.length, null);
  }

  private static Vector wide(TextArray numbers, ByteOrder order, DataType type) {
    byte[] bytes = numbers.bytes();
    long[] highs = new long[numbers.size()];
    long[] lows = new long[numbers.size()];
    int step = order == ByteOrder.BIG_ENDIAN ? 1 : -1;
    for (int row = 0; row < highs.length; row++) {
      int length = numbers.length(row);
      ByteSource.require(length > 0);
      if (length <= 2 * Long.BYTES) {
        // The highest eight bytes have the sign, and the lowest eight may overlap them.
        int start = numbers.start(row);
        int spare = Byte.SIZE * (Long.BYTES - Math.min(length, Long.BYTES));
        long front = LittleEndian.getPadded(bytes, start);
        long back = LittleEndian.getPadded(bytes, start + Math.max(0, length - Long.BYTES));
        long top = step == 1 ? Long.reverseBytes(front) : back << spare;
        lows[row] =
            length <= Long.BYTES ? top >> spare : step == 1 ? Long.reverseBytes(back) : front;
        highs[row] = top >> Math.min(Long.SIZE - 1, Byte.SIZE * (2 * Long.BYTES - length));
        continue;
      }
      int at = step == 1 ? numbers.start(row) : numbers.end(row) - 1;
      long high = bytes[at] >> 7;
      long low = high;
      for (int left = numbers.length(row); left > 0; left--, at += step) {
        // Bytes beyond sixteen may only repeat the sign.
        ByteSource.require(high << 8 >> 8 == high);
        high = high << 8 | low >>> 56;
        low = low << 8 | (bytes[at] & 0xFF);
      }
      highs[row] = high;
      lows[row] = low;
    }
    Vector values = new WideVector(type, highs, lows, highs.length, null).narrowed();
    return values instanceof LongVector longs ? longs.measured() : values;
  }

  /** Eight bytes of nanoseconds, and four of days. */
  private static Vector julian(Vector stored) {
    ByteBuffer bytes = ByteSource.wrap(((TextVector) stored).entries().bytes());
    long[] micros = new long[stored.size()];
    for (int row = 0; row < micros.length; row++) {
      long ofDay = Math.floorDiv(bytes.getLong(), 1000);
      micros[row] =
          LongMath.saturatedAdd(
              LongMath.saturatedMultiply(bytes.getInt() - JULIAN_1970, Values.MICROS_PER_DAY),
              ofDay);
    }
    return new LongVector(DataType.TIMESTAMP, micros, micros.length, null);
  }

  private static Vector uuids(Vector stored) {
    ByteBuffer bytes = ByteBuffer.wrap(((TextVector) stored).entries().bytes());
    TextBuilder texts = new TextBuilder(stored.size());
    for (int row = 0; row < stored.size(); row++) {
      texts.add(new UUID(bytes.getLong(), bytes.getLong()).toString());
    }
    return TextVector.plain(DataType.TEXT, texts.build(), null);
  }
}
