package dev.coppice.engine.dictionary;

import dev.coppice.planner.plan.ExecutionProfile;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The partitions that one query reads, as V$SQL_PARTITIONS lists them: so far, while it runs. */
public final class PartitionsRead {
  record Entry(String table, int position, String partition, long rowsRead) {}

  static final SystemView<Entry> VIEW =
      new SystemView<Entry>()
          .name("TABLE_NAME", Entry::table)
          .text("PARTITION_NAME", Entry::partition)
          .count("ROWS_READ", Entry::rowsRead);

  /** Collects the leaves that a statement reads without a plan. */
  public static final class Builder {
    private final Map<Entry, Long> rows = newSums();

    /** Takes the rows read by the ids of the leaves. */
    public void add(Table table, Map<Long, Long> rowsRead) {
      if (table.isPartitioned()) {
        rowsRead.forEach(
            (id, count) -> {
              int position = table.positionOfId(id);
              rows.merge(
                  new Entry(table.name(), position, table.partitions().get(position).name(), 0),
                  count,
                  Long::sum);
            });
      }
    }

    public PartitionsRead build() {
      List<Entry> all = entriesOf(rows);
      PartitionsRead read = new PartitionsRead();
      read.entries = () -> all;
      return read;
    }
  }

  private volatile Supplier<List<Entry>> entries;

  /** Those of a statement that reads none. */
  PartitionsRead() {
    entries = List::of;
  }

  PartitionsRead(QueryPlan plan, Snapshot snapshot, Supplier<ExecutionProfile> profile) {
    // Now, as walking the plan of a statement that has been stopped would throw.
    List<Plan> steps = plan.root().flatten().toList();
    entries = () -> collect(steps, snapshot, profile.get());
  }

  List<Entry> entries() {
    return entries.get();
  }

  /** Keeps the counts as they are now, and lets go of the query. */
  public void freeze() {
    List<Entry> last = entries();
    entries = () -> last;
  }

  /** A partition that several scans read is listed once, with the sum of their rows. */
  private static List<Entry> collect(
      List<Plan> steps, Snapshot snapshot, ExecutionProfile profile) {
    Map<Entry, Long> rows = newSums();
    for (Plan step : steps) {
      if (step instanceof Scan scan && scan.tableIn(snapshot).isPartitioned()) {
        for (ExecutionProfile.PartitionCounts counts : profile.ofScan(scan).partitions()) {
          rows.merge(
              new Entry(scan.table(), counts.position(), counts.name(), 0),
              counts.rowsRead(),
              Long::sum);
        }
      }
    }
    return entriesOf(rows);
  }

  private static Map<Entry, Long> newSums() {
    return new TreeMap<>(Comparator.comparing(Entry::table).thenComparingInt(Entry::position));
  }

  private static List<Entry> entriesOf(Map<Entry, Long> rows) {
    List<Entry> entries = new ArrayList<>();
    rows.forEach(
        (key, sum) -> entries.add(new Entry(key.table(), key.position(), key.partition(), sum)));
    return entries;
  }
}
