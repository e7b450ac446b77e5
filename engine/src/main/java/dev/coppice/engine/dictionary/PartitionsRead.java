package dev.coppice.engine.dictionary;

import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Plan;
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

  /** Totals the rows read from each partition, over all the scans of a statement. */
  public static final class Builder {
    private final Map<Entry, Long> rows =
        new TreeMap<>(Comparator.comparing(Entry::table).thenComparingInt(Entry::position));

    /** Takes the rows read by the ids of the leaves. */
    public void add(Table table, Map<Long, Long> rowsRead) {
      if (table.isPartitioned()) {
        rowsRead.forEach(
            (id, count) -> {
              int position = table.positionOfId(id);
              add(table.name(), position, table.partitions().get(position).name(), count);
            });
      }
    }

    private void add(String table, int position, String partition, long count) {
      rows.merge(new Entry(table, position, partition, 0), count, Long::sum);
    }

    public PartitionsRead build() {
      List<Entry> entries = new ArrayList<>();
      rows.forEach(
          (key, sum) -> entries.add(new Entry(key.table(), key.position(), key.partition(), sum)));
      return new PartitionsRead(() -> entries);
    }
  }

  private volatile Supplier<List<Entry>> entries;

  PartitionsRead(Supplier<List<Entry>> entries) {
    this.entries = entries;
  }

  List<Entry> entries() {
    return entries.get();
  }

  /** Keeps the counts as they are now, and lets go of the query. */
  public void freeze() {
    List<Entry> last = entries();
    entries = () -> last;
  }

  static List<Entry> collect(List<Plan> steps, Snapshot snapshot, ExecutionProfile profile) {
    Builder read = new Builder();
    for (Plan step : steps) {
      if (step instanceof Scan scan && scan.tableIn(snapshot).isPartitioned()) {
        for (ExecutionProfile.PartitionCounts counts : profile.ofScan(scan).partitions()) {
          read.add(scan.table(), counts.position(), counts.name(), counts.rowsRead());
        }
      } else if (step instanceof FileScan scan) {
        for (ExecutionProfile.PartitionCounts counts : profile.ofFiles(scan).partitions()) {
          read.add(scan.files().name(), counts.position(), counts.name(), counts.rowsRead());
        }
      }
    }
    return read.build().entries();
  }
}
