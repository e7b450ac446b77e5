package dev.coppice.bench.harness;

import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How one query went. */
public sealed interface QueryOutcome {
  String query();

  static QueryOutcome failed(String query, SQLException failure) {
    return new Failed(query, String.valueOf(failure.getMessage()).lines().findFirst().orElse(""));
  }

  /**
   * All targets answered.
   *
   * @param millis the median of each target
   * @param mismatch what was wrong with an answer of Coppice's in any run, if anything
   */
  record Timed(String query, int rows, List<Double> millis, Optional<String> mismatch)
      implements QueryOutcome {
    /** The time of the best of the other targets, divided by that of the first. */
    public double speedUp() {
      return Collections.min(millis.subList(1, millis.size())) / millis.get(0);
    }
  }

  /** An engine gave an error, or ran out of time. */
  record Failed(String query, String reason) implements QueryOutcome {}
}
