package dev.coppice.storage.format.column;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import java.nio.DoubleBuffer;

/** Doubles, as they are. */
final class DoubleColumn extends StoredColumn {
  private final DoubleBuffer values;

  DoubleColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    values = arrow.buffers().get(1).asDoubleBuffer();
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
