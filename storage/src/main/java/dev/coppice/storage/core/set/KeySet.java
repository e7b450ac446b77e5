package dev.coppice.storage.core.set;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;

/** The exact keys of a join's build side, as values of the column that they will filter. */
public sealed interface KeySet extends ValueSet permits DiscreteKeys, SortedKeys {
  /** How many distinct keys there are, NULL aside. */
  int size();

  /**
   * The set of the given keys.
   *
   * @param column the type of the filtered column: it and the keys are both exact numbers, both
   *     text, both dates or timestamps, or of one kind
   * @param nullsMatch whether a NULL among the keys admits NULL, as in IS NOT DISTINCT FROM
   */
  static ValueSet of(Vector keys, DataType column, boolean nullsMatch) {
    Vector present = FloatingVectors.atCommonScale(keys.withoutNulls());
    boolean containsNull = nullsMatch && present.size() < keys.size();
    if (!column.isDiscrete()) {
      return new SortedKeys(present, containsNull);
    }
    boolean sameLine = column.isExactNumber() || column.kind() == keys.type().kind();
    if (sameLine && present instanceof LongVector whole) {
      return new DiscreteKeys(whole, column, containsNull);
    }
    List<Range> points = new ArrayList<>();
    for (int row = 0; row < present.size(); row++) {
      YieldPoint.passAt(row);
      points.add(Range.point(requireNonNull(present.get(row))));
    }
    return RangeSet.of(column, points).withNull(containsNull);
  }
}
