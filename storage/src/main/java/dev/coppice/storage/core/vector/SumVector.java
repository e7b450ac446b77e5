package dev.coppice.storage.core.vector;

import org.jspecify.annotations.Nullable;

/**
 * An aggregate that a scan has computed in place of reading a column: the sum of so many rows, none
 * of them NULL. The rows' own values are not there, and asking for them is an error.
 */
public final class SumVector extends Vector {
  private final Vector sum;

  /** The sum is a vector of one row, in the column's working type. */
  public SumVector(Vector sum, int rowCount) {
    super(sum.type(), rowCount, null);
    this.sum = sum;
  }

  public Vector sum() {
    return sum;
  }

  @Override
  Object valueAt(int row) {
    throw noRows();
  }

  @Override
  public Vector take(int[] rows, int count) {
    throw noRows();
  }

  @Override
  public Vector withNulls(boolean @Nullable [] nulls) {
    throw noRows();
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    throw noRows();
  }

  @Override
  public long bytes() {
    return sum.bytes();
  }

  private static IllegalStateException noRows() {
    return new IllegalStateException("the scan has kept only the sum of these rows");
  }
}
