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
public record Scheme(
    Method method, List<Integer> columns, @Nullable Interval interval, boolean automatic) {
  public static Scheme of(Method method, List<Integer> columns) {
    return new Scheme(method, List.copyOf(columns), null, false);
  }

  /** Whether inserts make partitions. */
  public boolean grows() {
    return interval != null || automatic;
  }

  public Scheme withInterval(@Nullable Interval next) {
    return new Scheme(method, columns, next, automatic);
  }

  public Scheme renumbered(IntUnaryOperator column) {
    return new Scheme(
        method, columns.stream().map(column::applyAsInt).toList(), interval, automatic);
  }
}
