package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.Store;
import dev.coppice.storage.file.Disk;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills writer processes at random moments while reader processes query. {@code -Dkills=N} sets how
 * many, and {@code -Dseed=N} draws other moments. One writer uses JDBC; the others use the storage
 * API, which starts far sooner.
 */
class KillTest {
  private static final int KILLS = Integer.getInteger("kills", 8);
  private static final long SEED = Long.getLong("seed", 1);
  private static final int STORAGE_WRITERS = 3;

  @TempDir Path directory;
  private final AtomicInteger started = new AtomicInteger();
  private final AtomicInteger jdbcKills = new AtomicInteger();
  private final Set<Long> rolls = ConcurrentHashMap.newKeySet();
  private final Map<Integer, Long> notes = new ConcurrentHashMap<>();

  @Test
  void noAcknowledgedCommitIsLostAndNoReaderSeesABlend() {
    try {
      killWhileReading();
    } catch (Exception | AssertionError failure) {
      throw new AssertionError(
          "with -Dseed=%s -Dkills=%s: %s".formatted(SEED, KILLS, failure), failure);
    }
  }

  private void killWhileReading() throws Exception {
    try (Connection connection = Jdbc.open(directory)) {
      RollingWindow.create(connection);
    }
    List<String> reads = new ArrayList<>();
    ExecutorService killers = Executors.newCachedThreadPool();
    try (Child reader = new Child(WindowReader.class, directory, "read_only=true");
        Child tidyingReader = new Child(WindowReader.class, directory, "read_only=false")) {
      List<Child> readers = List.of(reader, tidyingReader);
      for (Child each : readers) {
        assertThat(each.nextLine()).isEqualTo("ready");
      }
      List<Callable<Void>> lanes = new ArrayList<>();
      lanes.add(() -> killWriters(JdbcWriter.class, 100, jdbcKills));
      for (int lane = 0; lane < STORAGE_WRITERS; lane++) {
        lanes.add(() -> killWriters(StorageWriter.class, 15, new AtomicInteger()));
      }
      for (Future<Void> lane : killers.invokeAll(lanes)) {
        lane.get();
      }
      for (Child each : readers) {
        List<String> report = each.finish();
        assertThat(report).singleElement().asString().matches("[1-9][0-9]* reads");
        reads.addAll(report);
      }
    } finally {
      killers.shutdown();
    }
    assertNothingLostOrLeft();
    System.out.printf(
        "%s kills (%s through JDBC), %s rolls and %s inserts acknowledged, %s, log %s%n",
        notes.size(),
        jdbcKills,
        rolls.size(),
        notes.values().stream().mapToLong(Long::longValue).sum(),
        reads,
        Disk.local().list(directory.resolve("log")));
  }

  /** Each writer makes a few commits, and then lives for up to so many milliseconds. */
  private Void killWriters(Class<?> main, int longestLife, AtomicInteger kills) throws Exception {
    for (int writer = started.incrementAndGet();
        writer <= KILLS;
        writer = started.incrementAndGet()) {
      SplittableRandom random = new SplittableRandom(SEED * KILLS + writer);
      try (Child child = new Child(main, directory, String.valueOf(writer))) {
        for (int commits = random.nextInt(1, 12); commits > 0; commits--) {
          acknowledge(writer, child.nextLine());
        }
        Thread.sleep(random.nextInt(longestLife));
        for (String line : child.kill()) {
          acknowledge(writer, line);
        }
        kills.incrementAndGet();
      }
    }
    return null;
  }

  private void acknowledge(int writer, String line) {
    assertThat(line).matches("(note|roll) [0-9]+");
    long number = Long.parseLong(line.substring("note ".length()));
    if (line.startsWith("note")) {
      notes.put(writer, number);
    } else {
      assertThat(rolls.add(number)).as("month %s was rolled in only once", number).isTrue();
    }
  }

  private void assertNothingLostOrLeft() throws SQLException, IOException {
    try (Store store = Store.open(directory, false);
        Connection connection = Jdbc.open(directory)) {
      RollingWindow.assertWhole(connection);
      assertThat(query(connection, "SELECT month FROM rolls").stream().map(Long::valueOf))
          .containsAll(rolls);
      assertThat(rolls).isNotEmpty();
      List<String> counts =
          query(connection, "SELECT COUNT(*) FROM notes GROUP BY writer ORDER BY writer");
      assertThat(counts).hasSize(KILLS);
      // A writer may die between a commit and its word of it.
      notes.forEach(
          (writer, count) ->
              assertThat(Long.valueOf(counts.get(writer - 1))).isBetween(count, count + 1));
      execute(connection, "CHECK DATABASE");
      assertThat(new TreeSet<>(Disk.local().list(directory.resolve("data"))))
          .isEqualTo(new TreeSet<>(Contents.files(store)));
    }
  }
}
