package dev.coppice.spark.write;

import dev.coppice.spark.type.PushedFilter;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.PartitionMethod;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.filter.AlwaysTrue;
import org.apache.spark.sql.connector.expressions.filter.And;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/** Which rows a write removes. Where the table's own partitions end plays no part in that. */
public sealed interface Overwrite extends Serializable {
  /** None: it appends. */
  record Nothing() implements Overwrite {}

  /** Those that meet all the conditions, as the new rows must too. */
  record Where(List<PushedFilter> conditions) implements Overwrite {}

  /** Those that agree with a new row in the columns at these positions. */
  record ByKey(List<Integer> key) implements Overwrite {}

  /**
   * The columns of which each value is a partition to Spark. A hash only spreads the rows of a
   * range or list, so beside one it does not count.
   */
  static List<Integer> keyOf(Table table) {
    List<Integer> ordered = orderedKeyOf(table);
    return ordered.isEmpty() ? table.partitionColumns().stream().distinct().toList() : ordered;
  }

  /** The columns of its range and list keys. */
  static List<Integer> orderedKeyOf(Table table) {
    return Stream.ofNullable(table.partitioning())
        .flatMap(partitioning -> partitioning.schemes().stream())
        .filter(scheme -> scheme.method() != PartitionMethod.HASH)
        .flatMap(scheme -> scheme.columns().stream())
        .distinct()
        .toList();
  }

  static Overwrite where(List<Predicate> predicates, Table table) {
    return new Where(
        predicates.stream()
            .flatMap(Overwrite::conjunctsOf)
            .map(each -> conditionOf(each, table))
            .toList());
  }

  private static Stream<Predicate> conjunctsOf(Predicate predicate) {
    return predicate instanceof And and
        ? Stream.of(and.left(), and.right()).flatMap(Overwrite::conjunctsOf)
        : predicate instanceof AlwaysTrue ? Stream.empty() : Stream.of(predicate);
  }

  private static PushedFilter conditionOf(Predicate predicate, Table table) {
    return PushedFilter.of(predicate, table)
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.UNSUPPORTED,
                    "cannot overwrite table %s where %s; compare columns with constants, and put AND between different columns"
                        .formatted(table.name(), predicate.describe())));
  }
}
