package dev.coppice.planner.estimate;

import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of two sides meet on one key, where a histogram tells more than counts of values.
 *
 * @param selectivity the fraction of all pairs of rows whose keys are equal
 * @param leftMatched the fraction of the left rows that have a partner
 * @param distinct how many values the two have in common
 * @param values in the left key's type, those that both may have
 */
record JoinKeyEstimate(
    double selectivity, double leftMatched, double rightMatched, double distinct, RangeSet values) {
  /** The rows of one side that lie among the common values, and their distinct values. */
  private record Part(double fraction, double distinct) {}

  static Optional<JoinKeyEstimate> of(JoinKey key, Estimate left, Estimate right) {
    return key.nullsMatch()
        ? Optional.empty()
        : of(
            key.left().type(),
            left.column(key.left()),
            key.right().type(),
            right.column(key.right()));
  }

  static Optional<JoinKeyEstimate> of(
      DataType leftType, ColumnEstimate left, DataType rightType, ColumnEstimate right) {
    boolean comparable =
        leftType.equals(rightType)
            || (leftType.isText() && rightType.isText())
            || (leftType.isExactNumber() && rightType.isExactNumber());
    if (!comparable || (left.distribution().isEmpty() && right.distribution().isEmpty())) {
      return Optional.empty();
    }
    RangeSet ofRight = converted(right.possible(rightType), rightType, leftType);
    RangeSet common = RangeSet.intersection(leftType, List.of(left.possible(leftType), ofRight));
    Part one = partOf(left, leftType, common);
    Part other = partOf(right, rightType, converted(common, leftType, rightType));
    return Optional.of(
        new JoinKeyEstimate(
            selectivity(left, one, right, other),
            one.fraction() * Math.min(1, other.distinct() / one.distinct()),
            other.fraction() * Math.min(1, one.distinct() / other.distinct()),
            Math.min(one.distinct(), other.distinct()),
            common));
  }

  private static Part partOf(ColumnEstimate column, DataType type, RangeSet common) {
    if (column.distribution().isEmpty()) {
      return new Part(1, column.distinct());
    }
    ColumnDistribution distribution = column.distribution().get();
    double surviving =
        Math.min(1, column.distinct() / Math.max(1, distribution.distinct(column.possible(type))));
    return new Part(
        Selectivity.ofSet(common, type, column),
        Math.max(1, distribution.distinct(common) * surviving));
  }

  /** Values that are frequent on both sides make far more pairs than their number suggests. */
  private static double selectivity(
      ColumnEstimate left, Part one, ColumnEstimate right, Part other) {
    double pairs = 0;
    double leftFraction = one.fraction();
    double rightFraction = other.fraction();
    double distinct = Math.max(one.distinct(), other.distinct());
    if (left.isSkewed() && right.isSkewed()) {
      ColumnDistribution a = left.distribution().orElseThrow();
      ColumnDistribution b = right.distribution().orElseThrow();
      Set<Object> values = new TreeSet<>(Values::compare);
      values.addAll(a.frequentValues());
      values.addAll(b.frequentValues());
      for (Object value : values) {
        double inLeft = a.fractionAt(value) * (1 - left.nullFraction());
        double inRight = b.fractionAt(value) * (1 - right.nullFraction());
        pairs += inLeft * inRight;
        leftFraction -= inLeft;
        rightFraction -= inRight;
      }
      distinct -= values.size();
    }
    return pairs + Math.max(0, leftFraction) * Math.max(0, rightFraction) / Math.max(1, distinct);
  }

  private static RangeSet converted(RangeSet values, DataType from, DataType to) {
    if (!from.isExactNumber() || from.equals(to)) {
      return values;
    }
    List<Range> ranges = new ArrayList<>();
    for (Range range : values.ranges()) {
      Object low = valueOf(range.low(), from);
      ranges.add(
          new Range(low, range.includesLow(), valueOf(range.high(), from), range.includesHigh()));
    }
    return RangeSet.of(to, ranges);
  }

  private static @Nullable Object valueOf(@Nullable Object units, DataType type) {
    return units instanceof BigDecimal count ? count.movePointLeft(type.scale()) : null;
  }
}
