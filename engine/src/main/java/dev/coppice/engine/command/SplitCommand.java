package dev.coppice.engine.command;

import dev.coppice.storage.catalog.Heading;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.partition.Bound;
import dev.coppice.storage.partition.Keys;
import dev.coppice.storage.partition.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SPLIT PARTITION and SUBPARTITION. Only the segments that straddle a new bound are rewritten. */
final class SplitCommand {
  private final Division old;

  private SplitCommand(Division old) {
    this.old = old;
  }

  /**
   * Splits a division.
   *
   * @param names of the pieces, null where the statement gives none
   * @param cuts the bounds of all pieces but the last, which takes what is left
   */
  static void run(Division old, List<@Nullable String> names, List<Bound> cuts, Context context) {
    SplitCommand split = new SplitCommand(old);
    List<Bound> bounds = new ArrayList<>(cuts);
    bounds.add(
        old.scheme().method() == Method.RANGE ? split.restOfRange(cuts) : split.restOfList(cuts));
    Reshaping reshaping = new Reshaping(old.table());
    List<Heading> pieces = new ArrayList<>();
    for (Bound bound : bounds) {
      pieces.add(new Heading(reshaping.nameOr(names.get(pieces.size())), bound));
    }
    reshaping
        .replace(
            old,
            pieces.stream()
                .flatMap(piece -> old.leavesUnder(piece, leaf -> List.of()).stream())
                .toList())
        .rehearse(context);
    Table routing = old.routing(bounds);
    List<List<List<Segment>>> dealt =
        old.leaves().stream()
            .map(leaf -> Rewriter.deal(leaf.segments(), routing, context))
            .toList();
    List<Partition> leaves =
        IntStream.range(0, pieces.size())
            .mapToObj(
                piece -> old.leavesUnder(pieces.get(piece), leaf -> dealt.get(leaf).get(piece)))
            .flatMap(List::stream)
            .toList();
    reshaping.replace(old, leaves).apply(context);
  }

  /** The limit that a range or a slot ends before. */
  static List<Object> limitOf(Bound bound) {
    return bound instanceof Bound.Slot slot ? List.of(slot.high()) : ((Bound.Below) bound).limit();
  }

  private Bound restOfRange(List<Bound> cuts) {
    List<Object> high = limitOf(old.bound());
    List<Object> low =
        old.position() == 0 ? null : limitOf(old.sibling(old.position() - 1).bound());
    if (old.bound() instanceof Bound.Slot slot) {
      low = List.of(slot.low());
    }
    for (Bound cut : cuts) {
      if (Keys.compare(limitOf(cut), high) >= 0
          || (low != null && Keys.compare(limitOf(cut), low) <= 0)) {
        throw old.refusal(
            ErrorCode.SPLIT_OUTSIDE_PARTITION,
            "split",
            "it takes %s, so a bound of %s would leave one side no keys; split inside that range"
                .formatted(old.level().describe(old.position()), cut.toSql(old.scheme())));
      }
    }
    return new Bound.Below(high);
  }

  private Bound restOfList(List<Bound> cuts) {
    return ListedValues.without(old, cuts, "split", ErrorCode.SPLIT_TAKES_ALL_VALUES);
  }
}
