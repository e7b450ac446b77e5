package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;

import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Threads whose statements commit by themselves, and all want the same rows and keys. */
final class Contender {
  static final int THREADS = 4;
  static final int ROUNDS = 10;

  private Contender() {}

  /** Says that it is ready, starts at a line of input, and ends with its number of claims. */
  public static void main(String[] arguments) throws Exception {
    Path directory = Path.of(arguments[0]);
    try (Connection connection = Jdbc.open(directory)) {
      execute(connection, "UPDATE counter SET n = n + 1 WHERE n < 0");
      System.out.println("ready");
      System.in.read();
      Child.exitWithParent();
      System.out.println(run(directory));
    }
  }

  /** Returns how many keys it was the first to claim. Any conflict that surfaces fails it. */
  static int run(Path directory) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    Callable<Integer> writer = () -> write(directory);
    try {
      int claims = 0;
      for (Future<Integer> each : threads.invokeAll(Collections.nCopies(THREADS, writer))) {
        claims += each.get();
      }
      return claims;
    } finally {
      threads.shutdown();
    }
  }

  private static int write(Path directory) throws SQLException {
    int claims = 0;
    try (Connection connection = Jdbc.open(directory)) {
      for (int round = 0; round < ROUNDS; round++) {
        execute(connection, "INSERT INTO events (v) VALUES (1)", "UPDATE counter SET n = n + 1");
        claims += isAllowed(connection, "INSERT INTO claims VALUES (" + round + ")") ? 1 : 0;
        isAllowed(connection, "INSERT INTO notes VALUES (" + round + ")");
        execute(connection, "DELETE FROM topics WHERE id = " + (round - 1));
      }
    }
    return claims;
  }

  private static boolean isAllowed(Connection connection, String sql) throws SQLException {
    try {
      execute(connection, sql);
      return true;
    } catch (SQLIntegrityConstraintViolationException e) {
      return false;
    }
  }
}
