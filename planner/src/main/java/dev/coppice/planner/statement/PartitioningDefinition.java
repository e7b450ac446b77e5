package dev.coppice.planner.statement;

import dev.coppice.storage.partition.PartitionMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * PARTITION BY, with all that belongs to it.
 *
 * @param subkey that of SUBPARTITION BY
 * @param template empty if the statement gives neither a template nor a number of subpartitions
 */
public record PartitioningDefinition(
    Key key,
    @Nullable Query interval,
    boolean automatic,
    @Nullable Key subkey,
    List<PartitionDefinition> template,
    List<PartitionDefinition> partitions) {
  /** Such as {@code RANGE (year, month)}. */
  public record Key(PartitionMethod method, List<String> columns) {}
}
