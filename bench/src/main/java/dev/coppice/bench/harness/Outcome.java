package dev.coppice.bench.harness;

import java.util.Optional;

/** How one query went. */
public sealed interface Outcome {
  String query();

  /**
   * Both engines answered. The times are medians.
   *
   * @param fault what was wrong with Coppice's answer in any run, if anything
   */
  record Timed(
      String query, int rows, double coppiceMillis, double duckDbMillis, Optional<String> fault)
      implements Outcome {
    double speedUp() {
      return duckDbMillis / coppiceMillis;
    }
  }

  /** An engine gave an error, or ran out of time. */
  record Failed(String query, String reason) implements Outcome {}
}
