package dev.coppice.storage.vector;

import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Values;
import org.jspecify.annotations.Nullable;

/** Values of a discrete type, each a count of the type's unit (see {@link Values}). */
public final class LongVector extends Vector {
  private final long[] values;

  public LongVector(DataType type, long[] values, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.values = values;
  }

  public long[] values() {
    return values;
  }

  @Override
  Object valueAt(int row) {
    return Values.fromUnits(values[row], type());
  }

  @Override
  public LongVector take(int[] rows, int count) {
    return new LongVector(type(), Rows.take(values, rows, count), count, takeNulls(rows, count));
  }

  @Override
  public LongVector withNulls(boolean @Nullable [] nulls) {
    return new LongVector(type(), values, size(), nulls);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return other instanceof LongVector longs
        ? Long.compare(values[row], longs.values[otherRow])
        : -other.compare(otherRow, this, row);
  }

  @Override
  public long bytes() {
    return 9L * size();
  }
}
