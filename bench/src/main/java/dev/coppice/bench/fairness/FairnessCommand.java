package dev.coppice.bench.fairness;

import dev.coppice.bench.command.BenchCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.suite.Sql;
import dev.coppice.bench.window.WindowSuite;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;

/** Three copies of the window suite's table, worked on by one connection each. */
@Command(
    name = "fairness",
    description = "Statements side by side against each alone, and the time that a cancel takes.")
public final class FairnessCommand extends BenchCommand {

  private static final List<String> TABLES = List.of("SALES_A", "SALES_B", "SALES_C");
  private static final int ROUNDS = 5;
  private static final int IDLE_RUNS = 300;

  /** A client that asks now and then, and is not itself a fourth long statement. */
  private static final long PAUSE_MILLIS = 20;

  /** At scale 1. */
  private static final List<Integer> CANCEL_AFTER_MILLIS = List.of(60, 150, 350, 800, 1500, 3000);

  private static final String LONG_QUERY =
      """
      SELECT product_key, transaction_line, SUM(dollar_retail_amount), MAX(cost_of_goods_sold), COUNT(*)
      FROM %s GROUP BY product_key, transaction_line ORDER BY 3 DESC, 1, 2 FETCH FIRST 10 ROWS ONLY""";
  private static final String SHORT_QUERY =
      "SELECT SUM(dollar_retail_amount) FROM sales_a WHERE calendar_key BETWEEN %s AND transaction_line = 1";
  private static final String GATHER =
      "CALL DBMS_STATS.GATHER_TABLE_STATS(USER, '%s', method_opt => 'FOR ALL COLUMNS SIZE 254')";
  private static final String FORGET = "CALL DBMS_STATS.DELETE_TABLE_STATS(USER, '%s')";

  private final List<Connection> clients = new ArrayList<>();
  private boolean answersAgree = true;

  /** Returns whether each query gave among others the answer that it gave alone. */
  @Override
  protected boolean run() throws IOException, SQLException, InterruptedException {
    try (BenchDirectory workspace = workspace("fairness")) {
      measure(workspace, new WindowSuite(scale));
    }
    out().println(answersAgree ? "all answers match" : "WRONG: an answer changed among others");
    return answersAgree;
  }

  private void measure(BenchDirectory workspace, WindowSuite suite)
      throws IOException, SQLException, InterruptedException {
    workspace.prepareForLoad();
    try (Connection own = workspace.connectToCoppice()) {
      for (String table : TABLES) {
        clients.add(workspace.connectToCoppice());
        Sql.execute(own, suite.createAndFill(table));
      }
      print("fairness, 3 tables of %s, threads: %s%n%n", suite.name(), threads);
      sideBySide("queries", LONG_QUERY, List.of());
      underLoad(own, "a day", SHORT_QUERY.formatted("20070615 AND 20070615"));
      underLoad(own, "a quarter", SHORT_QUERY.formatted("20070401 AND 20070630"));
      sideBySide("gathers", GATHER, List.of(FORGET));
      gatherAgain(own, suite);
      cancels(own);
    } finally {
      for (Connection client : clients) {
        client.close();
      }
    }
  }

  /** The first round only warms up. */
  private void sideBySide(String name, String sql, List<String> reset)
      throws SQLException, InterruptedException {
    List<Double> alone = new ArrayList<>();
    List<Double> together = new ArrayList<>();
    List<Double> spreads = new ArrayList<>();
    for (int round = 0; round <= ROUNDS; round++) {
      onEachTable(reset);
      List<Long> answers = new ArrayList<>();
      long start = System.nanoTime();
      for (int at = 0; at < TABLES.size(); at++) {
        answers.add(
            new RunningStatement(clients.get(at), sql.formatted(TABLES.get(at))).await().digest());
      }
      alone.add(millis(System.nanoTime() - start));
      onEachTable(reset);
      start = System.nanoTime();
      List<Double> ends = new ArrayList<>();
      for (RunningStatement each : startAll(sql)) {
        RunningStatement.End end = each.await();
        answersAgree &= end.digest() == answers.get(ends.size());
        ends.add(millis(end.nanoTime() - start));
      }
      together.add(Collections.max(ends));
      spreads.add(Collections.max(ends) / Collections.min(ends) - 1);
    }
    double summed = median(alone.subList(1, alone.size()));
    double total = median(together.subList(1, together.size()));
    print(
        "three %s: %.0f ms one by one, %.0f ms together (%.2fx); the last ends %.0f%% after the first%n",
        name, summed, total, total / summed, 100 * median(spreads.subList(1, spreads.size())));
  }

  private void underLoad(Connection own, String name, String sql)
      throws SQLException, InterruptedException {
    try (Statement statement = own.createStatement()) {
      long answer = RunningStatement.digestOf(statement, sql);
      for (int run = 0; run < IDLE_RUNS; run++) {
        RunningStatement.digestOf(statement, sql);
      }
      List<Double> busy = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        List<RunningStatement> others = startAll(LONG_QUERY);
        do {
          busy.add(timeAfterPause(statement, sql, answer));
        } while (others.stream().noneMatch(RunningStatement::hasEnded));
        for (RunningStatement other : others) {
          other.await();
        }
      }
      List<Double> idle = new ArrayList<>();
      while (idle.size() < Math.min(busy.size(), IDLE_RUNS / 6)) {
        idle.add(timeAfterPause(statement, sql, answer));
      }
      print(
          "%s among three queries: %.2f ms idle, %.2f ms among them (%.1fx); 19 in 20 within %.2f ms%n",
          name, median(idle), median(busy), median(busy) / median(idle), quantile(busy, 0.95));
    }
  }

  private double timeAfterPause(Statement statement, String sql, long answer)
      throws SQLException, InterruptedException {
    Thread.sleep(PAUSE_MILLIS);
    long start = System.nanoTime();
    answersAgree &= RunningStatement.digestOf(statement, sql) == answer;
    return millis(System.nanoTime() - start);
  }

  private void gatherAgain(Connection own, WindowSuite suite) throws SQLException {
    Stopwatch first = new Stopwatch();
    Stopwatch again = new Stopwatch();
    for (String table : TABLES) {
      Sql.execute(own, FORGET.formatted(table));
      first.time(() -> Sql.execute(own, GATHER.formatted(table)));
      Sql.execute(own, suite.reloadFirstMonth(table));
      again.time(() -> Sql.execute(own, GATHER.formatted(table)));
    }
    print(
        "a gather: %.0f ms the first time, %.0f ms after one month of 48 changed (%.3fx)%n",
        first.medianMillis(), again.medianMillis(), again.medianMillis() / first.medianMillis());
  }

  private void cancels(Connection own) throws SQLException, InterruptedException {
    cancel(own, "a load", "INSERT INTO sales_b SELECT * FROM sales_a");
    cancel(own, "an index build", "CREATE BITMAP INDEX by_ticket ON sales_a (transaction_number)");
    cancel(own, "a sort", "SELECT * FROM sales_a ORDER BY cost_of_goods_sold, product_key");
    cancel(
        own,
        "a join",
        """
        SELECT COUNT(*), SUM(a.dollar_tax_amount - b.dollar_tax_amount) FROM sales_a a JOIN sales_b b
        ON a.insert_date = b.insert_date AND a.transaction_number = b.transaction_number""");
    cancel(
        own,
        "a GROUP BY",
        """
        SELECT MAX(total) FROM (SELECT SUM(dollar_retail_amount) AS total FROM sales_a
        GROUP BY insert_date, transaction_number, transaction_line)""");
  }

  /** Within a transaction, so that a statement which ends in time leaves nothing either. */
  private void cancel(Connection own, String name, String sql)
      throws SQLException, InterruptedException {
    List<Double> delays = new ArrayList<>();
    for (int after : CANCEL_AFTER_MILLIS) {
      Sql.execute(own, "BEGIN");
      RunningStatement running = new RunningStatement(own, sql);
      Thread.sleep((long) (after * Math.min(1, scale.doubleValue())));
      long asked = System.nanoTime();
      running.cancel();
      RunningStatement.End end = running.await();
      if (end.nanoTime() > asked) {
        delays.add(millis(end.nanoTime() - asked));
      }
      Sql.execute(own, "ROLLBACK");
    }
    if (delays.isEmpty()) {
      print("cancelling %s: it ended too soon; raise --scale%n", name);
    } else {
      print(
          "cancelling %s: median %.1f ms, worst %.1f ms of %s%n",
          name, median(delays), Collections.max(delays), delays.size());
    }
  }

  private List<RunningStatement> startAll(String sql) throws SQLException {
    List<RunningStatement> all = new ArrayList<>();
    for (int at = 0; at < TABLES.size(); at++) {
      all.add(new RunningStatement(clients.get(at), sql.formatted(TABLES.get(at))));
    }
    return all;
  }

  private void onEachTable(List<String> statements) throws SQLException {
    for (String sql : statements) {
      for (String table : TABLES) {
        Sql.execute(clients.get(0), sql.formatted(table));
      }
    }
  }

  private static double millis(long nanos) {
    return nanos / 1e6;
  }

  private static double median(List<Double> values) {
    return quantile(values, 0.5);
  }

  private static double quantile(List<Double> values, double share) {
    return values.stream().sorted().toList().get((int) (share * values.size()));
  }
}
