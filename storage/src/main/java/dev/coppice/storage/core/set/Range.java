package dev.coppice.storage.core.set;

import dev.coppice.storage.core.type.Values;
import org.jspecify.annotations.Nullable;

/** The values between two ends, never NULL. An end that is null is unbounded. */
public record Range(
    @Nullable Object low, boolean includesLow, @Nullable Object high, boolean includesHigh) {
  public static final Range ALL = new Range(null, false, null, false);

  public static Range closed(Object low, Object high) {
    return new Range(low, true, high, true);
  }

  public static Range point(Object value) {
    return closed(value, value);
  }

  public static Range lessThan(Object value) {
    return new Range(null, false, value, false);
  }

  public static Range atMost(Object value) {
    return new Range(null, false, value, true);
  }

  public static Range greaterThan(Object value) {
    return new Range(value, false, null, false);
  }

  public static Range atLeast(Object value) {
    return new Range(value, true, null, false);
  }

  public boolean isEmpty() {
    return endsBefore(this);
  }

  public boolean isPoint() {
    return low != null && high != null && Values.compare(low, high) == 0;
  }

  /** Whether every value of this range is below every value of the other. */
  public boolean endsBefore(Range other) {
    if (high == null || other.low == null) {
      return false;
    }
    int order = Values.compare(high, other.low);
    return order < 0 || (order == 0 && !(includesHigh && other.includesLow));
  }

  public boolean encloses(Range other) {
    return compareLows(other) <= 0 && compareHighs(other) >= 0;
  }

  int compareLows(Range other) {
    if (low == null || other.low == null) {
      return Boolean.compare(low != null, other.low != null);
    }
    int order = Values.compare(low, other.low);
    return order != 0 ? order : Boolean.compare(other.includesLow, includesLow);
  }

  int compareHighs(Range other) {
    if (high == null || other.high == null) {
      return Boolean.compare(high == null, other.high == null);
    }
    int order = Values.compare(high, other.high);
    return order != 0 ? order : Boolean.compare(includesHigh, other.includesHigh);
  }

  /** Whether the other range, which starts no earlier, begins with no gap after this one. */
  boolean reaches(Range other) {
    if (high == null || other.low == null) {
      return true;
    }
    int order = Values.compare(high, other.low);
    return order > 0 || (order == 0 && (includesHigh || other.includesLow));
  }
}
