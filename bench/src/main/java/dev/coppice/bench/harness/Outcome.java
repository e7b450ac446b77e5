package dev.coppice.bench.harness;

import java.util.Optional;

/**
 * How one query went. The times are medians.
 *
 * @param difference how Coppice's answer differed from DuckDB's in any run, if it did
 */
public record Outcome(
    String query,
    int rows,
    double coppiceMillis,
    double duckDbMillis,
    Optional<String> difference) {
  double speedUp() {
    return duckDbMillis / coppiceMillis;
  }
}
