package dev.coppice.tests.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the scripts in {@code src/test/sql}, whose format {@link Step} describes. {@code
 * -Dsql=pruning} keeps to the scripts with that in their path.
 */
class SqlScriptTest {
  private static final Path SCRIPTS = Path.of("src/test/sql");

  @TempDir Path databases;

  private final List<ScriptRunner> runners = new ArrayList<>();

  @TestFactory
  List<DynamicTest> scripts() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path script : chosenScripts()) {
      ScriptRunner runner = new ScriptRunner(databases.resolve("db" + runners.size()));
      runners.add(runner);
      for (Step step : Step.parse(Files.readAllLines(SCRIPTS.resolve(script)))) {
        String place = script + ":" + step.line();
        tests.add(dynamicTest(place, () -> run(runner, step, place)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @AfterEach
  void closeDatabases() throws SQLException {
    for (ScriptRunner runner : runners) {
      runner.close();
    }
  }

  private static List<Path> chosenScripts() throws IOException {
    String wanted = System.getProperty("sql", "");
    try (Stream<Path> paths = Files.walk(SCRIPTS)) {
      return paths
          .filter(Files::isRegularFile)
          .map(SCRIPTS::relativize)
          .filter(script -> script.toString().contains(wanted))
          .sorted()
          .toList();
    }
  }

  /** Maven numbers dynamic tests and drops their names, so the message repeats the place. */
  static void run(ScriptRunner runner, Step step, String place) {
    try {
      runner.run(step);
    } catch (SQLException | AssertionError failure) {
      throw new AssertionError(place + ": " + step.sql() + "\n" + failure.getMessage(), failure);
    }
  }
}
