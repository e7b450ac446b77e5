package dev.coppice.planner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition or a subpartition as a statement gives it: by name, or by FOR and the values of a
 * key.
 */
public record PartitionName(boolean subpartition, @Nullable String name, List<Query> key) {}
