package dev.coppice.spark.read;

import dev.coppice.spark.snapshot.QuerySnapshot;
import dev.coppice.spark.type.PushedFilter;
import dev.coppice.storage.catalog.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;

/** Takes the columns and the filters that Spark pushes down. */
public final class SparkScanBuilder
    implements SupportsPushDownRequiredColumns, SupportsPushDownV2Filters {
  private final Table table;
  private final QuerySnapshot snapshot;
  private final Map<Predicate, PushedFilter> pushed = new LinkedHashMap<>();
  private StructType schema;

  public SparkScanBuilder(Table table, StructType schema, QuerySnapshot snapshot) {
    this.table = table;
    this.schema = schema;
    this.snapshot = snapshot;
  }

  @Override
  public void pruneColumns(StructType required) {
    schema = required;
  }

  /**
   * Spark is left to test all of them again: it prunes through a join only if it sees a filter on
   * the other side.
   */
  @Override
  public Predicate[] pushPredicates(Predicate[] predicates) {
    for (Predicate each : predicates) {
      PushedFilter.of(each, table).ifPresent(filter -> pushed.put(each, filter));
    }
    return predicates;
  }

  @Override
  public Predicate[] pushedPredicates() {
    return pushed.keySet().toArray(Predicate[]::new);
  }

  @Override
  public Scan build() {
    return new SparkScan(snapshot, schema, PrunedSegments.of(table, List.copyOf(pushed.values())));
  }
}
