package dev.coppice.spark.write;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The different keys among the rows of a dynamic overwrite. They all go to the driver. */
final class OverwrittenKeys implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST = 1_000_000;

  private final HashSet<List<@Nullable Object>> keys = new HashSet<>();

  /** The rows come sorted, so most are like the one before. */
  void addAll(List<Vector> columns, int rowCount) {
    for (int row = 0; row < rowCount; row++) {
      if (row == 0 || !repeats(columns, row)) {
        keys.add(keyAt(columns, row));
      }
    }
    requireFew();
  }

  void addAll(OverwrittenKeys other) {
    keys.addAll(other.keys);
    requireFew();
  }

  private static boolean repeats(List<Vector> columns, int row) {
    for (Vector column : columns) {
      boolean isNull = column.isNull(row);
      if (isNull != column.isNull(row - 1)
          || (!isNull && column.compare(row, column, row - 1) != 0)) {
        return false;
      }
    }
    return true;
  }

  private void requireFew() {
    if (keys.size() > MOST) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "a dynamic overwrite can replace at most %s different keys; say what to replace with REPLACE WHERE"
              .formatted(MOST));
    }
  }

  boolean isEmpty() {
    return keys.isEmpty();
  }

  boolean contains(List<Vector> columns, int row) {
    return keys.contains(keyAt(columns, row));
  }

  /** The values that one column of the key has. */
  RangeSet valuesAt(int ordinal, DataType type) {
    List<Range> points = new ArrayList<>();
    for (List<@Nullable Object> key : keys) {
      Object value = key.get(ordinal);
      if (value != null) {
        points.add(Range.point(value));
      }
    }
    return RangeSet.of(type, points).withNull(points.size() < keys.size());
  }

  private static List<@Nullable Object> keyAt(List<Vector> columns, int row) {
    List<@Nullable Object> key = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      key.add(canonical(column.get(row)));
    }
    return key;
  }

  /** Values that are equal in SQL must be so in Java. */
  private static @Nullable Object canonical(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    }
    return Objects.equals(value, -0.0) ? (Object) 0.0 : value;
  }
}
