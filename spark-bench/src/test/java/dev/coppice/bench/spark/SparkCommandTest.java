package dev.coppice.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

@Tag("slow")
class SparkCommandTest {
  @Test
  void theStarSchemaQueriesGiveTheAnswersOfJdbc() {
    StringWriter output = new StringWriter();
    int status =
        new CommandLine(new SparkCommand())
            .setOut(new PrintWriter(output))
            .execute("--scale", "0.02", "--warm-up", "0", "--runs", "1");
    assertThat(output.toString()).contains("13 of 13 match");
    assertThat(status).isZero();
  }
}
