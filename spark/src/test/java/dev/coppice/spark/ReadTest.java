package dev.coppice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.spark.snapshot.QuerySnapshot;
import dev.coppice.spark.snapshot.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

class ReadTest {
  private static Sides sides;

  @BeforeAll
  static void load(@TempDir Path scratch) throws SQLException {
    sides = Sides.open(scratch, Sides.on("local[2]"));
    sides.jdbc(
        """
        CREATE TABLE sales (day DATE, shop INTEGER, amount DECIMAL(10,2), wide NUMBER, note VARCHAR(9), ratio DOUBLE,
          paid BOOLEAN, small SMALLINT, id BIGINT, seen TIMESTAMP)
        PARTITION BY RANGE (day) INTERVAL (NUMTOYMINTERVAL(1, 'MONTH')) (PARTITION p1 VALUES LESS THAN (DATE '2024-02-01'))""",
        "CREATE BITMAP INDEX sales_shop ON sales (shop) LOCAL",
        """
        INSERT INTO sales SELECT DATE '2024-01-01' + MOD(n, 366), NULLIF(MOD(n * 7, 1009), 5), MOD(n, 977) * 0.25, n * 1000000000.5,
          NULLIF('é' || MOD(n, 7), 'é3'), MOD(n, 8) / 4e0 - 1, MOD(n, 3) = 0, MOD(n, 11) - 5, n,
          TIMESTAMP '2024-01-01 00:00:00.000001' + MOD(n, 50) * INTERVAL '1' HOUR
        FROM generate_series(1, 120000) AS g(n)""",
        "DELETE FROM sales WHERE MOD(id, 13) = 0",
        "ALTER TABLE sales ADD added INTEGER DEFAULT 4",
        "UPDATE sales SET amount = amount + 1, note = note || '!' WHERE MOD(id, 4) > 0 AND day < DATE '2024-04-01'",
        "UPDATE sales SET shop = NULLIF(shop, 7) WHERE day < DATE '2024-03-01'",
        "CREATE TABLE days AS SELECT DATE '2024-01-01' + n AS day, QUARTER(DATE '2024-01-01' + n) AS quarter FROM generate_series(0, 365) AS g(n)",
        "CREATE TABLE shops AS SELECT CAST(n AS INTEGER) AS shop, MOD(n, 500) AS town FROM generate_series(0, 1008) AS g(n)",
        "CREATE SCHEMA other",
        "CREATE TABLE other.\"odd.name\" AS SELECT 1 AS \"a`b.c\"");
  }

  @AfterAll
  static void stop() throws SQLException {
    sides.close();
  }

  private static Dataset<Row> sameAsJdbc(String query) throws SQLException {
    Dataset<Row> rows = sides.spark().sql(query);
    assertThat(Sides.rowsOf(rows)).as(query).isEqualTo(sides.jdbcRows(query));
    return rows;
  }

  /** A metric of the scan of SALES in a query that has run. */
  private static long metric(Dataset<Row> query, String name) {
    return stepsOf(query.queryExecution().executedPlan())
        .filter(step -> step instanceof BatchScanExec scan && scan.table().name().equals("SALES"))
        .mapToLong(step -> step.metrics().apply(name).value())
        .sum();
  }

  private static Stream<SparkPlan> stepsOf(SparkPlan step) {
    if (step instanceof AdaptiveSparkPlanExec adaptive) {
      return stepsOf(adaptive.executedPlan());
    }
    return step instanceof QueryStageExec stage
        ? stepsOf(stage.plan())
        : Stream.concat(
            Stream.of(step),
            CollectionConverters.asJava(step.children()).stream().flatMap(ReadTest::stepsOf));
  }

  @Test
  void listsSchemasAndTables() {
    assertThat(sides.sparkRows("SHOW NAMESPACES")).containsExactly("MAIN", "OTHER");
    assertThat(sides.sparkRows("SHOW TABLES")).contains("MAIN|DAYS|false", "MAIN|SALES|false");
    assertThat(sides.sparkRows("SELECT * FROM wh.other.`odd.name` WHERE `a``b.c` = 1"))
        .containsExactly("1");
  }

  @Test
  void aMistypedPathMakesNoDatabase() {
    Path typo = sides.directory().resolveSibling("bd");
    sides.spark().conf().set("spark.sql.catalog.typo", CoppiceCatalog.class.getName());
    sides.spark().conf().set("spark.sql.catalog.typo.path", typo.toString());
    assertThatThrownBy(() -> sides.sparkRows("SHOW TABLES IN typo"))
        .hasMessageContaining(typo.toString());
    assertThat(typo).doesNotExist();
  }

  @Test
  void readsSegmentsOfBothFormatsInOneTable() throws IOException, SQLException {
    Path fixture = Path.of("../tests/src/test/fixture/format-1/database");
    Path copy = sides.directory().resolveSibling("old");
    try (Stream<Path> paths = Files.walk(fixture)) {
      for (Path path : paths.toList()) {
        Files.copy(path, copy.resolve(fixture.relativize(path)));
      }
    }
    sides.spark().conf().set("spark.sql.catalog.old", CoppiceCatalog.class.getName());
    sides.spark().conf().set("spark.sql.catalog.old.path", copy.toString());
    try (Connection connection = DriverManager.getConnection("jdbc:coppice:" + copy)) {
      Sides old = new Sides(copy, connection, sides.spark());
      for (String table : List.of("types", "compressed", "indexed")) {
        List<String> before = old.jdbcRows("SELECT * FROM " + table);
        old.jdbc("INSERT INTO " + table + " SELECT * FROM " + table);
        assertThat(old.sparkRows("SELECT * FROM old.main." + table))
            .isEqualTo(before.stream().flatMap(row -> Stream.of(row, row)).toList());
      }
    }
    assertThat(sides.sparkRows("SELECT sparse FROM old.main.indexed WHERE dense = 3"))
        .containsExactly("213", "213");
  }

  @Test
  void everyTypeArrivesWithoutTheDeletedRows() throws SQLException {
    sameAsJdbc("SELECT * FROM sales WHERE id < 400");
    sameAsJdbc("SELECT COUNT(*) FROM sales");
  }

  @Test
  void pushedFiltersKeepTheAnswer() throws SQLException {
    List<String> tests =
        List.of(
            "shop IN (1, 5, 900)",
            "shop IN (1, NULL)",
            "NOT (shop IN (2, 3) OR shop > 40)",
            "shop IS NULL",
            "shop IS NOT DISTINCT FROM 7",
            "NOT shop IS NOT DISTINCT FROM 7",
            "shop < 2.5",
            "amount BETWEEN 10.25 AND 11",
            "amount IN (0.25, 7, 1.125)",
            "wide > 119990000000000",
            "wide IN (2000000001, 100000000050000)",
            "note <> 'é1'",
            "note >= 'é5' OR note IS NULL",
            "note IN ('é2', 'x')",
            "ratio <= 0e0",
            "paid",
            "NOT paid",
            "small <> -5",
            "day > DATE '2024-12-29' OR day < DATE '2024-01-03'",
            "added = 4",
            "added IS NULL",
            "seen > TIMESTAMP '2024-01-02 00:00:00.000001'");
    sides.spark().conf().set("spark.sql.timestampType", "TIMESTAMP_NTZ");
    sameAsJdbc(
        IntStream.range(0, tests.size())
            .mapToObj(
                at ->
                    "SELECT %s, COUNT(*), SUM(id) FROM sales WHERE %s".formatted(at, tests.get(at)))
            .collect(Collectors.joining(" UNION ALL ")));
  }

  @Test
  void aLiteralPrunesAndThePlanSaysSo() throws SQLException {
    Dataset<Row> query = sameAsJdbc("SELECT SUM(amount) FROM sales WHERE day >= DATE '2024-11-01'");
    assertThat(query.queryExecution().executedPlan().toString()).contains("partitions: 2 of 12");
    assertThat(metric(query, "partitionsRead")).isEqualTo(2);
    assertThat(metric(query, "partitions")).isEqualTo(12);
  }

  @Test
  void aQuarterOfTheCalendarReadsThreePartitions() throws SQLException {
    Dataset<Row> query =
        sameAsJdbc("SELECT SUM(amount) FROM sales JOIN days USING (day) WHERE quarter = 2");
    assertThat(metric(query, "partitionsRead")).isEqualTo(3);
    assertThat(metric(query, "segmentsRead")).isEqualTo(3);
  }

  @Test
  void aDimensionsKeysGoThroughTheBitmapIndex() throws SQLException {
    Dataset<Row> query =
        sameAsJdbc("SELECT SUM(amount) FROM sales JOIN shops USING (shop) WHERE town = 300");
    assertThat(metric(query, "segmentsByBitmap")).isEqualTo(12);
    assertThat(metric(query, "rowsRead")).isLessThan(300);
  }

  @Test
  void theKeysOfOneJoinDoNotFilterAnotherReader() throws SQLException {
    sameAsJdbc(
        """
        WITH s AS (SELECT day, amount FROM sales)
        SELECT SUM(amount) FROM s JOIN days USING (day) WHERE quarter = 1
        UNION ALL SELECT SUM(amount) FROM s JOIN days USING (day) WHERE quarter = 3
        UNION ALL SELECT SUM(amount) FROM s""");
  }

  @Test
  void aPlannedQueryKeepsItsSnapshotAndItsFiles() throws SQLException {
    sides.jdbc("CREATE TABLE passing AS SELECT n FROM generate_series(1, 50000) AS g(n)");
    Dataset<Row> query = sides.spark().sql("SELECT SUM(n) FROM passing");
    query.queryExecution().executedPlan();
    sides.jdbc("TRUNCATE TABLE passing");
    assertThat(Sides.rowsOf(query)).containsExactly("1250025000");
    assertThat(sides.sparkRows("SELECT COUNT(*) FROM passing")).containsExactly("0");
  }

  @Test
  void theTablesOfOneQueryShareASnapshot() {
    Warehouse warehouse = new Warehouse(sides.directory(), true);
    List<QuerySnapshot> seen = new ArrayList<>();
    for (int query = 0; query < 2; query++) {
      QueryPlanningTracker.withTracker(
          new QueryPlanningTracker(Option.empty()),
          () -> seen.addAll(List.of(warehouse.snapshotOfQuery(), warehouse.snapshotOfQuery())));
    }
    assertThat(seen.get(0)).isSameAs(seen.get(1)).isNotSameAs(seen.get(2));
  }
}
