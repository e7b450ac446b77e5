package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores doubles as decimals if that gives each of them back, bit for bit, and else as they are.
 */
final class DoubleEncoder {
  /** Larger counts would save too little. */
  private static final double MOST_UNITS = 1L << 47;

  private DoubleEncoder() {}

  static Encoding encode(List<Vector> pieces, int rowCount, int valueCount) {
    for (int places = 0; valueCount > 0 && places <= Decimals.LONG_DIGITS; places++) {
      double divisor = (double) Decimals.powerOfTen(places);
      List<LongVector> counts = new ArrayList<>();
      for (Vector piece : pieces) {
        LongVector units = inUnits((DoubleVector) piece, divisor);
        if (units == null) {
          break;
        }
        counts.add(units);
      }
      if (counts.size() == pieces.size()) {
        return asDecimals(counts, places, rowCount, valueCount);
      }
    }
    return asTheyAre(pieces, rowCount, valueCount);
  }

  /** Null unless every value is a whole count of {@code 1 / divisor}. Most trials fail at once. */
  private static @Nullable LongVector inUnits(DoubleVector piece, double divisor) {
    YieldPoint.pass();
    double[] values = piece.values();
    long[] counts = null;
    for (int row = 0; row < piece.size(); row++) {
      if (!piece.isNull(row)) {
        long units = (long) Math.rint(values[row] * divisor);
        if (Math.abs((double) units) > MOST_UNITS
            || Double.compare((double) units / divisor, values[row]) != 0) {
          return null;
        }
        counts = counts == null ? new long[piece.size()] : counts;
        counts[row] = units;
      }
    }
    return new LongVector(
        DataType.BIGINT,
        counts == null ? new long[piece.size()] : counts,
        piece.size(),
        piece.nulls());
  }

  private static Encoding asDecimals(
      List<LongVector> counts, int places, int rowCount, int valueCount) {
    double divisor = (double) Decimals.powerOfTen(places);
    Encoding encoding =
        NumberEncoder.encode(
            counts,
            rowCount,
            valueCount,
            new ArrowColumn.Builder()
                .encoding(ColumnEncoding.DECIMAL_DOUBLE)
                .property(FieldProperties.PLACES, places),
            units -> SketchHashes.ofBits(RowSorter.orderedBits((double) units / divisor)));
    long[] ends = ((LongVector) encoding.extremes()).values();
    double[] extremes = {(double) ends[0] / divisor, (double) ends[1] / divisor};
    return new Encoding(
        encoding.column(), new DoubleVector(extremes, 2, null), encoding.distinct());
  }

  private static Encoding asTheyAre(List<Vector> pieces, int rowCount, int valueCount) {
    byte[] bytes = new byte[Double.BYTES * rowCount];
    DistinctSketch.Builder sketch = new DistinctSketch.Builder(valueCount);
    List<Vector> extremes = new ArrayList<>();
    int offset = 0;
    for (Vector piece : pieces) {
      extremes.add(add((DoubleVector) piece, bytes, offset, sketch));
      offset += Double.BYTES * piece.size();
    }
    return new Encoding(
        new ArrowColumn.Builder()
            .encoding(ColumnEncoding.FLOAT64)
            .part(ColumnPart.VALUES, ByteBuffer.wrap(bytes)),
        Vectors.concat(DataType.DOUBLE, extremes),
        sketch.build());
  }

  /** Returns the piece's least and greatest value, if it has any. */
  private static Vector add(
      DoubleVector piece, byte[] bytes, int offset, DistinctSketch.Builder sketch) {
    double[] values = piece.values();
    int[] rows = new int[2];
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < piece.size(); row++) {
      if (!piece.isNull(row)) {
        LittleEndian.set(
            bytes, offset + Double.BYTES * row, Double.doubleToRawLongBits(values[row]));
        long bits = RowSorter.orderedBits(values[row]);
        sketch.add(SketchHashes.ofBits(bits));
        if (bits < least) {
          least = bits;
          rows[0] = row;
        }
        if (bits > greatest) {
          greatest = bits;
          rows[1] = row;
        }
      }
    }
    return piece.take(rows, least > greatest ? 0 : 2);
  }
}
