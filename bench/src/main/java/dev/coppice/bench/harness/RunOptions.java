package dev.coppice.bench.harness;

import java.sql.SQLException;
import java.util.List;

/**
 * How often and how long queries run.
 *
 * @param warmUp untimed passes over all queries
 * @param runs timed runs of each query
 */
public record RunOptions(Repetitions warmUp, Repetitions runs, int timeOutSeconds) {
  /** Warms up, and then gives the median milliseconds of each piece of work. */
  public List<Double> medians(List<Stopwatch.Work> works) throws SQLException {
    warmUp.repeat(works);
    return runs.medians(works);
  }
}
