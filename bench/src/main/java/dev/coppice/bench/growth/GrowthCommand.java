package dev.coppice.bench.growth;

import dev.coppice.bench.command.BenchCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.suite.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** Times the same operations on a small database and on a large one. */
@Command(
    name = "growth",
    description = "The same operations on a small database and on a large one.")
public final class GrowthCommand extends BenchCommand {

  private static final int ROWS_PER_PARTITION = 100;
  private static final String NEW_SUM = "SELECT SUM(v) + %s FROM t WHERE k = %s";
  private static final String INSERT = "INSERT INTO t VALUES (%s, 0)";

  /** The times of one size of partitioned table. */
  private record Costs(
      double open, double fullScan, double onePartition, double newText, double commit) {}

  /** Work that may depend on the number of its run. */
  private interface Step {
    void run(int number) throws SQLException;
  }

  @Override
  protected boolean run() throws IOException, SQLException {
    try (BenchDirectory workspace = workspace("growth")) {
      measure(workspace);
    }
    return true;
  }

  private void measure(BenchDirectory workspace) throws IOException, SQLException {
    int few = scaled(1000);
    // The first round warms the JIT, which would otherwise flatter whichever size came second.
    costsWith(workspace, few);
    Costs small = costsWith(workspace, few);
    Costs large = costsWith(workspace, 10 * few);
    heading("partitions", few, 10L * few);
    line("open the database", small.open(), large.open());
    line("scan all partitions", small.fullScan(), large.fullScan());
    line("query one partition", small.onePartition(), large.onePartition());
    line("the same, planned anew", small.newText(), large.newText());
    line("insert a row and commit", small.commit(), large.commit());

    int many = scaled(10_000_000);
    heading("rows", 1000, many);
    line("exchange a partition", timeExchange(workspace, 1000), timeExchange(workspace, many));
    timeSingleInserts(workspace, few);
  }

  private int scaled(int count) {
    return Math.max(1, scale.multiply(BigDecimal.valueOf(count)).intValue());
  }

  private Costs costsWith(BenchDirectory workspace, int partitions)
      throws IOException, SQLException {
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
    double open = median(9, run -> workspace.connectToCoppice().close());
    try (Connection connection = workspace.connectToCoppice()) {
      IntUnaryOperator key = run -> run * 7 % partitions;
      String sumOfOne = "SELECT SUM(v) FROM t WHERE k = " + partitions / 2;

      return new Costs(
          open,
          median(21, run -> Sql.number(connection, "SELECT SUM(v) FROM t")),
          median(1001, run -> Sql.number(connection, sumOfOne)),
          median(501, run -> Sql.number(connection, NEW_SUM.formatted(run, key.applyAsInt(run)))),
          median(501, run -> Sql.execute(connection, INSERT.formatted(key.applyAsInt(run)))));
    }
  }

  /**
   * Swaps the rows in and out again and again, with validation, and with an index on both sides.
   */
  private double timeExchange(BenchDirectory workspace, int rows) throws IOException, SQLException {
    workspace.prepareForLoad();
    try (Connection connection = workspace.connectToCoppice()) {
      Sql.execute(
          connection,
          "CREATE TABLE t (k INTEGER, v BIGINT) PARTITION BY RANGE (k) (PARTITION p VALUES LESS THAN (31), PARTITION q VALUES LESS THAN (62))",
          "CREATE TABLE s (k INTEGER, v BIGINT)",
          "CREATE BITMAP INDEX t_k ON t (k) LOCAL",
          "CREATE BITMAP INDEX s_k ON s (k)",
          "INSERT INTO s SELECT MOD(n, 31), n FROM generate_series(1, %s) AS g(n)".formatted(rows));
      String exchange = "ALTER TABLE t EXCHANGE PARTITION p WITH TABLE s INCLUDING INDEXES";
      return median(500, run -> Sql.execute(connection, exchange));
    }
  }

  /** Ten rounds of single-row inserts, each its own commit. Means, so that the merges count. */
  private void timeSingleInserts(BenchDirectory workspace, int perRound)
      throws IOException, SQLException {
    workspace.prepareForLoad();
    try (Connection connection = workspace.connectToCoppice()) {
      Sql.execute(connection, "CREATE TABLE t (k INTEGER, v BIGINT)");
      List<Stopwatch> rounds = Stream.generate(Stopwatch::new).limit(10).toList();
      for (int row = 0; row < 10 * perRound; row++) {
        String insert = INSERT.formatted(row);
        rounds.get(row / perRound).time(() -> Sql.execute(connection, insert));
      }
      heading("single-row inserts so far", perRound, 10L * perRound);
      line("insert a row and commit", rounds.get(0).meanMillis(), rounds.get(9).meanMillis());
      print(
          "%nAfterwards the table has %,d rows in %d segments.%n",
          Sql.number(connection, "SELECT COUNT(*) FROM t"),
          Sql.number(
              connection, "SELECT SUM(segments) FROM user_segments WHERE segment_name = 'T'"));
    }
  }

  private static double median(int runs, Step step) throws SQLException {
    Stopwatch stopwatch = new Stopwatch();
    for (int run = 0; run < runs; run++) {
      int number = run;
      stopwatch.time(() -> step.run(number));
    }
    return stopwatch.medianMillis();
  }

  private void heading(String measure, long small, long large) {
    print("%n%-28s %,12d %,12d %8s%n", measure, small, large, "growth");
  }

  private void line(String operation, double small, double large) {
    print("%-28s %9.2f ms %9.2f ms %7.1fx%n", operation, small, large, large / small);
  }
}
