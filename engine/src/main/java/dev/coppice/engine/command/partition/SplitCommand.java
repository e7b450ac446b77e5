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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SPLIT PARTITION and SUBPARTITION. Only the segments that straddle a new bound are rewritten. */
final class SplitCommand {
  private final PartitionHandle old;

  private SplitCommand(PartitionHandle old) {
    this.old = old;
  }

  /**
   * Splits a division.
   *
   * @param names of the pieces, null where the statement gives none
   * @param cuts the bounds of all pieces but the last, which takes what is left
   */
  static void run(
      PartitionHandle old,
      List<@Nullable String> names,
      List<PartitionBound> cuts,
      CommandContext context) {
    SplitCommand split = new SplitCommand(old);
    List<PartitionBound> bounds = new ArrayList<>(cuts);
    bounds.add(
        old.scheme().method() == PartitionMethod.RANGE
            ? split.restOfRange(cuts)
            : split.restOfList(cuts));
    PartitionReplacement replacement = new PartitionReplacement(old.table());
    List<PartitionHeader> pieces = new ArrayList<>();
    for (PartitionBound bound : bounds) {
      pieces.add(new PartitionHeader(replacement.nameOr(names.get(pieces.size())), bound));
    }
    replacement
        .replace(
            old,
            pieces.stream()
                .flatMap(piece -> old.leavesUnder(piece, leaf -> List.of()).stream())
                .toList())
        .rehearse(context);
    Table routing = old.routing(bounds);
    List<List<List<Segment>>> dealt =
        old.leaves().stream()
            .map(leaf -> SegmentRewriter.deal(leaf.segments(), routing, context))
            .toList();
    List<Partition> leaves =
        IntStream.range(0, pieces.size())
            .mapToObj(
                piece -> old.leavesUnder(pieces.get(piece), leaf -> dealt.get(leaf).get(piece)))
            .flatMap(List::stream)
            .toList();
    replacement.replace(old, leaves).apply(context);
  }

  /** The limit that a range or a slot ends before. */
  static List<Object> limitOf(PartitionBound bound) {
    return bound instanceof PartitionBound.Slot slot
        ? List.of(slot.high())
        : ((PartitionBound.Below) bound).limit();
  }

  private PartitionBound restOfRange(List<PartitionBound> cuts) {
    List<Object> high = limitOf(old.bound());
    List<Object> low =
        old.position() == 0 ? null : limitOf(old.sibling(old.position() - 1).bound());
    if (old.bound() instanceof PartitionBound.Slot slot) {
      low = List.of(slot.low());
    }
    for (PartitionBound cut : cuts) {
      if (PartitionKeys.compare(limitOf(cut), high) >= 0
          || (low != null && PartitionKeys.compare(limitOf(cut), low) <= 0)) {
        throw old.refusal(
            ErrorCode.SPLIT_OUTSIDE_PARTITION,
            "split",
            "it takes %s, so a bound of %s would leave one side no keys; split inside that range"
                .formatted(old.partitioner().describe(old.position()), cut.toSql(old.scheme())));
      }
    }
    return new PartitionBound.Below(high);
  }

  private PartitionBound restOfList(List<PartitionBound> cuts) {
    return ListValuesCommand.without(old, cuts, "split", ErrorCode.SPLIT_TAKES_ALL_VALUES);
  }
}
