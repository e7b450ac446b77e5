package dev.coppice.storage.core.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lists of row numbers, and NULL masks. */
public final class RowNumbers {
  private RowNumbers() {}

  /** The numbers {@code from, from + 1, ...}. */
  public static int[] range(int from, int count) {
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  /** The rows that have a value. */
  public static int[] notNull(Vector values) {
    boolean[] nulls = values.nulls();
    return nulls == null ? range(0, values.size()) : where(nulls, false, values.size());
  }

  /** The rows whose flag has the wanted value. */
  public static int[] where(boolean[] flags, boolean wanted, int count) {
    int[] rows = new int[count];
    int found = 0;
    for (int row = 0; row < count; row++) {
      rows[found] = row;
      found += flags[row] == wanted ? 1 : 0;
    }
    return Arrays.copyOf(rows, found);
  }

  public static int[] take(int[] values, int[] rows, int count) {
    int[] taken = new int[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return taken;
  }

  public static long[] take(long[] values, int[] rows, int count) {
    long[] taken = new long[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return taken;
  }

  /** The rows that are NULL in either mask. The result may be one of the two. */
  @SuppressWarnings("ShortCircuitBoolean") // A branch for each row would often be misguessed.
  public static boolean @Nullable [] eitherNull(
      boolean @Nullable [] left, boolean @Nullable [] right, int count) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    boolean[] either = new boolean[count];
    for (int row = 0; row < count; row++) {
      either[row] = left[row] | right[row];
    }
    return either;
  }

  /** The NULL marks of some rows; null if none of them is NULL. */
  public static boolean @Nullable [] takeNulls(boolean @Nullable [] nulls, int[] rows, int count) {
    if (nulls == null) {
      return null;
    }
    boolean[] taken = new boolean[count];
    boolean any = false;
    for (int i = 0; i < count; i++) {
      taken[i] = nulls[rows[i]];
      any |= taken[i];
    }
    return any ? taken : null;
  }

  /** Whether no number is the -1 that stands for a missing row. */
  public static boolean noneNegative(int[] rows) {
    int signs = 0;
    for (int row : rows) {
      signs |= row;
    }
    return signs >= 0;
  }
}
