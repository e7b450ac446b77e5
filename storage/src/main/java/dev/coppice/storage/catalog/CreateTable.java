package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;

/** Adds a table, which has no rows, indexes or constraints. */
public record CreateTable(Table table) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    snapshot.requireFreeName(table.name());
    table.requireDistinctNames();
    for (int position = 1; position < table.partitions().size(); position++) {
      requireAscending(table.partitions().get(position - 1), table.partitions().get(position));
    }
    return snapshot.with(table);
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
    Race.requireFreeName(table.name(), newest);
  }
}
