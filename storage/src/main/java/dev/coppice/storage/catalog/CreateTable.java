package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Adds a table, which has no rows and no indexes. */
public record CreateTable(Table table) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    if (snapshot.findTable(table.name()).isPresent()) {
      throw new CoppiceException(
          ErrorCode.NAME_TAKEN,
          "there is already a table %s; drop it or choose another name".formatted(table.name()));
    }
    requireDistinct(
        table.columns().stream().map(Column::name).toList(), "column", ErrorCode.DUPLICATE_COLUMN);
    requireDistinct(
        table.partitions().stream().map(Partition::name).toList(),
        "partition",
        ErrorCode.DUPLICATE_PARTITION);
    for (int position = 1; position < table.partitions().size(); position++) {
      requireAscending(table.partitions().get(position - 1), table.partitions().get(position));
    }
    return snapshot.with(table);
  }

  private void requireDistinct(List<String> names, String kind, ErrorCode code) {
    Set<String> taken = new HashSet<>();
    for (String name : names) {
      if (!taken.add(name)) {
        throw new CoppiceException(
            code,
            "table %s names %s %s twice; rename one of them".formatted(table.name(), kind, name));
      }
    }
  }

  private void requireAscending(Partition lower, Partition upper) {
    if (!upper.liesAbove(lower)) {
      throw new CoppiceException(
          ErrorCode.BOUNDS_OUT_OF_ORDER,
          "the bound of partition %s of table %s, %s, is not above that of partition %s, %s; list the partitions in ascending order, with MAXVALUE last"
              .formatted(
                  upper.name(),
                  table.name(),
                  upper.boundAsSql(),
                  lower.name(),
                  lower.boundAsSql()));
    }
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    if (newest.findTable(table.name()).isPresent()) {
      throw Race.lost("created a table " + table.name());
    }
  }
}
