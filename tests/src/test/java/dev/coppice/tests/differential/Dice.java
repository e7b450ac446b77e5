package dev.coppice.tests.differential;

import java.util.List;
import java.util.SplittableRandom;

/** The random choices of one seed. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Both ends are included. */
  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String oneOf(String... choices) {
    return oneOf(List.of(choices));
  }

  /** What may follow a sort key. */
  String direction() {
    return oneOf("", "", " DESC", " NULLS FIRST", " DESC NULLS LAST");
  }

  Object sometimesNull(Object value) {
    return percent(4) ? null : value;
  }
}
