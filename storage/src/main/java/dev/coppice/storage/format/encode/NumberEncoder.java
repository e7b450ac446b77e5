package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import dev.coppice.storage.format.codes.CodeWriter;
import java.math.BigInteger;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes longs by frame of reference, less a common power of ten. One pass finds the bounds, and a
 * second makes the codes and the sketch.
 */
final class NumberEncoder {
  /** So few rows' codes stay in the processor's nearest cache. */
  private static final int RUN_ROWS = 2048;

  /** For each power of five, what multiplies it to 1 in 64 bits. That divides its multiples. */
  private static final long[] INVERSES =
      IntStream.rangeClosed(0, Decimals.LONG_DIGITS)
          .mapToLong(
              n -> BigInteger.valueOf(5).pow(n).modInverse(BigInteger.TWO.pow(64)).longValue())
          .toArray();

  private final LongUnaryOperator hash;
  private final int zeros;
  private final long divisor;
  private final long base;
  private final CodeWriter codes;
  private final DistinctSketch.Builder sketch;

  /** By code, if the codes are few: marking one is much quicker than hashing it. */
  private final boolean @Nullable [] occurs;

  private NumberEncoder(
      LongUnaryOperator hash, int zeros, LongBounds extent, int rowCount, int valueCount) {
    this.hash = hash;
    this.zeros = zeros;
    divisor = Decimals.powerOfTen(zeros);
    base = extent.isEmpty() ? 0 : extent.least() / divisor;
    long greatest = extent.isEmpty() ? 0 : extent.greatest() / divisor - base;
    codes = new CodeWriter(rowCount, greatest);
    sketch = new DistinctSketch.Builder(valueCount);
    occurs = greatest >= 0 && greatest <= valueCount / 2 ? new boolean[(int) greatest + 1] : null;
  }

  static Encoding encode(List<LongVector> pieces, int rowCount, int valueCount) {
    DataType type = pieces.get(0).type();
    int scale = type.isDecimal() ? type.scale() : 0;
    return encode(
        pieces,
        rowCount,
        valueCount,
        new ArrowColumn.Builder(),
        units -> SketchHashes.ofUnits(units, scale));
  }

  /** Encodes longs that stand for something else, which has the given hash. */
  static Encoding encode(
      List<LongVector> pieces,
      int rowCount,
      int valueCount,
      ArrowColumn.Builder column,
      LongUnaryOperator hash) {
    BlockBounds blocks = new BlockBounds(rowCount);
    int zeros = Decimals.LONG_DIGITS;
    for (LongVector piece : pieces) {
      blocks.add(piece.values(), piece.nulls(), piece.size());
      zeros = commonZeros(piece, zeros);
    }
    YieldPoint.pass();
    DataType type = pieces.get(0).type();
    LongBounds extent = blocks.whole();
    NumberEncoder encoder = new NumberEncoder(hash, zeros, extent, rowCount, valueCount);
    if (valueCount > 0) {
      encoder.addAll(pieces, new long[Math.min(RUN_ROWS, rowCount)]);
    }
    column
        .encoding(ColumnEncoding.FRAME_OF_REFERENCE)
        .property(FieldProperties.SCALE, type.scale() - zeros)
        .property(FieldProperties.BASE, encoder.base)
        .part(ColumnPart.ZONE_MAP, blocks.toZoneMap(encoder.divisor));
    encoder.codes.finish().addTo(column);
    long[] ends = {extent.least(), extent.greatest()};
    return new Encoding(
        column, new LongVector(type, ends, extent.isEmpty() ? 0 : 2, null), encoder.sketch.build());
  }

  /** How many zeros all the values end in, up to a limit. */
  private static int commonZeros(LongVector piece, int limit) {
    int zeros = limit;
    for (int row = 0; zeros > 0; zeros--) {
      row = firstIndivisible(piece, row, zeros);
      if (row == piece.size()) {
        break;
      }
    }
    return zeros;
  }

  private static int firstIndivisible(LongVector piece, int from, int zeros) {
    long[] values = piece.values();
    long inverse = INVERSES[zeros];
    long lowBits = (1L << zeros) - 1;
    long most = Long.MAX_VALUE / Decimals.powerOfTen(zeros);
    for (int row = from; row < piece.size(); row++) {
      long quotient = (values[row] >> zeros) * inverse;
      if (((values[row] & lowBits) != 0 || quotient > most || quotient < -most)
          && !piece.isNull(row)) {
        return row;
      }
    }
    return piece.size();
  }

  private void addAll(List<LongVector> pieces, long[] run) {
    for (LongVector piece : pieces) {
      for (int from = 0; from < piece.size(); from += run.length) {
        int count = Math.min(run.length, piece.size() - from);
        toCodes(piece, from, count, run);
        codes.add(run, count);
        if (occurs == null) {
          hash(run, dropRepeats(run, count));
        } else {
          mark(run, count, occurs);
        }
      }
    }
    for (int code = 0; occurs != null && code < occurs.length; code++) {
      if (occurs[code]) {
        sketch.add(hashOf(code));
      }
    }
  }

  /** A NULL gets the code 0, which some value has too, so the sketch need not tell them apart. */
  private void toCodes(LongVector piece, int from, int count, long[] run) {
    long[] values = piece.values();
    long least = base;
    if (zeros == 0) {
      for (int i = 0; i < count; i++) {
        run[i] = values[from + i] - least;
      }
    } else {
      int shift = zeros;
      long inverse = INVERSES[shift];
      for (int i = 0; i < count; i++) {
        run[i] = (values[from + i] >> shift) * inverse - least;
      }
    }
    boolean[] nulls = piece.nulls();
    for (int i = 0; nulls != null && i < count; i++) {
      run[i] &= nulls[from + i] ? 0 : -1L;
    }
  }

  private static void mark(long[] run, int count, boolean[] occurs) {
    for (int i = 0; i < count; i++) {
      occurs[(int) run[i]] = true;
    }
  }

  /** Leaves out each code that equals the one before it, and returns how many remain. */
  private static int dropRepeats(long[] run, int count) {
    int kept = 1;
    long last = run[0];
    for (int i = 1; i < count; i++) {
      long change = run[i] ^ last;
      last = run[i];
      run[kept] = last;
      kept += (int) ((change | -change) >>> 63);
    }
    return kept;
  }

  private void hash(long[] run, int count) {
    for (int i = 0; i < count; i++) {
      sketch.add(hashOf(run[i]));
    }
  }

  private long hashOf(long code) {
    return hash.applyAsLong((code + base) * divisor);
  }
}
