package dev.coppice.planner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A PARTITION or SUBPARTITION clause. {@code PARTITIONS n} stands for n of them, with no names.
 *
 * @param subpartitions empty if it lists none
 */
public record PartitionDefinition(
    @Nullable String name,
    PartitionBoundDefinition bound,
    List<PartitionDefinition> subpartitions) {}
