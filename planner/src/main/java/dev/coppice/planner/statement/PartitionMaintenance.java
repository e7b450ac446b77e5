package dev.coppice.planner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step of ALTER TABLE that reshapes partitions or subpartitions, or moves their rows. */
public sealed interface PartitionMaintenance extends Alteration {
  /** EXCHANGE. Rows are checked with or without the word VALIDATION. */
  record Exchange(PartitionName partition, String otherTable, boolean includingIndexes)
      implements PartitionMaintenance {}

  /**
   * SPLIT, in any of its forms.
   *
   * @param names of the pieces, null where none is given
   * @param cuts the bounds of all pieces but the last
   */
  record Split(PartitionName partition, List<@Nullable String> names, List<BoundDefinition> cuts)
      implements PartitionMaintenance {}

  /** MERGE. With {@code through}, the two partitions stand for those between them too. */
  record Merge(List<PartitionName> partitions, boolean through, @Nullable String into)
      implements PartitionMaintenance {}

  /** COALESCE PARTITION, or COALESCE SUBPARTITION within a partition. */
  record Coalesce(@Nullable PartitionName within) implements PartitionMaintenance {}

  /** ADD VALUES or DROP VALUES. */
  record ChangeValues(PartitionName partition, boolean adding, BoundDefinition values)
      implements PartitionMaintenance {}

  /** TRUNCATE. */
  record Truncate(List<PartitionName> partitions) implements PartitionMaintenance {}

  /** RENAME. */
  record Rename(PartitionName partition, String newName) implements PartitionMaintenance {}

  /** MOVE, of the whole table if no partition is given. */
  record Move(@Nullable PartitionName partition, List<SortKey> order)
      implements PartitionMaintenance {}

  /** One column of MOVE's ORDER BY. */
  record SortKey(String column, boolean descending, boolean nullsFirst) {}
}
