package dev.coppice.spark.write;

import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;

/** Refuses the writes that would need SQL to enforce a table's constraints. */
public final class WriteRestrictions {
  private WriteRestrictions() {}

  /** NOT NULL, the types' limits and the partitions' bounds are left to the executors. */
  static void requireCheckable(Table table) {
    for (Constraint constraint : table.constraints()) {
      if (constraint.enforced()) {
        throw refusal(table, "its constraint " + constraint.name());
      }
    }
    for (Column column : table.columns()) {
      if (column.identity() != null) {
        throw refusal(table, "its identity column " + column.name());
      }
    }
  }

  /** Removing rows could leave those of another table without their parents. */
  public static void requireUnreferenced(Table table, Snapshot snapshot) {
    for (ForeignKeyReference reference : snapshot.referencesTo(table.name())) {
      if (reference.key().enforced()) {
        throw refusal(
            table,
            "foreign key %s of table %s"
                .formatted(reference.key().name(), reference.child().name()));
      }
    }
  }

  private static CoppiceException refusal(Table table, String rule) {
    return new CoppiceException(
        ErrorCode.UNSUPPORTED,
        "Spark cannot write to table %s, as it cannot uphold %s; write to a table without it, and EXCHANGE or INSERT from there through JDBC"
            .formatted(table.name(), rule));
  }
}
