package dev.coppice.tests.support;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The random choices of one seed. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  /**
   * The seeds that a test runs, from 1. {@code -Dseeds} changes how many, and {@code -Dseed} the
   * first; that option alone runs just one.
   */
  public static IntStream seeds(int usualCount) {
    Integer first = Integer.getInteger("seed");
    int count = Integer.getInteger("seeds", first == null ? usualCount : 1);
    return IntStream.iterate(first == null ? 1 : first, seed -> seed + 1).limit(count);
  }

  /** Both ends are included. */
  public int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  public boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public String oneOf(String... choices) {
    return oneOf(List.of(choices));
  }

  /** What may follow a sort key. */
  public String direction() {
    return oneOf("", "", " DESC", " NULLS FIRST", " DESC NULLS LAST");
  }

  public Object sometimesNull(Object value) {
    return percent(4) ? null : value;
  }
}
