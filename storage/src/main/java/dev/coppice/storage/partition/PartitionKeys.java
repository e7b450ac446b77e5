package dev.coppice.storage.partition;

import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Partition keys as lists of single values, one for each column. */
public final class PartitionKeys {
  private PartitionKeys() {}

  /** The key of one row. */
  public static List<@Nullable Object> at(List<Vector> columns, int row) {
    List<@Nullable Object> key = new ArrayList<>();
    columns.forEach(column -> key.add(column.get(row)));
    return key;
  }

  /** Orders keys and limits by column: values, then NULL, then the MAXVALUE that ends a limit. */
  public static int compare(
      List<? extends @Nullable Object> left, List<? extends @Nullable Object> right) {
    for (int at = 0; at < Math.min(left.size(), right.size()); at++) {
      Object one = left.get(at);
      Object other = right.get(at);
      int order =
          one == null || other == null
              ? Boolean.compare(one == null, other == null)
              : Values.compare(one, other);
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(right.size(), left.size());
  }

  /** As {@code 1}, or {@code (1, 'a')}. */
  public static String toSql(List<? extends @Nullable Object> key) {
    List<String> values = new ArrayList<>();
    key.forEach(value -> values.add(Values.toSql(value)));
    return values.size() == 1 ? values.get(0) : "(" + String.join(", ", values) + ")";
  }
}
