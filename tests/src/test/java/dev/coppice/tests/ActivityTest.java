package dev.coppice.tests;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static dev.coppice.tests.support.Jdbc.query;
import static dev.coppice.tests.support.Jdbc.statistic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coppice.tests.support.Leftovers;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** V$SYSSTAT, V$STATEMENTS, and stopping a statement that they show to be under way. */
class ActivityTest {
  private static final int POOL = Runtime.getRuntime().availableProcessors();
  private static final String ENDLESS =
      "SELECT MOD(n, 400000), 'row ' || n FROM generate_series(1, 1000000000000) AS g(n)";
  private static final String OTHERS =
      " FROM v$statements WHERE sql_text NOT LIKE '%v$statements%'";

  @TempDir Path directory;
  private Connection worker;
  private Connection watcher;

  @BeforeEach
  void load() throws SQLException {
    worker = DriverManager.getConnection("jdbc:coppice:" + directory + ";memory_limit=64MB");
    watcher = DriverManager.getConnection("jdbc:coppice:" + directory + ";read_only=true");
    execute(
        worker,
        "CREATE TABLE t (n BIGINT, s TEXT) PARTITION BY RANGE (n) INTERVAL (100000) (PARTITION p VALUES LESS THAN (100000))",
        "INSERT INTO t SELECT n, 'row ' || n FROM generate_series(0, 399999) AS g(n)");
  }

  @AfterEach
  void close() throws SQLException {
    watcher.close();
    worker.close();
  }

  @Test
  void partitionsAndSegmentsAreCountedAsReadOrSkipped() throws SQLException {
    execute(worker, "INSERT INTO t VALUES (7, 'other')");
    assertThat(changesBy("SELECT /*+ NO_PARALLEL */ MAX(s) FROM t WHERE n BETWEEN 50 AND 60"))
        .containsExactly(
            "partitions read 1", "partitions skipped 3", "segments read 1", "segments skipped 4");
  }

  @Test
  void onlyADegreeAboveThePoolIsADowngrade() throws SQLException {
    assumeTrue(POOL > 1);
    String sql = "SELECT /*+ PARALLEL(%s) */ SUM(n) FROM generate_series(1, 500000) AS g(n)";
    assertThat(changesBy(sql.formatted(1))).isEmpty();
    assertThat(changesBy(sql.formatted(POOL)))
        .containsExactly("Parallel operations not downgraded 1", "queries parallelized 1");
    assertThat(changesBy(sql.formatted(2 * POOL)))
        .containsExactly("Parallel operations downgraded 50 to 75 pct 1", "queries parallelized 1");
    assertThat(changesBy("EXPLAIN " + sql.formatted(2 * POOL))).isEmpty();
    assertThat(changesBy("INSERT INTO t SELECT * FROM t"))
        .contains("DML statements parallelized 1");
    assertThat(changesBy("CREATE TABLE u AS SELECT * FROM t"))
        .contains("DDL statements parallelized 1");
    assertThat(changesBy("INSERT INTO t SELECT /*+ PARALLEL(1) */ * FROM t"))
        .noneMatch(change -> change.contains("arallel"));
  }

  @Test
  void aResultThatIsNotFetchedIsListedAndHoldsNoThread() throws SQLException {
    try (Statement statement = worker.createStatement();
        ResultSet rows = statement.executeQuery(ENDLESS)) {
      assertThat(rows.next()).isTrue();
      awaitStatement("state = 'IDLE'");
      assertThat(query(watcher, "SELECT sql_text, threads" + OTHERS))
          .containsExactly(ENDLESS + " | 0");
    }
    assertThat(query(watcher, "SELECT sql_text" + OTHERS)).isEmpty();
  }

  @Test
  void progressCountsTheRowsThatPruningLeft() throws SQLException {
    try (Statement statement = worker.createStatement()) {
      statement.execute("SELECT * FROM t WHERE n >= 100000 ORDER BY s");
      assertThat(query(watcher, "SELECT sofar, totalwork, memory_bytes > 0" + OTHERS))
          .containsExactly("300000 | 300000 | true");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO t " + ENDLESS,
        "CREATE TABLE u (n, s) AS " + ENDLESS,
      })
  void aCancelledWriteLeavesNothing(String sql) throws Exception {
    List<String> files = Leftovers.dataFiles(directory);
    try (Statement statement = worker.createStatement()) {
      FutureTask<Boolean> running = new FutureTask<>(() -> statement.execute(sql));
      new Thread(running).start();
      while (!running.isDone() && Leftovers.dataFiles(directory).size() < files.size() + 2) {
        Thread.sleep(5);
      }
      assertThat(number(watcher, "SELECT rows_written" + OTHERS)).isPositive();
      statement.cancel();
      assertThat(running)
          .failsWithin(Duration.ofMinutes(1))
          .withThrowableThat()
          .withMessageContaining("cancelled");
    }
    assertUntouched(files);
  }

  /** A snapshot that stayed pinned would keep the database open. */
  @Test
  void aStatementThatIsCancelledAsItStartsLetsGoOfItsSnapshot() throws Exception {
    try (Statement statement = worker.createStatement()) {
      FutureTask<Integer> running =
          new FutureTask<>(
              () -> {
                int cancelled = 0;
                while (cancelled < 2000) {
                  try {
                    statement.executeQuery("SELECT MAX(s) FROM t WHERE n = 5").close();
                  } catch (SQLException e) {
                    assertThat(e.getSQLState()).isEqualTo("57014");
                    cancelled++;
                  }
                }
                return cancelled;
              });
      new Thread(running).start();
      while (!running.isDone()) {
        statement.cancel();
        Thread.onSpinWait();
      }
      running.get();
    }
    watcher.close();
    worker.close();
    assertThat(Leftovers.descriptors(directory)).isEmpty();
  }

  @Test
  void aWriteThatTimesOutLeavesNothing() throws Exception {
    List<String> files = Leftovers.dataFiles(directory);
    try (Statement statement = worker.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatExceptionOfType(SQLTimeoutException.class)
          .isThrownBy(() -> statement.execute("INSERT INTO t " + ENDLESS));
    }
    assertUntouched(files);
  }

  /** Computing these keys would take hours. */
  @Test
  void aJoinThatIsStoppedWhileItsTableIsBuiltLeavesNoThreadAtWork() throws Exception {
    try (Statement statement = watcher.createStatement()) {
      FutureTask<Boolean> running =
          new FutureTask<>(
              () ->
                  statement.execute(
                      """
                      SELECT COUNT(*) FROM generate_series(1, 900000) AS a(n) JOIN generate_series(1, 600000) AS b(n)
                      ON a.n = REGEXP_COUNT(b.n || '%s', '(a?){500}b|a')"""
                          .formatted("a".repeat(60))));
      new Thread(running).start();
      while (!anyThreadMatchesAPattern() && !running.isDone()) {
        Thread.sleep(5);
      }
      statement.cancel();
      assertThat(running)
          .failsWithin(Duration.ofMinutes(1))
          .withThrowableThat()
          .withMessageContaining("cancelled");
      assertThat(anyThreadMatchesAPattern()).isFalse();
    }
  }

  private static boolean anyThreadMatchesAPattern() {
    return Thread.getAllStackTraces().values().stream()
        .anyMatch(stack -> Arrays.toString(stack).contains("Re2Search"));
  }

  @Test
  void databasesWithoutALimitShareOneBudget() throws SQLException {
    try (Connection elsewhere = DriverManager.getConnection("jdbc:coppice:");
        Statement statement = watcher.createStatement()) {
      statement.execute("SELECT * FROM t ORDER BY s");
      assertThat(statistic(elsewhere, "memory in use")).isGreaterThan(1 << 20);
      assertThat(statistic(worker, "memory in use")).isZero();
    }
  }

  private void assertUntouched(List<String> files) throws IOException, SQLException {
    assertThat(Leftovers.dataFiles(directory)).isEqualTo(files);
    assertThat(query(worker, "SELECT table_name FROM user_tables")).containsExactly("T");
    assertThat(number(worker, "SELECT COUNT(*) FROM t")).isEqualTo(400_000);
    assertThat(statistic(worker, "memory in use")).isZero();
    assertThat(query(watcher, "SELECT sql_text" + OTHERS)).isEmpty();
  }

  private void awaitStatement(String condition) throws SQLException {
    while (number(watcher, "SELECT COUNT(*)" + OTHERS + " AND " + condition) == 0) {
      Thread.onSpinWait();
    }
  }

  /** The counters that a statement moves, and by how much. */
  private List<String> changesBy(String sql) throws SQLException {
    List<String> names = query(watcher, "SELECT name FROM v$sysstat WHERE name NOT LIKE 'memory%'");
    Map<String, Long> before = new HashMap<>();
    for (String name : names) {
      before.put(name, statistic(watcher, name));
    }
    execute(worker, sql);
    List<String> changes = new ArrayList<>();
    for (String name : names) {
      long change = statistic(watcher, name) - before.get(name);
      if (change != 0) {
        changes.add(name + " " + change);
      }
    }
    return changes;
  }
}
