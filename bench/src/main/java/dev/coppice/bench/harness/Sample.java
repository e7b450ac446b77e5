package dev.coppice.bench.harness;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One timed run of a query, with its answer or else the message of its error. */
record Sample(double millis, Answer answer, @Nullable String failure) implements Serializable {
  static Sample of(Connection connection, String sql, int timeOutSeconds) {
    long start = System.nanoTime();
    try {
      Answer answer = Answer.fetch(connection, sql, timeOutSeconds);
      return new Sample((System.nanoTime() - start) / 1e6, answer, null);
    } catch (SQLException failure) {
      return new Sample(
          (System.nanoTime() - start) / 1e6, Answer.NONE, String.valueOf(failure.getMessage()));
    }
  }
}
