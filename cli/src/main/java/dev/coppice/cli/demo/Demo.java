package dev.coppice.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.parse.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;

/** Builds the warehouse and walks through it. Every plan, row and time comes from this run. */
public final class Demo {
  private static final double RACE_MILLIS = 2_500;
  private static final int FEWEST_ROUNDS = 40;

  /** One way to run a query. */
  private record Variant(String name, String query, boolean prunes) {}

  private static final String BY_DATES =
      """
      SELECT COUNT(*) AS sales, SUM(amount) AS revenue
      FROM sales
      WHERE day BETWEEN DATE '2024-04-01' AND DATE '2024-06-30'""";

  private static final String BY_CALENDAR =
      """
      SELECT c.year, SUM(s.amount) AS revenue
      FROM sales s JOIN calendar c ON s.day = c.day
      WHERE c.event = 'Christmas week'
      GROUP BY c.year ORDER BY c.year""";

  private static final String BY_BRAND =
      """
      SELECT t.format, COUNT(*) AS sales, SUM(s.amount) AS revenue
      FROM sales s
      JOIN products p ON s.product_id = p.product_id
      JOIN stores t ON s.store_id = t.store_id
      WHERE p.brand = 'Brand 042' AND t.region = 'North'
      GROUP BY t.format ORDER BY t.format""";

  private static final String CUBE =
      """
      CREATE MATERIALIZED VIEW monthly ENABLE QUERY REWRITE AS
      SELECT c.year, c.month, s.store_id, SUM(s.amount) AS revenue
      FROM sales s JOIN calendar c ON s.day = c.day
      GROUP BY c.year, c.month, s.store_id""";

  private static final String BY_YEAR =
      """
      SELECT c.year, SUM(s.amount) AS revenue
      FROM sales s JOIN calendar c ON s.day = c.day
      GROUP BY ROLLUP (c.year) ORDER BY c.year""";

  private static final String PARTITIONS_READ =
      "SELECT partition_name, rows_read FROM v$sql_partitions WHERE table_name = 'SALES'";

  private static final String TOTAL_READ =
      "SELECT COUNT(*), SUM(rows_read) FROM v$sql_partitions WHERE table_name = 'SALES'";

  private static final String EXTENT =
      "SELECT MIN(day) AS first_day, MAX(day) AS last_day, COUNT(*) AS sales FROM sales";

  private final Connection connection;
  private final DemoPrinter page;

  public Demo(Connection connection, Writer out, boolean colored) {
    this.connection = connection;
    this.page = new DemoPrinter(out, colored);
  }

  public void run() throws IOException, SQLException {
    buildWarehouse();
    pruneByLiterals();
    pruneThroughJoin();
    useBitmaps();
    rollWindow();
    keepCube();
    page.say("To explore the same data from a checkout, load it and open the shell on it:");
    page.sql("./coppice shop -f cli/src/main/resources/demo/warehouse.sql\n./coppice shop");
  }

  private void buildWarehouse() throws IOException, SQLException {
    page.heading("A retail warehouse");
    page.say(
        """
        SALES has a partition for each month of 2023 and 2024, and bitmap indexes on its product
        and its store. CALENDAR, PRODUCTS and STORES describe it. Loading...""");
    double millis = runScript("warehouse.sql");
    show(EXTENT);
    page.say("Generated, indexed and synced to disk in " + DemoPrinter.duration(millis) + ".");
  }

  private void pruneByLiterals() throws IOException, SQLException {
    page.heading("Dates in the query choose the partitions");
    page.sql(BY_DATES);
    show(BY_DATES);
    page.say("The planner can tell which months those are. Pstart and Pstop give their positions:");
    show("EXPLAIN " + BY_DATES);
  }

  private void pruneThroughJoin() throws IOException, SQLException {
    page.heading("A join chooses them too");
    page.sql(BY_CALENDAR);
    page.say(
        """
        This query names no date. KEY(SQ) means that the calendar is read first, and that its
        keys pick the partitions as the query runs:""");
    show("EXPLAIN " + BY_CALENDAR);
    show(BY_CALENDAR);
    page.say("The keys are exact, so the months between the two Decembers are not read:");
    page.sql(PARTITIONS_READ);
    show(PARTITIONS_READ);

    Variant pruned = new Variant("pruning on", BY_CALENDAR, true);
    Variant unpruned = new Variant("pruning off", BY_CALENDAR, false);
    page.say("What it reads, and what it would with partition_pruning_enabled = FALSE:");
    page.sql(reads(pruned) + "\n" + reads(unpruned));
    page.say("The best time of each, in " + FEWEST_ROUNDS + " or more runs by turns:");
    race(pruned, unpruned);
  }

  private String reads(Variant variant) throws SQLException {
    execute(variant);
    try (Statement statement = connection.createStatement();
        ResultSet total = statement.executeQuery(TOTAL_READ)) {
      total.next();
      return String.format(
          Locale.ROOT,
          "%-12s %2d partitions, %,9d rows",
          variant.name(),
          total.getLong(1),
          total.getLong(2));
    }
  }

  private void useBitmaps() throws IOException, SQLException {
    page.heading("Bitmaps find the few rows that matter");
    page.sql(BY_BRAND);
    show(BY_BRAND);
    page.say(
        """
        No month can be skipped here, but the brand is one in a thousand. The star transformation
        looks each dimension's keys up in its index, wherever that beats testing the column.
        EXPLAIN ANALYZE shows what ran:""");
    show("EXPLAIN ANALYZE " + BY_BRAND);
    page.say("The same query with the hint /*+ FULL(s) */, which forbids the indexes:");
    race(
        new Variant("bitmaps", BY_BRAND, true),
        new Variant("full scan", BY_BRAND.replace("SELECT", "SELECT /*+ FULL(s) */"), true));
  }

  private void rollWindow() throws IOException, SQLException {
    page.heading("A month rolls in, and a month rolls out");
    double millis = runScript("next-month.sql");
    page.say(
        "January 2025 was loaded and indexed on the side, in NEW_SALES, in "
            + DemoPrinter.duration(millis)
            + ".\nAn exchange copies no rows: it changes which table owns the files.");
    showTimed("ALTER TABLE sales ADD PARTITION jan_2025 VALUES LESS THAN (DATE '2025-02-01')");
    showTimed(
        "ALTER TABLE sales EXCHANGE PARTITION jan_2025 WITH TABLE new_sales INCLUDING INDEXES");
    showTimed("ALTER TABLE sales DROP PARTITION jan_2023");
    show(EXTENT);
  }

  private void keepCube() throws IOException, SQLException {
    page.heading("A cube that is never stale");
    showTimed(CUBE);
    page.say("It keeps totals for each partition of SALES. This query is added up from them:");
    page.sql(BY_YEAR);
    show(BY_YEAR);
    page.say("A late sale changes one month, which is now taken from SALES itself:");
    showTimed("INSERT INTO sales VALUES (DATE '2024-06-30', 42, 7, 1, 1000000)");
    show("EXPLAIN " + BY_YEAR);
    show(BY_YEAR);
    page.say("A refresh reads that month alone:");
    showTimed("CALL DBMS_MVIEW.REFRESH('monthly')");
    show(PARTITIONS_READ);
  }

  private double runScript(String name) throws IOException, SQLException {
    String text;
    try (InputStream script = Demo.class.getResourceAsStream("/demo/" + name)) {
      text = new String(requireNonNull(script, name).readAllBytes(), StandardCharsets.UTF_8);
    }
    double millis = 0;
    for (Script.Item statement : Script.split(text).statements()) {
      millis += execute(statement.text());
    }
    return millis;
  }

  private void show(String query) throws IOException, SQLException {
    try (Statement statement = connection.createStatement()) {
      page.result(statement.executeQuery(query));
    }
  }

  private void showTimed(String sql) throws IOException, SQLException {
    page.timedSql(sql, execute(sql));
  }

  /**
   * The two take turns, so that the JIT warms them alike. The best run counts, since a cold path or
   * a busy machine only ever adds time.
   */
  private void race(Variant one, Variant other) throws IOException, SQLException {
    double bestOfOne = Double.POSITIVE_INFINITY;
    double bestOfOther = Double.POSITIVE_INFINITY;
    double spent = 0;
    for (int round = 0; round < FEWEST_ROUNDS || spent < RACE_MILLIS; round++) {
      double ofOne = execute(one);
      double ofOther = execute(other);
      bestOfOne = Math.min(bestOfOne, ofOne);
      bestOfOther = Math.min(bestOfOther, ofOther);
      spent += ofOne + ofOther;
    }
    setPruning(true);
    page.comparison(one.name(), bestOfOne, other.name(), bestOfOther);
  }

  private double execute(Variant variant) throws SQLException {
    setPruning(variant.prunes());
    return execute(variant.query());
  }

  private void setPruning(boolean enabled) throws SQLException {
    execute("ALTER SESSION SET partition_pruning_enabled = " + enabled);
  }

  /** Runs a statement to its last row, and returns the milliseconds that took. */
  private double execute(String sql) throws SQLException {
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          result.getObject(1);
        }
      }
    }
    return (System.nanoTime() - start) / 1e6;
  }
}
