package dev.coppice.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MainTest {
  @TempDir Path directory;

  private record Result(int status, String output) {}

  @Test
  void aTinyRunMatchesDuckDbAndAWrongAnswerFails() throws SQLException {
    Result first = bench("--warm-up", "1", "--runs", "1");
    assertThat(first.output())
        .contains("Loading lineorder")
        .containsPattern(
            "\n13 of 13 match, geometric mean \\d+\\.\\d\\dx, worst \\d+\\.\\d\\dx\\R$");
    assertThat(first.status()).isZero();

    executeOnCoppice("ALTER TABLE lineorder DROP PARTITION p199306");
    Result second = bench("--only", "1.1,1.2", "--warm-up", "0", "--runs", "2");
    assertThat(second.output()).contains("Using the databases", "WRONG: row", "1 of 2 match");
    assertThat(second.status()).isEqualTo(1);
    assertThat(bench("--cold", "--only", "1.1,1.2", "--warm-up", "0", "--runs", "1").output())
        .containsSubsequence(
            "WRONG: row", "connecting", "the first query", "total", "1 of 2 match");
    assertThat(
            bench("--clients", "3", "--fresh", "--only", "1.1,1.2", "--warm-up", "1", "--runs", "1")
                .output())
        .containsSubsequence("WRONG: row", "queries a second", "95th percentile", "1 of 2 match");
  }

  @Test
  void aQueryThatFailsCountsAsWrongAndTheRunGoesOn() throws SQLException {
    bench("--only", "1.1", "--warm-up", "0", "--runs", "1");
    executeOnCoppice("DROP TABLE part");
    Result result = bench("--only", "2.1,3.1", "--warm-up", "1", "--runs", "1");
    assertThat(result.output())
        .containsPattern("2\\.1 +FAILED: Coppice: .*PART")
        .contains("1 of 2 match");
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void badOptionsAreRefusedBeforeLoading() {
    assertThat(bench("--only", "9.9").output()).contains("no query is called 9.9");
    assertThat(bench("--runs", "0").status()).isEqualTo(2);
    assertThat(bench("--clients", "0").output()).contains("must be above zero");
    assertThat(bench("--cold", "--fresh").output()).contains("cannot be combined");
    assertThat(bench("--scaling", "--threads", "1").output()).contains("needs two threads");
    assertThat(bench("--chart", directory.resolve("absent/chart.svg").toString()).output())
        .contains("a directory that exists");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void theWindowRollsInBothEnginesAlike() {
    Result result = run("window", "--scale", "0.005", "--runs", "2", "--warm-up", "0");
    assertThat(result.output())
        .containsPattern("roll .* same")
        .contains("240,000 rows", "2 of 2 match")
        .containsPattern("report +17 .* same\\Rrefresh .* same\\Rbuild .* same");
  }

  @Test
  void bothFilesLoadAlikeInBothEngines() {
    assertThat(run("load", "--scale", "0.005").output())
        .containsPattern("ordered .* same\\Rmixed .* same")
        .contains("With 4 bitmap indexes", "load 5,000 rows", "2 of 2 match");
  }

  @Test
  void growthReportsEachOperation() {
    assertThat(run("growth", "--scale", "0.01").output())
        .contains("open the database", "exchange a partition", "has 100 rows");
  }

  @Test
  void fairnessReportsEachMeasure() {
    assertThat(run("fairness", "--scale", "0.001").output())
        .contains("three queries", "three gathers", "a day among", "cancelling a join")
        .endsWith("all answers match" + System.lineSeparator());
  }

  private void executeOnCoppice(String sql) throws SQLException {
    try (Connection coppice =
            DriverManager.getConnection("jdbc:coppice:" + directory.resolve("ssb-0.01/coppice"));
        Statement statement = coppice.createStatement()) {
      statement.execute(sql);
    }
  }

  private Result bench(String... options) {
    String[] arguments =
        Stream.concat(
                Stream.of("ssb", "--scale", "0.01", "--dir", directory.toString()),
                Stream.of(options))
            .toArray(String[]::new);
    return run(arguments);
  }

  private static Result run(String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status = Main.commandLine().setOut(writer).setErr(writer).execute(arguments);
    return new Result(status, output.toString());
  }
}
