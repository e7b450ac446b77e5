package dev.coppice.storage.format.column;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ArrowType;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.Map;

/** Doubles, as they are. */
final class DoubleColumn extends StoredColumn {
  private final DoubleBuffer values;

  DoubleColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    values = arrow.buffers().get(1).asDoubleBuffer();
  }

  static Encoding encode(DoubleVector doubles) {
    ByteBuffer encoded = ArrowColumn.allocate(8 * doubles.size());
    for (int row = 0; row < doubles.size(); row++) {
      encoded.putDouble(8 * row, doubles.isNull(row) ? 0 : doubles.values()[row]);
    }
    return new Encoding(ArrowType.FLOAT64, Map.of(), List.of(encoded), List.of());
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    double[] read = new double[rows.size()];
    if (rows.isRun()) {
      values.get(rows.row(0), read);
    } else {
      for (int i = 0; i < read.length; i++) {
        read[i] = values.get(rows.row(i));
      }
    }
    return new DoubleVector(read, read.length, validity().nullsAt(rows));
  }
}
