package dev.coppice.storage.core.set;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** Finds a set's members in a sorted list; see {@link ValueSet#forEachRunIn}. */
record SortedIntersection(
    ValueSet set, IntFunction<Object> valueAt, IntPredicate isMember, LongSet.RunVisitor visitor) {
  private static final int FEW = 16;

  /** Returns whether to go on. */
  boolean visit(int first, int last) {
    if (last - first < FEW) {
      for (int at = first; at <= last; at++) {
        if (isMember.test(at) && !visitor.visit(at, at)) {
          return false;
        }
      }
      return true;
    }
    int middle = (first + last) >>> 1;
    return switch (set.overlap(Range.closed(valueAt.apply(first), valueAt.apply(last)))) {
      case NONE -> true;
      case ALL -> visitor.visit(first, last);
      case SOME -> visit(first, middle) && visit(middle + 1, last);
    };
  }
}
