package dev.coppice.planner.statement;

import dev.coppice.storage.partition.PartitionMethod;
import java.util.List;

/**
 * A VALUES clause, or for HASH the lack of one. The planner evaluates it, given the key's types.
 *
 * @param method the one that has clauses of this form
 * @param keys for RANGE one limit, cut off at its first MAXVALUE; for LIST the keys, none for
 *     DEFAULT
 * @param width how many values a range's limit was written with, or 0 for a bare MAXVALUE
 */
public record PartitionBoundDefinition(PartitionMethod method, List<List<Query>> keys, int width) {
  public static final PartitionBoundDefinition NONE =
      new PartitionBoundDefinition(PartitionMethod.HASH, List.of(), 0);
}
