package dev.coppice.bench.growth;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.Sql;
import dev.coppice.bench.harness.Stopwatch;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times the same operations on a small database and on a large one. */
public final class Growth {
  public static final String NAME = "growth";

  private static final int ROWS_PER_PARTITION = 100;

  /** The times of one size of partitioned table. */
  private record Costs(
      double open, double fullScan, double onePartition, double newText, double commit) {}

  private final BenchDirectory workspace;
  private final BigDecimal scale;
  private final PrintWriter out;

  public Growth(BenchDirectory workspace, BigDecimal scale, PrintWriter out) {
    this.workspace = workspace;
    this.scale = scale;
    this.out = out;
  }

  public void run() throws IOException, SQLException {
    int few = scaled(1000);
    // The first round warms the JIT, which would otherwise flatter whichever size came second.
    costsWith(few);
    Costs small = costsWith(few);
    Costs large = costsWith(10 * few);
    heading("partitions", few, 10L * few);
    line("open the database", small.open(), large.open());
    line("scan all partitions", small.fullScan(), large.fullScan());
    line("query one partition", small.onePartition(), large.onePartition());
    line("the same, planned anew", small.newText(), large.newText());
    line("insert a row and commit", small.commit(), large.commit());

    heading("rows", 1000, scaled(10_000_000));
    line("exchange a partition", exchangeOf(1000), exchangeOf(scaled(10_000_000)));
    trickle(few);
  }

  private int scaled(int count) {
    return Math.max(1, scale.multiply(BigDecimal.valueOf(count)).intValue());
  }

  private Costs costsWith(int partitions) throws IOException, SQLException {
    workspace.prepareForLoad();
    String bounds =
        IntStream.rangeClosed(1, partitions)
            .mapToObj(at -> "PARTITION p%s VALUES LESS THAN (%s)".formatted(at, at))
            .collect(Collectors.joining(", "));
    try (Connection connection = workspace.connectToCoppice()) {
      Sql.execute(
          connection,
          "CREATE TABLE t (k INTEGER, v BIGINT) PARTITION BY RANGE (k) (%s)".formatted(bounds),
          "INSERT INTO t SELECT MOD(n, %s), n FROM generate_series(1, %s) AS g(n)"
              .formatted(partitions, partitions * ROWS_PER_PARTITION));
    }
    double open = median(9, run -> () -> workspace.connectToCoppice().close());
    try (Connection connection = workspace.connectToCoppice()) {
      IntUnaryOperator key = run -> run * 7 % partitions;
      return new Costs(
          open,
          median(21, run -> () -> Sql.number(connection, "SELECT SUM(v) FROM t")),
          median(
              1001,
              run ->
                  () -> Sql.number(connection, "SELECT SUM(v) FROM t WHERE k = " + partitions / 2)),
          median(
              501,
              run ->
                  () ->
                      Sql.number(
                          connection,
                          "SELECT SUM(v) + %s FROM t WHERE k = %s"
                              .formatted(run, key.applyAsInt(run)))),
          median(
              501,
              run ->
                  () ->
                      Sql.execute(
                          connection,
                          "INSERT INTO t VALUES (%s, 0)".formatted(key.applyAsInt(run)))));
    }
  }

  /**
   * Swaps the rows in and out again and again, with validation, and with an index on both sides.
   */
  private double exchangeOf(int rows) throws IOException, SQLException {
    workspace.prepareForLoad();
    try (Connection connection = workspace.connectToCoppice()) {
      Sql.execute(
          connection,
          "CREATE TABLE t (k INTEGER, v BIGINT) PARTITION BY RANGE (k) (PARTITION p VALUES LESS THAN (31), PARTITION q VALUES LESS THAN (62))",
          "CREATE TABLE s (k INTEGER, v BIGINT)",
          "CREATE BITMAP INDEX t_k ON t (k) LOCAL",
          "CREATE BITMAP INDEX s_k ON s (k)",
          "INSERT INTO s SELECT MOD(n, 31), n FROM generate_series(1, %s) AS g(n)".formatted(rows));
      return median(
          500,
          run ->
              () ->
                  Sql.execute(
                      connection,
                      "ALTER TABLE t EXCHANGE PARTITION p WITH TABLE s INCLUDING INDEXES"));
    }
  }

  /** Ten rounds of single-row inserts, each its own commit. Means, so that the merges count. */
  private void trickle(int perRound) throws IOException, SQLException {
    workspace.prepareForLoad();
    try (Connection connection = workspace.connectToCoppice()) {
      Sql.execute(connection, "CREATE TABLE t (k INTEGER, v BIGINT)");
      List<Stopwatch> rounds = Stream.generate(Stopwatch::new).limit(10).toList();
      for (int row = 0; row < 10 * perRound; row++) {
        String insert = "INSERT INTO t VALUES (%s, 0)".formatted(row);
        rounds.get(row / perRound).time(() -> Sql.execute(connection, insert));
      }
      heading("single-row inserts so far", perRound, 10L * perRound);
      line("insert a row and commit", rounds.get(0).meanMillis(), rounds.get(9).meanMillis());
      out.printf(
              Locale.ROOT,
              "%nAfterwards the table has %,d rows in %d segments.%n",
              Sql.number(connection, "SELECT COUNT(*) FROM t"),
              Sql.number(
                  connection, "SELECT SUM(segments) FROM user_segments WHERE segment_name = 'T'"))
          .flush();
    }
  }

  private static double median(int runs, IntFunction<Stopwatch.Work> work) throws SQLException {
    Stopwatch stopwatch = new Stopwatch();
    for (int run = 0; run < runs; run++) {
      stopwatch.time(work.apply(run));
    }
    return stopwatch.medianMillis();
  }

  private void heading(String measure, long small, long large) {
    out.printf(Locale.ROOT, "%n%-28s %,12d %,12d %8s%n", measure, small, large, "growth");
  }

  private void line(String operation, double small, double large) {
    out.printf(
            Locale.ROOT, "%-28s %9.2f ms %9.2f ms %7.1fx%n", operation, small, large, large / small)
        .flush();
  }
}
