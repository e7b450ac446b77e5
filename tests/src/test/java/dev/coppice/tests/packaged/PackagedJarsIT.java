package dev.coppice.tests.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jars, each in a JVM of its own with no flags. */
class PackagedJarsIT {
  @TempDir Path directory;

  @Test
  void theDriverWorksAloneAndPrintsNothing() throws IOException, InterruptedException {
    String classPath =
        "../engine/target/coppice-jdbc.jar" + File.pathSeparator + "target/test-classes";
    assertThat(outputOfJava("-cp", classPath, DriverProbe.class.getName(), directory.toString()))
        .isEmpty();
    assertThat(Files.readAllLines(directory.resolve("seen")))
        .containsExactly("20000 | 99998", "42601");
  }

  @Test
  void theShellPrintsTheResultAndNothingElse() throws IOException, InterruptedException {
    assertThat(
            outputOfJava(
                "-jar",
                "../cli/target/coppice.jar",
                "--format",
                "json",
                "-c",
                "SELECT 6 * 7 AS answer"))
        .isEqualTo("[{\"ANSWER\":42}]\n");
  }

  /** All that a JVM wrote to either stream, once it has ended well. */
  private String outputOfJava(String... arguments) throws IOException, InterruptedException {
    Path output = directory.resolve("output");
    ProcessBuilder java =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    java.command().addAll(List.of(arguments));
    java.environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Process process = java.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("the JVM ends").isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(output)).isZero();
    return Files.readString(output);
  }
}
