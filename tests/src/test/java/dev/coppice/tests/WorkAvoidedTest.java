package dev.coppice.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.PlanText;
import dev.coppice.tests.support.Strategy;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pruning and bitmaps really skip the work that the plans say they skip. */
class WorkAvoidedTest {
  private static final String BY_MONTHS =
      "SELECT COUNT(*), SUM(units) FROM sales s JOIN months m ON s.month = m.month WHERE m.label = 'ends'";
  private static final String BY_BRAND =
      "SELECT COUNT(*), SUM(units) FROM sales s JOIN items i ON s.item = i.item WHERE i.brand = 7";

  @TempDir Path directory;

  private final Map<Integer, List<Path>> filesByMonth = new HashMap<>();

  /** Each month has 20,000 sales, of which each of the 1,000 brands has 20. */
  @BeforeEach
  void load() throws IOException, SQLException {
    try (Connection connection = Jdbc.open(directory)) {
      Jdbc.execute(
          connection,
          """
          CREATE TABLE sales (month INTEGER, item INTEGER, units INTEGER) PARTITION BY RANGE (month) (
            PARTITION jan VALUES LESS THAN (2), PARTITION feb VALUES LESS THAN (3), PARTITION mar VALUES LESS THAN (4))""",
          "CREATE BITMAP INDEX sales_item ON sales (item) LOCAL",
          "CREATE TABLE months (month INTEGER, label VARCHAR(6))",
          "INSERT INTO months VALUES (1, 'ends'), (2, 'middle'), (3, 'ends')",
          "CREATE TABLE items (item INTEGER, brand INTEGER)",
          "INSERT INTO items SELECT n, MOD(n, 1000) FROM generate_series(0, 4999) AS g(n)");
      for (int month = 1; month <= 3; month++) {
        List<Path> before = dataFiles();
        Jdbc.execute(
            connection,
            "INSERT INTO sales SELECT %s, MOD(n * 37, 5000), %s + MOD(n, 2) FROM generate_series(1, 20000) AS g(n)"
                .formatted(month, month));
        filesByMonth.put(
            month, dataFiles().stream().filter(file -> !before.contains(file)).toList());
      }
    }
  }

  @Test
  void aPrunedPartitionsFilesAreNeverOpened() throws IOException, SQLException {
    List<Path> february = filesByMonth.get(2);
    assertThat(february).as("a segment and its index").hasSize(2);
    for (Path file : february) {
      Files.delete(file);
    }
    try (Connection connection = Jdbc.open(directory)) {
      assertThat(explain(connection, "EXPLAIN " + BY_MONTHS).steps("Operation", "Pstart"))
          .contains("PARTITION RANGE SUBQUERY|KEY(SQ)");
      assertThat(Jdbc.query(connection, BY_MONTHS)).containsExactly("40000 | 100000");
      assertThatThrownBy(() -> Jdbc.query(connection, "SELECT SUM(units) FROM sales"))
          .isInstanceOf(SQLException.class)
          .message()
          .containsAnyOf(
              february.stream().map(file -> file.getFileName().toString()).toArray(String[]::new));

      String unpruned = Strategy.WITHOUT_PRUNING.prepare(connection, BY_MONTHS);
      assertThatThrownBy(() -> Jdbc.query(connection, unpruned)).isInstanceOf(SQLException.class);
    }
  }

  @Test
  void onePreparedStatementReadsDifferentPartitionsForDifferentBinds() throws SQLException {
    try (Connection connection = Jdbc.open(directory);
        PreparedStatement statement =
            connection.prepareStatement(
                "SELECT SUM(units) FROM sales WHERE month BETWEEN ? AND ?")) {
      assertThat(run(statement, 1, 1)).containsExactly("30000", "JAN");
      assertThat(run(statement, 2, 9)).containsExactly("120000", "FEB", "MAR");
      assertThat(run(statement, new BigDecimal("1.5"), new BigDecimal("2.5")))
          .containsExactly("50000", "FEB");
      assertThat(run(statement, 3, 2)).containsExactly("NULL");
      assertThat(run(statement, null, 3)).containsExactly("NULL");

      Jdbc.execute(
          connection,
          "ALTER TABLE sales ADD PARTITION apr VALUES LESS THAN (5)",
          "INSERT INTO sales VALUES (4, 0, 1)");
      assertThat(run(statement, 3, 9)).containsExactly("70001", "MAR", "APR");
    }
  }

  @Test
  void aRecursionStopsReadingWhatDoesNotChange() throws SQLException {
    String chain =
        """
        EXPLAIN ANALYZE WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL
          SELECT item + 1 FROM r JOIN items ON item = n LEFT JOIN months ON month = brand
          WHERE n < 500 AND (label IS NULL OR label <> 'none'))
        SELECT COUNT(*) FROM r""";
    try (Connection connection = Jdbc.open(directory)) {
      assertThat(explain(connection, chain).steps("Operation", "Name", "Starts"))
          .contains(
              "RECURSIVE WITH PUMP|R|501",
              "TABLE ACCESS FULL|ITEMS|3",
              "TABLE ACCESS FULL|MONTHS|1");
    }
  }

  @Test
  void aScanDropsMostRowsThatMatchNoneOfManyScatteredKeys() throws SQLException {
    try (Connection connection = Jdbc.open(directory)) {
      Jdbc.execute(
          connection,
          "CREATE TABLE clicks AS SELECT n, n * n * 1009 AS id FROM generate_series(1, 100000) AS g(n)",
          "CREATE TABLE buyers AS SELECT * FROM clicks WHERE MOD(n, 10) = 0");
      assertThat(
              explain(
                      connection,
                      "EXPLAIN ANALYZE SELECT SUM(c.n + b.n) FROM clicks c JOIN buyers b USING (id)")
                  .steps("Operation", "Name", "A-Rows"))
          .contains("HASH JOIN||10000")
          .anyMatch(step -> step.matches("TABLE ACCESS FULL.CLICKS.1[0-2]\\d{3}"));
    }
  }

  @Test
  void aSelectiveDimensionFetchesOnlyTheRowsThatItsIndexNames() throws SQLException {
    String rowsRead = "SELECT SUM(rows_read) FROM v$sql_partitions WHERE table_name = 'SALES'";
    try (Connection connection = Jdbc.open(directory)) {
      assertThat(
              explain(connection, "EXPLAIN ANALYZE " + BY_BRAND)
                  .steps("Operation", "Name", "A-Rows"))
          .contains(
              "TABLE ACCESS FULL|ITEMS|5",
              "BITMAP INDEX RANGE SCAN|SALES_ITEM|60",
              "BITMAP CONVERSION TO ROWIDS||60",
              "TABLE ACCESS BY LOCAL INDEX ROWID|SALES|60");
      assertThat(Jdbc.query(connection, BY_BRAND)).containsExactly("60 | 180");
      assertThat(Jdbc.query(connection, rowsRead)).containsExactly("60");

      assertThat(Jdbc.query(connection, BY_BRAND.replace("SELECT", "SELECT /*+ FULL(s) */")))
          .containsExactly("60 | 180");
      assertThat(Jdbc.query(connection, rowsRead)).containsExactly("60000");
    }
  }

  @Test
  void anUnselectiveDimensionUsesItsIndexOnlyWhenForced() throws SQLException {
    String query =
        "SELECT SUM(units) FROM sales s JOIN items i ON s.item = i.item WHERE i.brand < 500";
    String rowsRead = "SELECT SUM(rows_read) FROM v$sql_partitions WHERE table_name = 'SALES'";
    try (Connection connection = Jdbc.open(directory)) {
      assertThat(Jdbc.query(connection, query)).containsExactly("75000");
      assertThat(Jdbc.query(connection, rowsRead)).containsExactly("60000");
      assertThat(Jdbc.query(connection, Strategy.FORCED_BITMAPS.prepare(connection, query)))
          .containsExactly("75000");
      assertThat(Jdbc.query(connection, rowsRead)).containsExactly("30000");
    }
  }

  /** The answer, and then the partitions read. */
  private static List<String> run(PreparedStatement statement, Object low, Object high)
      throws SQLException {
    statement.setObject(1, low);
    statement.setObject(2, high);
    List<String> lines = Jdbc.rows(statement.executeQuery());
    lines.addAll(Jdbc.partitionsRead(statement.getConnection(), "SALES"));
    return lines;
  }

  private static PlanText explain(Connection connection, String sql) throws SQLException {
    return new PlanText(Jdbc.query(connection, sql));
  }

  private List<Path> dataFiles() throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve("data"))) {
      return files.toList();
    }
  }
}
