package dev.coppice.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Leftovers;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many connections at once leave nothing behind. {@code -Dsoak=SECONDS} makes it a long run. */
@Tag("slow")
class SoakTest {
  private static final int CLIENTS = 32;
  private static final int SECONDS = Integer.getInteger("soak", 5);

  /** Cached plans and loaded classes stay. */
  private static final long HEAP_TOLERANCE = 24 << 20;

  /** The pool's idle workers, the housekeeper and the merger. */
  private static final int MOST_THREADS = 4 * Runtime.getRuntime().availableProcessors() + 2;

  @TempDir Path directory;

  @Test
  void queriesLoadsAndCancelsLeakNothing() throws Exception {
    String url = "jdbc:coppice:" + directory + ";memory_limit=32MB";
    try (Connection keeper = DriverManager.getConnection(url)) {
      Jdbc.execute(keeper, Client.CREATE_FACTS);
      List<String> files = Leftovers.dataFiles(directory);
      long heap = liveHeap();

      assertThat(runClients(url)).as("cancelled statements").isPositive();

      assertThat(Jdbc.statistic(keeper, "bytes spilled")).isPositive();
      Jdbc.query(keeper, "CHECK DATABASE");
      for (int client = 0; client < CLIENTS; client++) {
        Jdbc.execute(keeper, "DROP TABLE own_" + client);
      }
      // A merge may still be under way, and files go a moment after their last reader.
      for (int wait = 0; wait < 600 && !isAtRest(keeper, files); wait++) {
        Thread.sleep(50);
      }
      assertThat(Leftovers.dataFiles(directory)).isEqualTo(files);
      assertThat(Jdbc.query(keeper, "SELECT sql_text FROM v$statements")).hasSize(1);
      assertThat(Jdbc.statistic(keeper, "memory in use")).isZero();
      assertThat(Leftovers.mappings(directory)).noneMatch(line -> line.contains("(deleted)"));
      assertThat(Leftovers.descriptors(directory)).noneMatch(file -> file.contains(".spill"));
      assertThat(liveHeap()).isLessThan(heap + HEAP_TOLERANCE);
    }
    assertThat(Leftovers.mappings(directory)).isEmpty();
    assertThat(Leftovers.descriptors(directory)).isEmpty();
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().startsWith("coppice-"))
        .hasSizeLessThanOrEqualTo(MOST_THREADS)
        .noneMatch(thread -> thread.getName().equals("coppice-merger"));
  }

  private boolean isAtRest(Connection keeper, List<String> files) throws IOException, SQLException {
    return Jdbc.number(keeper, "SELECT COUNT(*) FROM v$statements") == 1
        && Leftovers.dataFiles(directory).equals(files);
  }

  /** Returns how many statements were cancelled. */
  private static long runClients(String url) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    AtomicLong cancels = new AtomicLong();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    try {
      List<Future<?>> clients = new ArrayList<>();
      for (int number = 0; number < CLIENTS; number++) {
        Client client = new Client(url, number, timer, cancels);
        clients.add(
            threads.submit(
                () -> {
                  client.workUntil(end);
                  return client;
                }));
      }
      for (Future<?> client : clients) {
        client.get(SECONDS + 300L, TimeUnit.SECONDS);
      }
      return cancels.get();
    } finally {
      threads.shutdown();
      timer.shutdownNow();
    }
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
