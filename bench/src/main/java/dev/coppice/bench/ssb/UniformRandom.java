package dev.coppice.bench.ssb;

import java.util.List;
import java.util.SplittableRandom;

/** Uniform draws. Each chunk of each table has a seed of its own, and so the same rows anywhere. */
final class UniformRandom {
  private static final String LETTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

  private final SplittableRandom random;

  UniformRandom(String seed) {
    random = new SplittableRandom(seed.hashCode());
  }

  /** Both ends are included. */
  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String letters(int shortest, int longest) {
    StringBuilder text = new StringBuilder();
    for (int left = between(shortest, longest); left > 0; left--) {
      text.append(LETTERS.charAt(random.nextInt(LETTERS.length())));
    }
    return text.toString();
  }
}
