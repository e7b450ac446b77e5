package dev.coppice.engine.command.partition;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionKeys;
import dev.coppice.storage.partition.PartitionMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SPLIT PARTITION and SUBPARTITION. Only the segments that straddle a new bound are rewritten. */
record SplitCommand(PartitionHandle old, CommandContext context) {

  /**
   * Splits a partition or a subpartition.
   *
   * @param names of the parts, null where the statement gives none
   * @param bounds those of all parts but the last, which takes what is left
   */
  void run(List<@Nullable String> names, List<PartitionBound> bounds) {
    List<PartitionBound> allBounds = new ArrayList<>(bounds);
    allBounds.add(
        old.scheme().method() == PartitionMethod.RANGE
            ? restOfRange(bounds)
            : ListValuesCommand.without(old, bounds, "split", ErrorCode.SPLIT_TAKES_ALL_VALUES));
    PartitionReplacement replacement = new PartitionReplacement(old.table());
    List<PartitionHeader> parts = new ArrayList<>();
    for (PartitionBound bound : allBounds) {
      parts.add(new PartitionHeader(replacement.nameOr(names.get(parts.size())), bound));
    }
    List<Partition> empty =
        parts.stream().flatMap(part -> old.leavesUnder(part, leaf -> List.of()).stream()).toList();
    replacement.replace(old, empty).validate(context);
    Table routing = old.routing(allBounds);
    List<List<List<Segment>>> distributed =
        old.leaves().stream()
            .map(leaf -> new SegmentRewriter(context).distribute(leaf.segments(), routing))
            .toList();
    List<Partition> leaves = new ArrayList<>();
    for (int at = 0; at < parts.size(); at++) {
      int part = at;
      leaves.addAll(old.leavesUnder(parts.get(part), leaf -> distributed.get(leaf).get(part)));
    }
    replacement.replace(old, leaves).apply(context);
  }

  /** The limit that a range or a slot ends before. */
  static List<Object> limitOf(PartitionBound bound) {
    return bound instanceof PartitionBound.Slot slot
        ? List.of(slot.high())
        : ((PartitionBound.Below) bound).limit();
  }

  private PartitionBound restOfRange(List<PartitionBound> bounds) {
    List<Object> high = limitOf(old.bound());
    List<Object> low =
        old.position() == 0 ? null : limitOf(old.sibling(old.position() - 1).bound());
    if (old.bound() instanceof PartitionBound.Slot slot) {
      low = List.of(slot.low());
    }
    for (PartitionBound splitPoint : bounds) {
      if (PartitionKeys.compare(limitOf(splitPoint), high) >= 0
          || (low != null && PartitionKeys.compare(limitOf(splitPoint), low) <= 0)) {
        throw old.refusal(
            ErrorCode.SPLIT_OUTSIDE_PARTITION,
            "split",
            "it takes %s, so a bound of %s would leave one side no keys; split inside that range"
                .formatted(
                    old.partitioner().describe(old.position()), splitPoint.toSql(old.scheme())));
      }
    }
    return new PartitionBound.Below(high);
  }
}
