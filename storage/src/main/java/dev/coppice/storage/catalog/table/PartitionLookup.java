package dev.coppice.storage.catalog.table;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.Partitioner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a {@link PartitionRef} means in one table. */
record PartitionLookup(Table table, PartitionRef ref) {
  /** None for a key whose partition an insert would make. */
  PositionRange leaves() {
    table.requirePartitioned(ref.subpartition(), "it has no " + ref);
    PartitionMap map = table.map();
    String name = ref.name();
    if (name != null) {
      int found = ref.subpartition() ? map.findLeaf(name) : map.findPartition(name);
      if (found == Partitioner.NONE) {
        throw missing();
      }
      return ref.subpartition() ? new PositionRange(found, found + 1) : map.leavesOf(found);
    }
    int width = map.partitioner().scheme().columns().size();
    List<@Nullable Object> key = ref.key().subList(0, width);
    int position = map.partitioner().find(key);
    if (position == Partitioner.NONE) {
      if (map.partitioner().boundToMake(key).isEmpty()) {
        throw missing();
      }
      return new PositionRange(0, 0);
    } else if (!ref.subpartition()) {
      return map.leavesOf(position);
    }
    int within = map.subpartitioner(position).find(ref.key().subList(width, ref.key().size()));
    if (within == Partitioner.NONE) {
      throw missing();
    }
    int leaf = map.leavesOf(position).from() + within;
    return new PositionRange(leaf, leaf + 1);
  }

  CoppiceException missing() {
    String name = ref.name();
    String advice =
        "USER_TAB_%sPARTITIONS lists those it has".formatted(ref.subpartition() ? "SUB" : "");
    if (name != null && table.map().has(name)) {
      advice = "write %sPARTITION for that name".formatted(ref.subpartition() ? "" : "SUB");
    }
    return new CoppiceException(
        ref.subpartition() ? ErrorCode.NO_SUCH_SUBPARTITION : ErrorCode.NO_SUCH_PARTITION,
        "table %s has no %s; %s".formatted(table.name(), ref, advice));
  }
}
