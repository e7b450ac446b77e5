package dev.coppice.storage.core.set;

import java.util.function.IntPredicate;

/** Binary search by position, for sorted things that are not Java arrays. */
public final class BinarySearch {
  private BinarySearch() {}

  /** The first position below {@code size} from which the test holds, or else {@code size}. */
  public static int first(int size, IntPredicate holds) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The same for positions from a given one on, which is quick if the answer is near it. */
  public static int gallop(int from, int size, IntPredicate holds) {
    int found = from;
    int step = 1;
    while (step <= size - found && !holds.test(found + step - 1)) {
      found += step;
      step *= 2;
    }
    for (step /= 2; step > 0; step /= 2) {
      found += step <= size - found && !holds.test(found + step - 1) ? step : 0;
    }
    return found;
  }
}
