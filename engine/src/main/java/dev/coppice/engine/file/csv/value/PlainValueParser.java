package dev.coppice.engine.file.csv.value;

import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.ColumnFields;
import dev.coppice.engine.file.csv.read.FieldOffsets;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigInteger;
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

  private PlainValueParser() {}

  /** Null if it gives up. */
  public static @Nullable Vector read(ColumnFields cells, DataType type, boolean takesPoint) {
    if (type.isFloating()) {
      return readFloating(cells, takesPoint);
    }
    boolean isDate = type.kind() == TypeKind.DATE;
    if (!isDate && !(type.isExactNumber() && type.scale() < Decimals.LONG_DIGITS)) {
      return null;
    }
    FieldOffsets fields = cells.fields();
    byte[] bytes = fields.bytes();
    long[] values = new long[cells.size()];
    boolean[] nulls = null;
    long greatest = type.greatestUnits().min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    for (int row = 0; row < values.length; row++) {
      int field = cells.fieldOf(row);
      int from = fields.start(field);
      int to = fields.end(field);
      if (from == to || cells.isNull(field)) {
        nulls = nulls == null ? new boolean[values.length] : nulls;
        nulls[row] = true;
        continue;
      }
      long value =
          isDate ? date(bytes, from, to) : number(bytes, from, to, type.scale(), takesPoint);
      if (value < -greatest || value > greatest) {
        return null;
      }
      values[row] = value;
    }
    return new LongVector(type, values, values.length, nulls);
  }

  /** A bare NUMBER has no scale, so the usual ones are tried. */
  private static @Nullable Vector readFloating(ColumnFields cells, boolean takesPoint) {
    for (int scale : new int[] {0, 4, FloatingDecimal.PLACES}) {
      Vector units = read(cells, DataType.decimal(Decimals.LONG_DIGITS, scale), takesPoint);
      if (units != null) {
        return FloatingVectors.encode(units, scale);
      }
    }
    return null;
  }

  /** In units of the given scale. */
  private static long number(byte[] bytes, int from, int to, int scale, boolean takesPoint) {
    if (scale == 0 && to - from <= Long.BYTES) {
      long whole = digits(bytes, from, to - from);
      if (whole >= 0) {
        return whole;
      }
    }
    int first = bytes[from] == '-' ? from + 1 : from;
    int point = to;
    long units = 0;
    for (int at = first; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        units = 10 * units + digit;
      } else if (bytes[at] == '.' && takesPoint && point == to) {
        point = at;
      } else {
        return NOT_PLAIN;
      }
    }
    int places = Math.max(0, to - point - 1);
    if (places > scale
        || point - first + places == 0
        || point - first + scale > Decimals.LONG_DIGITS) {
      return NOT_PLAIN;
    }
    return (first > from ? -units : units) * Decimals.powerOfTen(scale - places);
  }

  /** The value of one to eight digits, or -1. No branch depends on how many they are. */
  private static long digits(byte[] bytes, int from, int count) {
    long digits = (LittleEndian.get(bytes, from) ^ ZEROS) << (Byte.SIZE * (Long.BYTES - count));
    if (((digits | (digits + SIXES)) & HIGH_NIBBLES) != 0) {
      return -1;
    }
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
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
}
