package dev.coppice.planner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of ALTER TABLE. */
public sealed interface Alteration
    permits PartitionMaintenance,
        Alteration.SetInterval,
        Alteration.AddPartition,
        Alteration.DropPartition,
        Alteration.RenameTable,
        Alteration.AddColumn,
        Alteration.ModifyColumn,
        Alteration.RenameColumn,
        Alteration.DropColumns,
        Alteration.AddConstraints,
        Alteration.DropConstraint,
        Alteration.SwitchConstraint {
  /** SET INTERVAL. With no width, the table becomes an ordinary range table. */
  record SetInterval(@Nullable Query width) implements Alteration {}

  /** ADD PARTITION, or ADD SUBPARTITION into a partition. */
  record AddPartition(PartitionDefinition partition, @Nullable PartitionName into)
      implements Alteration {}

  /** DROP PARTITION or DROP SUBPARTITION. */
  record DropPartition(PartitionName partition) implements Alteration {}

  /** RENAME TO. */
  record RenameTable(String newName) implements Alteration {}

  /** ADD COLUMN. */
  record AddColumn(ColumnDefinition column, boolean ifNotExists) implements Alteration {}

  /** MODIFY or ALTER COLUMN. What the definition leaves out stays as it is. */
  record ModifyColumn(ColumnDefinition column) implements Alteration {}

  /** RENAME COLUMN. */
  record RenameColumn(String column, String newName) implements Alteration {}

  /** DROP COLUMN. To cascade is to drop the constraints that also concern other columns. */
  record DropColumns(List<String> columns, boolean ifExists, boolean cascade)
      implements Alteration {}

  /** ADD CONSTRAINT, of some that may refer to each other. */
  record AddConstraints(List<ConstraintDefinition> constraints) implements Alteration {}

  /** DROP CONSTRAINT. To cascade is to drop the foreign keys that need it. */
  record DropConstraint(ConstraintName constraint, boolean ifExists, boolean cascade)
      implements Alteration {}

  /**
   * ENABLE, DISABLE or MODIFY CONSTRAINT. To cascade is to disable the foreign keys that need it.
   *
   * @param enforced null if the statement names only states that have no effect, such as RELY
   */
  record SwitchConstraint(ConstraintName constraint, @Nullable Boolean enforced, boolean cascade)
      implements Alteration {}

  /**
   * A constraint by its name; with none, the unique key on the columns; with neither, the primary
   * key.
   */
  record ConstraintName(@Nullable String name, List<String> columns) {}
}
