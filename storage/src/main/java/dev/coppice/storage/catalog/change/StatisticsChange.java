package dev.coppice.storage.catalog.change;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.partition.Partitioner;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Changes a table's optimizer statistics, or how they are gathered. */
public sealed interface StatisticsChange extends Change {
  /**
   * Records what was gathered of some leaves, or forgets it. It conflicts with nothing: a leaf that
   * has changed meanwhile is stale, and what describes a leaf or columns that are gone is left out.
   *
   * @param columns a digest of the names and types that the table's columns had
   * @param leaves by id; empty to forget
   */
  record SetStatistics(long tableId, long columns, Map<Long, Optional<PartitionStatistics>> leaves)
      implements StatisticsChange {
    public static SetStatistics of(Table table, Map<Long, Optional<PartitionStatistics>> leaves) {
      return new SetStatistics(table.id(), digestOf(table), leaves);
    }

    private static long digestOf(Table table) {
      String columns =
          table.columns().stream()
              .map(column -> QualifiedNames.quoted(column.name()) + column.type())
              .collect(Collectors.joining(","));
      return Hashing.komihash5_0().hashCharsToLong(columns);
    }

    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      return snapshot
          .findTableWithId(tableId)
          .filter(table -> digestOf(table) == columns)
          .map(table -> snapshot.with(updated(table)))
          .orElse(snapshot);
    }

    private Table updated(Table table) {
      Map<Integer, Partition> changed = new HashMap<>();
      leaves.forEach(
          (id, gathered) -> {
            int position = table.positionOfId(id);
            if (position != Partitioner.NONE) {
              changed.put(
                  position, table.partitions().get(position).withGathered(gathered.orElse(null)));
            }
          });
      return table.replacing(changed);
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {}
  }

  /**
   * Sets one of a table's preferences for gathering, or with no value removes it. It conflicts with
   * nothing: the last commit wins.
   */
  record SetPreference(long tableId, String name, @Nullable String value)
      implements StatisticsChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      return snapshot
          .findTableWithId(tableId)
          .map(table -> snapshot.with(updated(table)))
          .orElse(snapshot);
    }

    private Table updated(Table table) {
      Map<String, String> next = new HashMap<>(table.preferences());
      next.compute(name, (same, old) -> value);
      return table.with(table.definition().withPreferences(next));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {}
  }
}
