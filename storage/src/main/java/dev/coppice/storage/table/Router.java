package dev.coppice.storage.table;

import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.set.Search;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Values;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the partition of each row of a table. */
final class Router {
  private final Table table;

  /** The partitions that rows may go to: all of them, or the one that the statement names. */
  private final int first;

  private final int last;
  private final boolean named;
  private @Nullable Vector bounds;

  Router(Table table, @Nullable String onlyPartition) {
    this.table = table;
    named = onlyPartition != null;
    first = onlyPartition == null ? 0 : table.positionOf(onlyPartition);
    last = named ? first : table.partitions().size() - 1;
  }

  /** Each row's partition, by position. */
  int[] route(Batch batch) {
    int[] positions = new int[batch.size()];
    if (!table.isPartitioned()) {
      return positions;
    }
    Vector keys = batch.column(table.partitionKey().getAsInt());
    Vector limits = boundsAs(keys.type());
    int position = 0;
    for (int row = 0; row < positions.length; row++) {
      if (keys.isNull(row)) {
        position = limits.size();
      } else if (!holds(limits, position, keys, row)) {
        int key = row;
        position = Search.first(limits.size(), at -> keys.compare(key, limits, at) < 0);
      }
      if (position < first || position > last) {
        throw misfit(keys.get(row));
      }
      positions[row] = position;
    }
    return positions;
  }

  /** Rows often come in key order, so the last row's partition is tried first. */
  private static boolean holds(Vector limits, int position, Vector keys, int row) {
    return (position == 0 || keys.compare(row, limits, position - 1) >= 0)
        && (position == limits.size() || keys.compare(row, limits, position) < 0);
  }

  /**
   * The bounds but MAXVALUE. One with more places than the keys have divides them as its ceiling.
   */
  private Vector boundsAs(DataType keyType) {
    if (bounds == null) {
      List<Object> values = new ArrayList<>();
      for (Partition partition : table.partitions()) {
        Object bound = partition.bound();
        if (bound != null) {
          values.add(
              bound instanceof BigDecimal decimal
                  ? decimal.setScale(keyType.scale(), RoundingMode.CEILING)
                  : bound);
        }
      }
      bounds = Vectors.of(keyType, values);
    }
    return bounds;
  }

  private CoppiceException misfit(@Nullable Object key) {
    Column column = table.columns().get(table.partitionKey().getAsInt());
    String row =
        column.name()
            + " = "
            + Values.toSql(key == null ? null : Values.asDeclared(key, column.type()));
    Partition highest = table.partitions().get(last);
    if (named) {
      return new CoppiceException(
          ErrorCode.KEY_OUTSIDE_PARTITION,
          "a row with %s does not belong in partition %s of %s; leave out the PARTITION clause to route it"
              .formatted(row, highest.name(), table.name()));
    }
    String advice =
        key == null
            ? "only a MAXVALUE partition takes NULL"
            : "the last, %s, ends before %s"
                .formatted(highest.name(), Values.toSql(highest.bound()));
    return new CoppiceException(
        ErrorCode.NO_PARTITION_FOR_KEY,
        "no partition of %s takes a row with %s: %s; use ALTER TABLE ... ADD PARTITION"
            .formatted(table.name(), row, advice));
  }
}
