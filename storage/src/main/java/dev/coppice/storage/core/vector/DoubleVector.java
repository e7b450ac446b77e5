package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values of type DOUBLE. */
public final class DoubleVector extends Vector {
  private final double[] values;

  public DoubleVector(double[] values, int size, boolean @Nullable [] nulls) {
    super(DataType.DOUBLE, size, nulls);
    this.values = values;
  }

  public double[] values() {
    return values;
  }

  @Override
  Object valueAt(int row) {
    return values[row];
  }

  @Override
  public DoubleVector take(int[] rows, int count) {
    double[] taken = new double[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new DoubleVector(taken, count, takeNulls(rows, count));
  }

  @Override
  Vector copy(int from, int count) {
    return nulls() != null
        ? super.copy(from, count)
        : new DoubleVector(Arrays.copyOfRange(values, from, from + count), count, null);
  }

  @Override
  public DoubleVector withNulls(boolean @Nullable [] nulls) {
    return new DoubleVector(values, size(), nulls);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Values.compareDoubles(values[row], ((DoubleVector) other).values[otherRow]);
  }

  @Override
  public long bytes() {
    return 9L * size();
  }
}
