package dev.coppice.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.Loader;
import dev.coppice.bench.suite.Sql;
import dev.coppice.bench.window.WindowSuite;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the benchmarks measure besides query times. No test here looks at a time. */
@Tag("slow")
class InstrumentsTest {
  @TempDir Path directory;

  @Test
  void variantsHaveTheirOwnTypesAndOrderAndTheSameAnswers() throws SQLException {
    assertThat(bench("ssb", "--bare-numbers", "--shuffled")).contains("13 of 13 match");
    Path databases = directory.resolve("ssb-bare-numbers-shuffled-0.01");
    try (Connection coppice =
            DriverManager.getConnection("jdbc:coppice:" + databases.resolve("coppice"));
        Connection duckDb =
            DriverManager.getConnection("jdbc:duckdb:" + databases.resolve("duckdb/data.db"))) {
      assertThat(
              Sql.text(coppice, "SELECT DISTINCT data_type FROM user_tab_columns ORDER BY 1")
                  .lines())
          .containsExactly("NUMBER", "VARCHAR");
      assertThat(Sql.text(duckDb, "SELECT typeof(lo_revenue) FROM lineorder LIMIT 1"))
          .isEqualTo("INTEGER\n");
      assertThat(
              Sql.number(
                  duckDb,
                  "SELECT COUNT(DISTINCT lo_orderdate // 100) FROM lineorder WHERE rowid < 1000"))
          .isGreaterThan(75);
      String month =
          "SELECT lo_orderkey * 8 + lo_linenumber FROM lineorder WHERE lo_orderdate < 19920201";
      assertThat(Sql.text(coppice, month)).isNotEmpty().isEqualTo(Sql.text(duckDb, month));
    }
  }

  @Test
  void aQueryBenchmarkGivesSpacePlanningAndAChart() throws IOException, SQLException {
    Path chart = directory.resolve("chart.svg");
    String report = bench("window", "--only", "quarter", "--fresh", "--chart", chart.toString());
    assertThat(report)
        .contains("Planning a new text")
        .containsPattern("\n1 of 1 match, geometric mean [\\d.]+x, worst [\\d.]+x\\R$");
    assertThat(chart).content().contains("window-0.01", "quarter");

    Path databases = directory.resolve("window-0.01");
    try (Connection coppice =
        DriverManager.getConnection("jdbc:coppice:" + databases.resolve("coppice"))) {
      long tables = Sql.number(coppice, "SELECT SUM(bytes) FROM user_tables");
      long data = new BenchDirectory(databases, false, 1).bytesOf("coppice/data", "");
      long all = new BenchDirectory(databases, false, 1).bytesOf("coppice", "");
      assertThat(numberIn(report, "Coppice ([\\d,]+) and"))
          .isEqualTo((double) (tables + all - data));
      assertThat(numberIn(report, "([\\d,]+) of indexes"))
          .isPositive()
          .isEqualTo((double) Sql.number(coppice, "SELECT SUM(bytes) FROM user_indexes"));
      assertThat(numberIn(report, "DuckDB ([\\d,]+);"))
          .isEqualTo((double) Files.size(databases.resolve("duckdb/data.db")));
    }
    assertThat(bench("window", "--scaling", "--threads", "2"))
        .contains("Using the databases", "2 threads ms", "1 thread ms", "1 of 1 match");
  }

  @Test
  void selectivityKeepsTheSharesThatItNamesOnPathsThatWereForced() {
    String report = bench("selectivity");
    assertThat(report).contains("\n20 of 20 match, the default takes at worst");
    for (String values : List.of("10", "1,000,000")) {
      for (String share : List.of("0.1", "1", "2", "3", "5", "7", "10", "20", "50")) {
        assertThat(numberIn(report, "\n%s values, %s%% +([\\d.]+)".formatted(values, share)))
            .isCloseTo(Double.parseDouble(share), withinPercentage(share.equals("0.1") ? 25 : 10));
      }
    }
  }

  @Test
  void clusteredFactsGiveTheSameAnswers() {
    assertThat(bench("clustering")).contains("\n6 of 6 match");
    assertThat(bench("clustering", "--by", "place")).contains("\n7 of 7 match");
  }

  @Test
  void bandwidthCountsTheBytesThatAreStored() {
    String report = bench("bandwidth");
    assertThat(report).contains("\n4 of 4 match, a scan reaches");
    assertThat(numberIn(report, "bits_16 +([\\d,]+) +[\\d.]+ "))
        .isCloseTo(2.0 * 500_000, withinPercentage(5));
  }

  @Test
  void duckDbIsTimedWithoutTheMemoryLimitThatItLoadsWith() throws Exception {
    String limit = "SELECT current_setting('memory_limit')";
    WindowSuite suite = new WindowSuite(new BigDecimal("0.0001"));
    try (BenchDirectory workspace = BenchDirectory.of(suite.name(), directory, 1)) {
      new Loader(workspace, new PrintWriter(new StringWriter())).loadUnlessPresent(suite);
      try (Connection loaded = workspace.connectToDuckDb();
          Connection untouched = DriverManager.getConnection("jdbc:duckdb:")) {
        assertThat(Sql.text(loaded, limit)).isEqualTo(Sql.text(untouched, limit));
      }
    }
  }

  private static double numberIn(String report, String pattern) {
    Matcher number = Pattern.compile(pattern).matcher(report);
    assertThat(number.find()).as("%s in %s", pattern, report).isTrue();
    return Double.parseDouble(number.group(1).replace(",", ""));
  }

  private String bench(String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    Stream<String> tiny =
        Stream.of(
            "--scale", "0.01", "--warm-up", "0", "--runs", "1", "--dir", directory.toString());
    int status =
        Main.commandLine()
            .setOut(writer)
            .setErr(writer)
            .execute(Stream.concat(Stream.of(arguments), tiny).toArray(String[]::new));
    assertThat(status).as(output.toString()).isZero();
    return output.toString();
  }
}
