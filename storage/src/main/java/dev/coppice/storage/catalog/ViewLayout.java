package dev.coppice.storage.catalog;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a materialized view stores, and the tables that it depends on. It never changes.
 *
 * @param columns those of the stored rows: keys and partial aggregates, or else the view's own
 * @param fact the table for each of whose leaves there is a view partition; null if the view is
 *     kept whole
 * @param factColumns by name, the fact table's columns that are stored as keys, and where
 * @param others the tables on whose every row any view partition may depend
 * @param needs the tables and views that its query names, with the columns that it reads
 * @param orderedBy the stored columns that lead the order of each view partition's rows
 * @param revision the {@link #REVISION} of the release that made it
 */
public record ViewLayout(
    List<Column> columns,
    @Nullable String fact,
    Map<String, Integer> factColumns,
    List<String> others,
    Map<String, List<String>> needs,
    List<Integer> orderedBy,
    int revision) {

  /** Goes up with each release in which some query over the same rows has another result. */
  public static final int REVISION = 2;

  public ViewLayout withOrder(List<Integer> leading) {
    return new ViewLayout(columns, fact, factColumns, others, needs, leading, revision);
  }

  /** Each once, the fact table first. */
  public List<String> tables() {
    return Stream.concat(Stream.ofNullable(fact), others.stream()).distinct().toList();
  }

  /**
   * A digest of the other tables' rows, which merges leave alone. It is a sum with a term for each
   * row that has come or gone, so the differences that transactions make add up in any order.
   */
  public long stampIn(Snapshot snapshot) {
    Hasher64 hasher = Hashing.komihash5_0();
    long stamp = 0;
    for (String name : others) {
      Table table = snapshot.table(name);
      for (Partition leaf : table.partitions()) {
        long origin = hasher.hashLongLongToLong(table.id(), leaf.id());
        stamp += origin + (hasher.hashLongLongToLong(origin, 1) | 1) * leaf.dataVersion();
      }
    }
    return stamp;
  }
}
