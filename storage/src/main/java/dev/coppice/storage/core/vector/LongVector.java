package dev.coppice.storage.core.vector;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values of a discrete type, each a count of the type's unit (see {@link Values}). */
public final class LongVector extends Vector {
  /** The {@link #bits} that any long has at most. */
  public static final int ALL_BITS = 63;

  /** Just one of these two is there. */
  private final long @Nullable [] values;

  private final @Nullable PackedLongs packed;
  private final LongBounds bounds;

  public LongVector(DataType type, long[] values, int size, boolean @Nullable [] nulls) {
    this(type, values, size, nulls, LongBounds.ALL);
  }

  /** A vector whose values are known to have at most so many {@link #bits}. */
  public LongVector(DataType type, long[] values, int size, boolean @Nullable [] nulls, int bits) {
    this(type, values, size, nulls, LongBounds.ofBits(bits));
  }

  /** A vector whose values are known to lie within some {@link #bounds}. */
  public LongVector(
      DataType type, long[] values, int size, boolean @Nullable [] nulls, LongBounds bounds) {
    this(type, values, null, size, nulls, bounds);
  }

  public LongVector(
      DataType type, PackedLongs packed, int size, boolean @Nullable [] nulls, LongBounds bounds) {
    this(type, null, packed, size, nulls, bounds);
  }

  private LongVector(
      DataType type,
      long @Nullable [] values,
      @Nullable PackedLongs packed,
      int size,
      boolean @Nullable [] nulls,
      LongBounds bounds) {
    super(type, size, nulls);
    this.values = values;
    this.packed = packed;
    this.bounds = bounds;
  }

  /** How many bits a value has beside its sign. */
  public static int bitsOf(long value) {
    return 64 - Long.numberOfLeadingZeros(value ^ (value >> 63));
  }

  public long[] values() {
    return values != null ? values : requireNonNull(packed).unpacked();
  }

  /** The values as they were stored, if the vector has them so. */
  public @Nullable PackedLongs packed() {
    return packed;
  }

  /**
   * No value, even at a NULL row, lies outside these. A scan knows them for free, and they spare
   * arithmetic the checks for overflow.
   */
  public LongBounds bounds() {
    return bounds;
  }

  /** No value, even at a NULL row, has more bits than this beside its sign. */
  public int bits() {
    return Math.max(bitsOf(bounds.least()), bitsOf(bounds.greatest()));
  }

  /** The same vector, with {@link #bounds} that its values really reach. */
  public LongVector measured() {
    LongBounds reached =
        size() == 0 ? new LongBounds(0, 0) : LongBounds.of(values(), null, 0, size());
    return new LongVector(type(), values(), size(), nulls(), reached);
  }

  /** The values, which must fit ints. */
  public int[] toInts() {
    long[] longs = values();
    int[] ints = new int[size()];
    for (int row = 0; row < ints.length; row++) {
      ints[row] = (int) longs[row];
    }
    return ints;
  }

  /** The rows where this condition is false or NULL. */
  public boolean[] notTrue() {
    long[] truths = values();
    boolean[] isFalse = new boolean[size()];
    for (int row = 0; row < isFalse.length; row++) {
      isFalse[row] = truths[row] == 0;
    }
    return requireNonNull(RowNumbers.eitherNull(isFalse, nulls(), size()));
  }

  /** The same values packed as bytes, if their bounds allow it. */
  public LongVector inBytes() {
    if (!bounds.spansAtMost(1 << Byte.SIZE)) {
      return this;
    }
    long[] longs = values();
    byte[] codes = new byte[size()];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = (byte) (longs[row] - bounds.least());
    }
    return new LongVector(
        type(), new PackedLongs(codes, size(), bounds.least(), 1), size(), nulls(), bounds);
  }

  /** The same values in another type. */
  public LongVector as(DataType type) {
    return new LongVector(type, values, packed, size(), nulls(), bounds);
  }

  @Override
  Object valueAt(int row) {
    return Values.fromUnits(values()[row], type());
  }

  @Override
  public LongVector take(int[] rows, int count) {
    long[] taken =
        packed == null ? RowNumbers.take(values(), rows, count) : packed.take(rows, count);
    return new LongVector(type(), taken, count, takeNulls(rows, count), bounds);
  }

  @Override
  Vector copy(int from, int count) {
    return values == null || nulls() != null
        ? super.copy(from, count)
        : new LongVector(
            type(), Arrays.copyOfRange(values, from, from + count), count, null, bounds);
  }

  @Override
  public LongVector select(int[] rows, int count) {
    return packed == null || packed.positions() != null
        ? take(rows, count)
        : new LongVector(type(), packed.at(rows, count), count, takeNulls(rows, count), bounds);
  }

  @Override
  Vector compacted() {
    return packed == null ? this : new LongVector(type(), values(), size(), nulls(), bounds);
  }

  @Override
  public LongVector withNulls(boolean @Nullable [] nulls) {
    return new LongVector(type(), values, packed, size(), nulls, bounds);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return other instanceof LongVector longs
        ? Long.compare(values()[row], longs.values()[otherRow])
        : -other.compare(otherRow, this, row);
  }

  @Override
  public long bytes() {
    return 9L * size() + (packed == null ? 0 : packed.bytes());
  }
}
