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
}
