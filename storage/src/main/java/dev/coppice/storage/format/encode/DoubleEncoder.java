package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.format.arrow.ArrowType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Stores doubles as they are. */
final class DoubleEncoder {
  private DoubleEncoder() {}

  static Encoding encode(List<Vector> pieces, int rowCount, int valueCount) {
    byte[] bytes = new byte[Double.BYTES * rowCount];
    DistinctSketch.Builder sketch = new DistinctSketch.Builder(valueCount);
    List<Vector> extremes = new ArrayList<>();
    int offset = 0;
    for (Vector piece : pieces) {
      extremes.add(add((DoubleVector) piece, bytes, offset, sketch));
      offset += Double.BYTES * piece.size();
    }
    return new Encoding(
        ArrowType.FLOAT64,
        Map.of(),
        List.of(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN)),
        List.of(),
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
