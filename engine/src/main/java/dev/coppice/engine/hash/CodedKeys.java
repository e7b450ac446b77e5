package dev.coppice.engine.hash;

import dev.coppice.storage.vector.Extent;
import dev.coppice.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of some rows, column by column, as {@link KeyCoder} codes them. It can grow. */
final class CodedKeys {
  private final long[][] codes;
  private final boolean[] @Nullable [] nulls;
  private int size;

  /** No rows yet. */
  CodedKeys(int columns) {
    codes = new long[columns][16];
    nulls = new boolean[columns][];
  }

  CodedKeys(List<KeyCoder> coders, List<Vector> keys, int size, boolean adding) {
    this.codes = new long[keys.size()][];
    this.nulls = new boolean[keys.size()][];
    this.size = size;
    for (int column = 0; column < codes.length; column++) {
      codes[column] = coders.get(column).encode(keys.get(column), adding);
      nulls[column] = keys.get(column).nulls();
    }
  }

  int size() {
    return size;
  }

  int columns() {
    return codes.length;
  }

  long[] codes(int column) {
    return codes[column];
  }

  boolean @Nullable [] nulls(int column) {
    return nulls[column];
  }

  Extent extent(int column) {
    return Extent.of(codes[column], nulls[column], 0, size);
  }

  long bytes() {
    return codes.length == 0 ? 0 : 9L * codes.length * codes[0].length;
  }

  /** Adds a row of another, with code 0 where it is NULL, and returns its number. */
  int append(CodedKeys source, int row) {
    for (int column = 0; column < codes.length; column++) {
      if (size == codes[column].length) {
        codes[column] = Arrays.copyOf(codes[column], 2 * size);
        nulls[column] = nulls[column] == null ? null : Arrays.copyOf(nulls[column], 2 * size);
      }
      if (source.isNull(column, row)) {
        if (nulls[column] == null) {
          nulls[column] = new boolean[codes[column].length];
        }
        nulls[column][size] = true;
      } else {
        codes[column][size] = source.codes[column][row];
      }
    }
    return size++;
  }

  boolean matches(int row, CodedKeys other, int otherRow) {
    for (int column = 0; column < codes.length; column++) {
      boolean isNull = isNull(column, row);
      if (isNull != other.isNull(column, otherRow)
          || (!isNull && codes[column][row] != other.codes[column][otherRow])) {
        return false;
      }
    }
    return true;
  }

  private boolean isNull(int column, int row) {
    boolean[] mask = nulls[column];
    return mask != null && mask[row];
  }
}
