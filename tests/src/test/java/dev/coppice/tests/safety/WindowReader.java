package dev.coppice.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;

/** A process that queries the {@link RollingWindow} until its input ends, or an answer is wrong. */
final class WindowReader {
  private WindowReader() {}

  public static void main(String[] arguments) throws SQLException, InterruptedException {
    CompletableFuture<Boolean> input =
        CompletableFuture.supplyAsync(
            () -> new Scanner(System.in, StandardCharsets.UTF_8).hasNext());
    try (Connection connection =
        DriverManager.getConnection("jdbc:coppice:" + arguments[0] + ";" + arguments[1])) {
      long month = RollingWindow.assertWhole(connection);
      System.out.println("ready");
      int reads = 0;
      do {
        long next = RollingWindow.assertWhole(connection);
        assertThat(next).isGreaterThanOrEqualTo(month);
        month = next;
        if (++reads % 10 == 0) {
          assertSnapshotHolds(connection);
        }
        Thread.sleep(20);
      } while (!input.isDone());
      System.out.println(reads + " reads");
    }
  }

  /** The files of a snapshot stay, though they are first read after the window has moved on. */
  private static void assertSnapshotHolds(Connection connection)
      throws SQLException, InterruptedException {
    Jdbc.execute(connection, "BEGIN");
    Thread.sleep(100);
    long month = RollingWindow.assertWhole(connection);
    assertThat(RollingWindow.assertWhole(connection)).isEqualTo(month);
    Jdbc.execute(connection, "COMMIT");
  }
}
