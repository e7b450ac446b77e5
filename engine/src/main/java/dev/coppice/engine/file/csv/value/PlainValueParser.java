package dev.coppice.engine.file.csv.value;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.ColumnFields;
import dev.coppice.engine.file.csv.read.FieldOffsets;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads columns whose values are all written the plain way, straight from a chunk's bytes. It gives
 * up at the first that is not, or does not fit, and leaves the column to the general way.
 */
public final class PlainValueParser {
  private static final long NOT_PLAIN = Long.MIN_VALUE;
  private static final long ZEROS = Chunk.repeated('0');
  private static final long HIGH_NIBBLES = Chunk.repeated(0xF0);
  private static final long SIXES = Chunk.repeated(6);
  private static final int ISO_DATE_BYTES = 10;
  private static final int ISO_SECONDS_BYTES = 19;
  private static final int LONGEST_DOUBLE = 40;
  private static final long LOWER_CASE = Chunk.repeated(0x20);
  private static final long TRUE =
      LittleEndian.getPadded("true".getBytes(StandardCharsets.US_ASCII), 0);
  private static final long FALSE =
      LittleEndian.getPadded("false".getBytes(StandardCharsets.US_ASCII), 0);

  private PlainValueParser() {}

  /** Null if it gives up. The choice is null for a type that has just one notation. */
  public static @Nullable Vector read(
      ColumnFields cells, DataType type, @Nullable NotationChoice choice) {
    if (choice == null) {
      return type.kind() == TypeKind.BOOLEAN ? read(cells, type, PlainValueParser::truth) : null;
    } else if (choice.notation() instanceof DateNotation dates) {
      return !dates.takesIso()
          ? null
          : type.kind() == TypeKind.DATE
              ? read(cells, type, PlainValueParser::date)
              : type.equals(DataType.TIMESTAMP)
                  ? read(
                      cells,
                      type,
                      (bytes, from, to) ->
                          dates.isPlain(bytes, from, to, 0)
                              ? timestamp(bytes, from, to)
                              : NOT_PLAIN)
                  : null;
    }
    boolean takesPoint = choice.conventions() == NumberNotation.POINT;
    if (type.kind() == TypeKind.DOUBLE) {
      return readDoubles(cells, takesPoint);
    }
    return type.isFloating() ? readFloating(cells, takesPoint) : readExact(cells, type, takesPoint);
  }

  /** Gives a field's value as a long, or {@link #NOT_PLAIN}. */
  private interface Parser {
    long parse(byte[] bytes, int from, int to);
  }

  private static @Nullable LongVector readExact(
      ColumnFields cells, DataType type, boolean takesPoint) {
    int scale = type.scale();
    if (scale >= Decimals.LONG_DIGITS) {
      return null;
    }
    long greatest = type.greatestUnits().min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    LongVector whole = scale == 0 && !cells.hasNullText() ? readDigits(cells, type) : null;
    if (whole != null && whole.bounds().greatest() <= greatest) {
      return whole;
    }
    return read(
        cells,
        type,
        (bytes, from, to) -> {
          long units = number(bytes, from, to, scale, takesPoint);
          return units < -greatest || units > greatest ? NOT_PLAIN : units;
        });
  }

  /** For the commonest of columns: up to 16 digits or nothing. Its loop makes no call. */
  private static @Nullable LongVector readDigits(ColumnFields cells, DataType type) {
    FieldOffsets fields = cells.fields();
    byte[] bytes = fields.bytes();
    long[] values = new long[cells.size()];
    boolean[] nulls = new boolean[values.length];
    boolean hasNull = false;
    long all = 0;
    for (int row = 0; row < values.length; row++) {
      int from = fields.start(cells.fieldOf(row));
      int length = fields.end(cells.fieldOf(row)) - from;
      long value = 0;
      if (length == 0) {
        nulls[row] = true;
        hasNull = true;
      } else if (length <= Long.BYTES) {
        value = digits(bytes, from, length);
      } else {
        int lead = length - Long.BYTES;
        long high = lead <= Long.BYTES ? digits(bytes, from, lead) : -1;
        long low = digits(bytes, from + lead, Long.BYTES);
        value = (high | low) < 0 ? -1 : high * 100_000_000 + low;
      }
      if (value < 0) {
        return null;
      }
      values[row] = value;
      all |= value;
    }
    return new LongVector(
        type, values, values.length, hasNull ? nulls : null, new LongBounds(0, all));
  }

  private static @Nullable Vector readDoubles(ColumnFields cells, boolean takesPoint) {
    char[] buffer = new char[LONGEST_DOUBLE];
    LongVector bits =
        read(
            cells,
            DataType.BIGINT,
            (bytes, from, to) -> bitsOfDouble(bytes, from, to, takesPoint, buffer));
    if (bits == null) {
      return null;
    }
    double[] values = new double[bits.size()];
    Arrays.setAll(values, row -> Double.longBitsToDouble(bits.values()[row]));
    return new DoubleVector(values, values.length, bits.nulls());
  }

  private static @Nullable LongVector read(ColumnFields cells, DataType type, Parser parser) {
    FieldOffsets fields = cells.fields();
    byte[] bytes = fields.bytes();
    long[] values = new long[cells.size()];
    boolean[] nulls = null;
    for (int row = 0; row < values.length; row++) {
      int field = cells.fieldOf(row);
      int from = fields.start(field);
      int to = fields.end(field);
      if (from == to || cells.isNull(field)) {
        nulls = nulls == null ? new boolean[values.length] : nulls;
        nulls[row] = true;
        continue;
      }
      long value = parser.parse(bytes, from, to);
      if (value == NOT_PLAIN) {
        return null;
      }
      values[row] = value;
    }
    return new LongVector(type, values, values.length, nulls);
  }

  /** A bare NUMBER has no scale, so the usual ones are tried. */
  private static @Nullable Vector readFloating(ColumnFields cells, boolean takesPoint) {
    for (int scale : new int[] {0, 4, FloatingDecimal.PLACES}) {
      Vector units = readExact(cells, DataType.decimal(Decimals.LONG_DIGITS, scale), takesPoint);
      if (units != null) {
        return FloatingVectors.encode(units, scale);
      }
    }
    return null;
  }

  /** In units of the given scale. */
  private static long number(byte[] bytes, int from, int to, int scale, boolean takesPoint) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int point = takesPoint ? Chunk.find(bytes, '.', first, to) : to;
    int places = Math.max(0, to - point - 1);
    long units = unitsAround(bytes, first, point, to);
    if (units < 0 || places > scale || point - first + scale > Decimals.LONG_DIGITS) {
      return NOT_PLAIN;
    }
    return (first > from ? -units : units) * Decimals.powerOfTen(scale - places);
  }

  /** The digits on both sides of a point as one number, or -1. The point may lie at the end. */
  private static long unitsAround(byte[] bytes, int from, int point, int to) {
    return point == from && to <= point + 1
        ? -1
        : append(append(0, bytes, from, point), bytes, point + 1, to);
  }

  /** A number with more digits after it, or -1. One that overflows stays positive. */
  private static long append(long number, byte[] bytes, int from, int to) {
    for (int at = from; at < to && number >= 0; at += Long.BYTES) {
      int count = Math.min(Long.BYTES, to - at);
      long more = digits(bytes, at, count);
      number = more < 0 ? -1 : (number * Decimals.powerOfTen(count) + more) & Long.MAX_VALUE;
    }
    return number;
  }

  /** The value of one to eight digits, or -1. No branch depends on how many they are. */
  private static long digits(byte[] bytes, int from, int count) {
    long digits = (LittleEndian.get(bytes, from) ^ ZEROS) << (Byte.SIZE * (Long.BYTES - count));
    if (((digits | (digits + SIXES)) & HIGH_NIBBLES) != 0) {
      return -1;
    }
    long pairs = ((digits * (1 + (10 << 8))) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (1 + (10_000L << 32))) >>> 32;
  }

  /** Whether the ten bytes at an offset are a day as YYYY-MM-DD. */
  public static boolean startsWithDate(byte[] bytes, int from) {
    return date(bytes, from, from + ISO_DATE_BYTES) != NOT_PLAIN;
  }

  private static long date(byte[] bytes, int from, int to) {
    if (to - from != ISO_DATE_BYTES || bytes[from + 4] != '-' || bytes[from + 7] != '-') {
      return NOT_PLAIN;
    }
    int year = (int) digits(bytes, from, 4);
    int month = (int) digits(bytes, from + 5, 2);
    int day = (int) digits(bytes, from + 8, 2);
    return Days.exists(year, month, day) ? Days.of(year, month, day) : NOT_PLAIN;
  }

  /**
   * For a field that {@link DateNotation#isPlain}. Digits finer than a microsecond are rounded
   * elsewhere.
   */
  private static long timestamp(byte[] bytes, int from, int to) {
    long day = date(bytes, from, from + ISO_DATE_BYTES);
    if (day == NOT_PLAIN || to - from == ISO_DATE_BYTES) {
      return day == NOT_PLAIN ? day : day * Values.MICROS_PER_DAY;
    }
    long hour = digits(bytes, from + 11, 2);
    long minute = digits(bytes, from + 14, 2);
    long second = digits(bytes, from + 17, 2);
    int places = to - from - ISO_SECONDS_BYTES - 1;
    if (hour > 23 || minute > 59 || second > 59 || places > DataType.SECOND_PLACES) {
      return NOT_PLAIN;
    }
    long fraction =
        places < 0
            ? 0
            : digits(bytes, to - places, places)
                * Decimals.powerOfTen(DataType.SECOND_PLACES - places);
    return day * Values.MICROS_PER_DAY
        + (3600 * hour + 60 * minute + second) * Values.MICROS_PER_SECOND
        + fraction;
  }

  /** Whether a field is true or false, in either case. */
  public static boolean isTruth(byte[] bytes, int from, int to) {
    return truth(bytes, from, to) != NOT_PLAIN;
  }

  private static long truth(byte[] bytes, int from, int to) {
    long word = LittleEndian.get(bytes, from) | LOWER_CASE;
    return to - from == 4 && (word & 0xFFFFFFFFL) == TRUE
        ? 1
        : to - from == 5 && (word & 0xFFFFFFFFFFL) == FALSE ? 0 : NOT_PLAIN;
  }

  /**
   * For digits with at most a minus, a point and an exponent. The bits of minus zero say that it is
   * no such.
   */
  private static long bitsOfDouble(
      byte[] bytes, int from, int to, boolean takesPoint, char[] buffer) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int point = takesPoint ? Chunk.find(bytes, '.', first, to) : to;
    long units = unitsAround(bytes, first, point, to);
    int places = Math.max(0, to - point - 1);
    if (to - from > buffer.length
        || (units < 0 && !(takesPoint && hasExponent(bytes, first, to)))) {
      return NOT_PLAIN;
    } else if (point - first + places <= Decimals.LONG_DIGITS && units >= 0 && units < 1L << 53) {
      // Both are doubles exactly, so their quotient is rounded once.
      return Double.doubleToRawLongBits(
          (double) (first > from ? -units : units) / (double) Decimals.powerOfTen(places));
    }
    for (int at = from; at < to; at++) {
      buffer[at - from] = (char) bytes[at];
    }
    return Double.doubleToRawLongBits(
        NumberInput.parseDouble(buffer, 0, to - from, /* useFastParser= */ true));
  }

  /** Whether it is like 1.5e-07. With two digits in the exponent, no double is out of range. */
  private static boolean hasExponent(byte[] bytes, int from, int to) {
    int letter = Math.min(Chunk.find(bytes, 'e', from, to), Chunk.find(bytes, 'E', from, to));
    int first = bytes[letter + 1] == '-' || bytes[letter + 1] == '+' ? letter + 2 : letter + 1;
    return (to - first == 1 || to - first == 2)
        && digits(bytes, first, to - first) >= 0
        && unitsAround(bytes, from, Chunk.find(bytes, '.', from, letter), letter) >= 0;
  }
}
