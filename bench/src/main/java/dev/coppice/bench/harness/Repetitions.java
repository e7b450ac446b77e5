package dev.coppice.bench.harness;

import java.time.Duration;

/**
 * How often to repeat something: at least {@code least} times, and then on until {@code time} has
 * passed or {@code most} is reached.
 */
public record Repetitions(int least, int most, Duration time) {
  public static Repetitions exactly(int times) {
    return new Repetitions(times, times, Duration.ZERO);
  }

  boolean wantsMore(int done, Duration elapsed) {
    return done < least || (done < most && elapsed.compareTo(time) < 0);
  }

  @Override
  public String toString() {
    return least == most ? Integer.toString(least) : least + " or more";
  }
}
