package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import org.jspecify.annotations.Nullable;

/** Values of a discrete type, each a count of the type's unit (see {@link Values}). */
public final class LongVector extends Vector {
  /** The {@link #bits} that any long has at most. */
  public static final int ALL_BITS = 63;

  private final long[] values;
  private final int bits;

  public LongVector(DataType type, long[] values, int size, boolean @Nullable [] nulls) {
    this(type, values, size, nulls, ALL_BITS);
  }

  /** A vector whose values are known to have at most so many {@link #bits}. */
  public LongVector(DataType type, long[] values, int size, boolean @Nullable [] nulls, int bits) {
    super(type, size, nulls);
    this.values = values;
    this.bits = bits;
  }

  /** How many bits a value has beside its sign. */
  public static int bitsOf(long value) {
    return 64 - Long.numberOfLeadingZeros(value ^ (value >> 63));
  }

  public long[] values() {
    return values;
  }

  /**
   * No value, even at a NULL row, has more bits than this beside its sign. A scan knows it for
   * free, and it spares arithmetic the checks for overflow.
   */
  public int bits() {
    return bits;
  }

  /** The same vector, with no more {@link #bits} than its values really have. */
  public LongVector measured() {
    long all = 0;
    for (int row = 0; row < size(); row++) {
      all |= values[row] ^ (values[row] >> 63);
    }
    return new LongVector(type(), values, size(), nulls(), bitsOf(all));
  }

  @Override
  Object valueAt(int row) {
    return Values.fromUnits(values[row], type());
  }

  @Override
  public LongVector take(int[] rows, int count) {
    return new LongVector(
        type(), RowNumbers.take(values, rows, count), count, takeNulls(rows, count), bits);
  }

  @Override
  public LongVector withNulls(boolean @Nullable [] nulls) {
    return new LongVector(type(), values, size(), nulls, bits);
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
