package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one column. A vector is immutable: it takes over the arrays that it is given, and
 * hands them to kernels, which only read them. So vectors can be shared, and kept for any time.
 *
 * <p>The arrays may be longer than {@link #size}. What they hold at a NULL row means nothing, so a
 * kernel that can fail must pass over those rows.
 *
 * <p>A decimal vector's type gives its <em>working scale</em>, which may be less than the declared
 * one (see {@link DataType#narrowedToScale}). All the vectors of one column of one pipeline have
 * the same type; whether they are {@link LongVector} or {@link WideVector} can differ from batch to
 * batch.
 */
public abstract sealed class Vector
    permits LongVector, WideVector, DoubleVector, TextVector, SumVector {
  private final DataType type;
  private final int size;
  private final boolean @Nullable [] nulls;

  Vector(DataType type, int size, boolean @Nullable [] nulls) {
    this.type = type;
    this.size = size;
    this.nulls = nulls;
  }

  public final DataType type() {
    return type;
  }

  public final int size() {
    return size;
  }

  /** Which rows are NULL; null itself when it is known that none is. */
  public final boolean @Nullable [] nulls() {
    return nulls;
  }

  public final boolean hasNull() {
    return nulls != null && RowNumbers.notNull(this).length < size;
  }

  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** One row as an object (see {@link Values}). Too slow for loops over bulk data. */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : valueAt(row);
  }

  abstract Object valueAt(int row);

  /** The given rows, in that order. Rows may repeat. */
  public abstract Vector take(int[] rows, int count);

  /** As {@link #take}, but it may keep the list and all its own values, to spare the copying. */
  public Vector select(int[] rows, int count) {
    return take(rows, count);
  }

  /** The same values, with exactly these rows NULL. */
  public abstract Vector withNulls(boolean @Nullable [] nulls);

  /** Orders two rows that are not NULL. The other vector has the same working type. */
  public abstract int compare(int row, Vector other, int otherRow);

  /** The same rows, no longer holding on to data that they mostly do not use. */
  Vector compacted() {
    return this;
  }

  /** About how much heap the vector holds. */
  public abstract long bytes();

  public final Vector slice(int from, int count) {
    return from == 0 && count == size ? this : copy(from, count);
  }

  Vector copy(int from, int count) {
    return take(RowNumbers.range(from, count), count);
  }

  /** The rows that have a value. */
  public final Vector withoutNulls() {
    if (nulls == null) {
      return this;
    }
    int[] rows = RowNumbers.notNull(this);
    return take(rows, rows.length);
  }

  final boolean @Nullable [] takeNulls(int[] rows, int count) {
    return RowNumbers.takeNulls(nulls, rows, count);
  }
}
