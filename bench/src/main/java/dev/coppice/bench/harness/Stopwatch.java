package dev.coppice.bench.harness;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Collects the times of repeated work. */
public final class Stopwatch {
  /** Something to time. */
  public interface Work {
    void run() throws SQLException;
  }

  private final List<Double> millis = new ArrayList<>();

  public void time(Work work) throws SQLException {
    long start = System.nanoTime();
    work.run();
    millis.add((System.nanoTime() - start) / 1e6);
  }

  public double medianMillis() {
    List<Double> sorted = millis.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  public double meanMillis() {
    return millis.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
  }
}
