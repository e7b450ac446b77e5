package dev.coppice.storage.catalog;

import dev.coppice.storage.catalog.table.RandomIds;
import java.util.OptionalLong;

/**
 * A series of numbers. How many of them are spoken for is kept apart, in {@link Snapshot#reserved},
 * because that moves on outside of transactions.
 *
 * @param cache how many values a process reserves at a time
 */
public record Sequence(
    long id,
    String name,
    long start,
    long increment,
    long min,
    long max,
    boolean cycle,
    int cache) {
  /** A sequence with a new id. */
  public static Sequence of(
      String name, long start, long increment, long min, long max, boolean cycle, int cache) {
    return new Sequence(RandomIds.next(), name, start, increment, min, max, cycle, cache);
  }

  /** The value that is drawn after this many others; empty if the sequence has run out by then. */
  public OptionalLong valueAfter(long drawn) {
    // Spans and steps are unsigned: from the least long to the greatest is more than a long holds.
    long step = Math.abs(increment);
    long stepsToEnd = Long.divideUnsigned(increment > 0 ? max - start : start - min, step);
    if (Long.compareUnsigned(drawn, stepsToEnd) <= 0) {
      return OptionalLong.of(start + drawn * increment);
    }
    if (!cycle) {
      return OptionalLong.empty();
    }
    long past = drawn - stepsToEnd - 1;
    long stepsInLap = Long.divideUnsigned(max - min, step);
    long place = Long.compareUnsigned(past, stepsInLap) <= 0 ? past : past % (stepsInLap + 1);
    return OptionalLong.of((increment > 0 ? min : max) + place * increment);
  }
}
