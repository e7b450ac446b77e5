package dev.coppice.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AnswersTest {
  private static final Pattern WITH_ROWS = Pattern.compile("(?m)^\\S+ +[1-9]\\d* .* same$");

  @Test
  void tpchGivesDuckDbsAnswers() {
    String report = bench("tpch");
    assertThat(report).contains("\n22 of 22 match");
    assertThat(answersWithRows(report)).isEqualTo(22);
  }

  /** At this scale queries 12 and 90 divide 0 by 0, which is an error here and NaN in DuckDB. */
  @Test
  void tpcdsGivesDuckDbsAnswers() {
    String report = bench("tpcds");
    assertThat(report)
        .contains("\n101 of 103 match")
        .containsPattern("\n12 +FAILED: Coppice: division by zero")
        .containsPattern("\n90 +FAILED: Coppice: division by zero");
    assertThat(answersWithRows(report)).isGreaterThanOrEqualTo(80);
  }

  @Test
  void everydayWorkGivesDuckDbsAnswers() {
    String report = run("everyday", "--scale", "0.01", "--size", "small", "--seconds", "0");
    assertThat(report).containsPattern("\\n(\\d{3}) of \\1 match");
    assertThat(answersWithRows(report)).isGreaterThanOrEqualTo(120);
  }

  /** An empty answer proves little. */
  private static long answersWithRows(String report) {
    return WITH_ROWS.matcher(report).results().count();
  }

  private static String bench(String suite) {
    return run(suite, "--scale", "0.01", "--warm-up", "0", "--runs", "1");
  }

  private static String run(String... arguments) {
    StringWriter output = new StringWriter();
    Main.commandLine()
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute(arguments);
    return output.toString();
  }
}
