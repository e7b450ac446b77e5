package dev.coppice.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One user of the soak test: it reads a table of all, and writes one whose rows it keeps count of.
 */
final class Client {
  static final int FACTS = 300_000;
  static final String CREATE_FACTS =
      "CREATE TABLE facts AS SELECT n, MOD(n * 7919, %d) AS k, 'text ' || n AS t FROM generate_series(0, %d) AS g(n)"
          .formatted(FACTS, FACTS - 1);

  private static final long FACT_SUM = FACTS * (FACTS - 1L) / 2;
  private static final String CANCELLED = "57014";

  /** Each has one row for every fact. All but the first spill. */
  private static final List<String> QUERIES =
      List.of(
          "SELECT COUNT(*), SUM(k) FROM facts",
          "SELECT COUNT(*), SUM(s) FROM (SELECT SUM(k) AS s FROM facts GROUP BY t)",
          "SELECT COUNT(y.t), SUM(x.n) FROM facts x JOIN facts y ON x.k = y.n",
          "SELECT COUNT(t), SUM(k) FROM (SELECT t, k, ROW_NUMBER() OVER (ORDER BY k) AS r FROM facts) WHERE r = k + 1");

  private interface Work {
    void run() throws SQLException;
  }

  private final String url;
  private final String table;
  private final Random random;
  private final ScheduledExecutorService timer;
  private final AtomicLong cancels;
  private long rows;

  Client(String url, int number, ScheduledExecutorService timer, AtomicLong cancels) {
    this.url = url + (number % 4 == 0 ? ";threads=1" : "");
    this.table = "own_" + number;
    this.random = new Random(number);
    this.timer = timer;
    this.cancels = cancels;
  }

  void workUntil(long nanoTime) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      Jdbc.execute(
          connection,
          "CREATE TABLE %s (n BIGINT, t TEXT) PARTITION BY HASH (n) PARTITIONS 4".formatted(table));
    }
    do {
      // Closing the connection closes the results that were abandoned.
      try (Connection connection = DriverManager.getConnection(url)) {
        for (int step = 0; step < 8 && System.nanoTime() < nanoTime; step++) {
          step(connection);
        }
        assertThat(Jdbc.number(connection, "SELECT COUNT(t) FROM " + table)).isEqualTo(rows);
      }
    } while (System.nanoTime() < nanoTime);
  }

  private void step(Connection connection) throws SQLException {
    switch (random.nextInt(8)) {
      case 0, 1, 2 -> query(connection);
      case 3 -> abandon(connection);
      case 4, 5 -> load(connection);
      case 6 -> loadBatch(connection);
      default -> change(connection);
    }
  }

  private void query(Connection connection) throws SQLException {
    String sql = QUERIES.get(random.nextInt(QUERIES.size()));
    try (Statement statement = connection.createStatement()) {
      perhapsCancelled(
          statement,
          () ->
              assertThat(Jdbc.rows(statement.executeQuery(sql)))
                  .as(sql)
                  .containsExactly(FACTS + " | " + FACT_SUM));
    }
  }

  private void abandon(Connection connection) throws SQLException {
    String sql =
        random.nextBoolean() ? "SELECT n, t FROM facts" : "SELECT k, t FROM facts ORDER BY k";
    ResultSet result = connection.createStatement().executeQuery(sql);
    for (int row = 0; row < 5000; row++) {
      assertThat(result.next()).isTrue();
      assertThat(result.getLong(1)).isEqualTo(row);
    }
    if (random.nextBoolean()) {
      result.close();
    }
  }

  private void load(Connection connection) throws SQLException {
    int count = random.nextInt(random.nextBoolean() ? 2000 : FACTS);
    String sql = "INSERT INTO %s SELECT n, t FROM facts WHERE k < %d".formatted(table, count);
    try (Statement statement = connection.createStatement()) {
      perhapsCancelled(
          statement,
          () -> {
            assertThat(statement.executeUpdate(sql)).isEqualTo(count);
            rows += count;
          });
    }
  }

  private void loadBatch(Connection connection) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO %s VALUES (?, 'batch')".formatted(table))) {
      for (int entry = random.nextInt(20_000); entry > 0; entry--) {
        insert.setLong(1, entry);
        insert.addBatch();
      }
      perhapsCancelled(insert, () -> count(insert.executeBatch().length));
    }
  }

  private void change(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      perhapsCancelled(
          statement,
          () -> {
            if (random.nextBoolean()) {
              statement.execute("DROP INDEX IF EXISTS %s_t".formatted(table));
              statement.execute("CREATE BITMAP INDEX %s_t ON %s (t)".formatted(table, table));
            } else {
              count(
                  -statement.executeUpdate(
                      "DELETE FROM %s WHERE MOD(n, 8) <> %d".formatted(table, random.nextInt(8))));
            }
          });
    }
  }

  private void count(int more) {
    rows += more;
  }

  private void perhapsCancelled(Statement statement, Work work) throws SQLException {
    boolean cancelling = random.nextInt(3) == 0;
    Future<?> cancel =
        timer.schedule(
            () -> {
              if (cancelling) {
                statement.cancel();
              }
              return cancelling;
            },
            1L << random.nextInt(11),
            TimeUnit.MILLISECONDS);
    try {
      work.run();
    } catch (SQLException e) {
      if (!cancelling || !CANCELLED.equals(e.getSQLState())) {
        throw e;
      }
      cancels.incrementAndGet();
    } finally {
      cancel.cancel(false);
    }
  }
}
