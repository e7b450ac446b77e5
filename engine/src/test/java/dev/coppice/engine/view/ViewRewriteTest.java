package dev.coppice.engine.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.expression.BuiltinFunctions;
import dev.coppice.engine.session.Session;
import dev.coppice.engine.session.Settings;
import dev.coppice.planner.bind.Binder;
import dev.coppice.planner.bind.BoundQuery;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.view.ViewPlanner;
import dev.coppice.planner.view.rewrite.ViewRewriter;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives bound queries to the view rewriter, and looks at what the result reads or why it refused.
 * The test is in the engine because the rewriter needs the real functions.
 */
class ViewRewriteTest {
  private static final String BY_REGION =
      "SELECT region, day, SUM(amount) AS total, MAX(quantity) AS most FROM sales JOIN shops ON shop = id GROUP BY region, day";

  private static final String BY_MONTH =
      "SELECT TRUNC(day, 'MM') AS month_start, SUM(amount) AS total FROM sales GROUP BY TRUNC(day, 'MM')";

  @TempDir static Path directory;
  private static Connection connection;
  private static Session session;

  @BeforeAll
  static void createTables() throws SQLException {
    connection = DriverManager.getConnection("jdbc:coppice:" + directory);
    session = Session.open(directory, Settings.parse(Map.of()));
    run(
        """
        CREATE TABLE sales (k INTEGER, day DATE, shop INTEGER, quantity INTEGER, amount DECIMAL(9,2))
        PARTITION BY RANGE (k) (PARTITION p1 VALUES LESS THAN (10), PARTITION p2 VALUES LESS THAN (20))
        """,
        "INSERT INTO sales SELECT n, DATE '2024-01-01' + 9 * n, MOD(n, 3), n, n FROM generate_series(0, 19) AS g(n)",
        "CREATE TABLE shops (id INTEGER, region VARCHAR(5))",
        "INSERT INTO shops VALUES (0, 'north'), (1, 'north'), (2, 'south')",
        "CREATE TABLE regions (name VARCHAR(5), manager VARCHAR(5))");
  }

  @AfterEach
  void dropViews() throws SQLException {
    for (MaterializedView view : session.snapshot().materialized().all()) {
      run("DROP MATERIALIZED VIEW " + view.name());
    }
  }

  @AfterAll
  static void close() throws SQLException {
    session.close();
    connection.close();
  }

  @Test
  void coarserGroupsAndFiltersOnKeysComeFromTheView() throws SQLException {
    create(BY_REGION);
    String joined = " FROM shops JOIN sales ON id = shop ";
    assertReads("SELECT region, SUM(amount)" + joined + "GROUP BY ROLLUP (region)", "V");
    assertReads(
        "SELECT AVG(amount), COUNT(*), MAX(quantity)" + joined + "WHERE region = 'north'", "V");
    assertReads("SELECT COUNT(DISTINCT day), MIN(region)" + joined, "V");
    assertReads("SELECT SUM(CASE WHEN region = 'north' THEN NVL(amount, 0) END)" + joined, "V");
  }

  @Test
  void aQueryMayJoinMoreTablesOrFewer() throws SQLException {
    create(BY_REGION);
    assertReads(
        "SELECT manager, SUM(amount) FROM sales JOIN shops ON shop = id JOIN regions ON name = region GROUP BY manager",
        "V",
        "REGIONS");
    assertReads("SELECT day, SUM(amount) FROM sales GROUP BY day", "V");
  }

  @Test
  void aJoinThatDropsRowsCannotBeLeftOut() throws SQLException {
    create(
        "SELECT day, SUM(amount) AS total FROM sales JOIN shops ON shop = id WHERE region = 'north' GROUP BY day");
    assertRefused(
        "SELECT SUM(amount) FROM sales",
        "has joins or conditions that the query lacks, and they drop or repeat rows");
  }

  @Test
  void whatTheViewLacksIsNamed() throws SQLException {
    create(BY_REGION);
    String joined = " FROM sales JOIN shops ON shop = id ";
    assertRefused(
        "SELECT SUM(amount)" + joined + "GROUP BY quantity", "does not group by QUANTITY");
    assertRefused("SELECT MIN(quantity)" + joined, "does not store MIN(QUANTITY)");
    assertRefused("SELECT MEDIAN(amount)" + joined, "cannot give MEDIAN, which needs single rows");
    assertRefused(
        "SELECT SUM(amount) FROM shops LEFT JOIN sales ON shop = id",
        "cannot be the optional side of an outer join");
    assertRefused(
        "SELECT SUM(amount) FROM sales LEFT JOIN shops ON shop = id AND region = 'north' GROUP BY region",
        "joins SHOPS on another condition than the query's outer join");
  }

  @Test
  void theQuerysConditionsMustImplyTheViews() throws SQLException {
    create("SELECT quantity, SUM(amount) AS total FROM sales WHERE quantity > 5 GROUP BY quantity");
    assertReads("SELECT SUM(amount) FROM sales WHERE 5 < quantity", "V");
    assertReads("SELECT SUM(amount) FROM sales WHERE quantity IN (6, 8)", "V");
    assertRefused(
        "SELECT SUM(amount) FROM sales WHERE quantity >= 5",
        "has a condition on QUANTITY that does not follow from the query's");
  }

  @Test
  void aConditionOnThePartitionKeyIsMetByWholePartitions() throws SQLException {
    create(BY_MONTH);
    assertReads("SELECT SUM(amount) FROM sales WHERE k < 15", "V", "SALES");
    assertRefused(
        "SELECT SUM(amount) FROM sales WHERE k = 3",
        "does not group by the partition key, and has no current partition that the query takes whole");
  }

  @Test
  void monthsRollUpToAnythingThatIsConstantWithinAMonth() throws SQLException {
    create(BY_MONTH);
    String query = "SELECT SUM(amount) FROM sales GROUP BY ";
    for (String key :
        List.of(
            "TRUNC(day, 'Q')",
            "DATE_TRUNC('year', day)",
            "EXTRACT(MONTH FROM day)",
            "YEAR(day)",
            "MONTHNAME(day)",
            "TO_CHAR(day, 'YYYY\"Q\"Q')")) {
      assertReads(query + key, "V");
    }
    for (String key :
        List.of(
            "TRUNC(day)",
            "TRUNC(day, 'IW')",
            "TRUNC(day, 'IYYY')",
            "ROUND(day, 'MM')",
            "WEEK(day)",
            "TO_CHAR(day, 'YYYY-MM-DD')",
            "TO_CHAR(day, 'IYYY')")) {
      assertRefused(query + key, "does not group by DAY");
    }
  }

  @Test
  void aDateRangeMustBeginAndEndWithAMonth() throws SQLException {
    create(BY_MONTH);
    String query = "SELECT SUM(amount) FROM sales WHERE day ";
    assertReads(query + "BETWEEN DATE '2024-01-01' AND DATE '2024-02-29'", "V");
    assertReads(query + "< DATE '2024-03-01'", "V");
    assertRefused(query + "<= DATE '2024-02-28'", "does not group by DAY");
    assertRefused(query + "= DATE '2024-02-01'", "does not group by DAY");
  }

  @Test
  void stalePartitionsAreReadFromTheTable() throws SQLException {
    create(BY_MONTH);
    String query = "SELECT SUM(amount) FROM sales";
    run("UPDATE sales SET amount = amount + 1 WHERE k = 1");
    assertReads(query, "V", "SALES");
    run("UPDATE sales SET amount = amount + 1 WHERE k = 11");
    assertRefused(query, "is stale");
  }

  @Test
  void aViewMustBeBuiltAndEnabled() throws SQLException {
    String query = "SELECT SUM(amount) FROM sales";
    run("CREATE MATERIALIZED VIEW v BUILD DEFERRED ENABLE QUERY REWRITE AS " + BY_MONTH);
    assertRefused(query, "has not been built");
    run("ALTER MATERIALIZED VIEW v DISABLE QUERY REWRITE");
    assertRefused(query, "has DISABLE QUERY REWRITE");
  }

  @Test
  void theViewWithFewerRowsIsChosen() throws SQLException {
    create(BY_REGION);
    run("CREATE MATERIALIZED VIEW small ENABLE QUERY REWRITE AS " + BY_MONTH);
    String query = "SELECT SUM(amount) FROM sales";
    assertReads(query, "SMALL");
    assertThat(rewrite(query).notes())
        .containsExactly(
            "materialized view V was passed over: it would read no fewer rows than SMALL");
  }

  @Test
  void aViewThatIsKeptWholeAnswersOnlyItsOwnQuery() throws SQLException {
    create("SELECT shop, MEDIAN(amount) AS middle FROM sales GROUP BY shop");
    assertReads("SELECT s.shop, MEDIAN(s.amount) FROM sales s GROUP BY s.shop", "V");
    assertRefused(
        "SELECT MEDIAN(amount) FROM sales", "is kept whole, and answers only its own query");
  }

  private static void create(String query) throws SQLException {
    run("CREATE MATERIALIZED VIEW v REFRESH ON DEMAND ENABLE QUERY REWRITE AS " + query);
  }

  private static void run(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private static ViewRewriter.Result rewrite(String query) {
    Snapshot snapshot = session.snapshot();
    View text =
        new View("Q", query, List.of(), List.of(), Map.of(), session.schema(), null, Map.of());
    Binder binder = new Binder(BuiltinFunctions.LIBRARY, Dictionary.TABLES);
    BoundQuery bound = binder.bind(text, snapshot);
    return new ViewPlanner(BuiltinFunctions.LIBRARY, binder)
        .rewrite(bound, snapshot, PlanOptions.DEFAULT);
  }

  private static List<String> tablesIn(Plan plan) {
    return plan.flatten()
        .filter(Scan.class::isInstance)
        .map(step -> ((Scan) step).table())
        .toList();
  }

  private static void assertReads(String query, String... tables) {
    ViewRewriter.Result result = rewrite(query);
    assertThat(tablesIn(result.root()))
        .as("%s: %s", query, result.notes())
        .containsExactlyInAnyOrder(tables);
  }

  private static void assertRefused(String query, String reason) {
    ViewRewriter.Result result = rewrite(query);
    assertThat(result.notes())
        .as(query)
        .containsExactly("materialized view V was passed over: it " + reason);
    assertThat(tablesIn(result.root())).as(query).contains("SALES").doesNotContain("V");
  }
}
