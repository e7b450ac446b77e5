package dev.coppice.storage.partition;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A PARTITION BY or SUBPARTITION BY clause.
 *
 * @param columns the positions of the key's columns in the table
 * @param interval the width of the range partitions that are made as rows need them
 * @param automatic whether a key that no list has gets a partition of its own
 */
public record PartitionScheme(
    PartitionMethod method,
    List<Integer> columns,
    @Nullable PartitionInterval interval,
    boolean automatic) {
  public static PartitionScheme of(PartitionMethod method, List<Integer> columns) {
    return new PartitionScheme(method, List.copyOf(columns), null, false);
  }

  /** Whether inserts make partitions. */
  public boolean grows() {
    return interval != null || automatic;
  }

  public PartitionScheme withInterval(@Nullable PartitionInterval next) {
    return new PartitionScheme(method, columns, next, automatic);
  }

  public PartitionScheme renumbered(IntUnaryOperator column) {
    return new PartitionScheme(
        method, columns.stream().map(column::applyAsInt).toList(), interval, automatic);
  }
}
