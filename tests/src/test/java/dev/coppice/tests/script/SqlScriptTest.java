package dev.coppice.tests.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.coppice.storage.vector.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the scripts in {@code src/test/sql}, whose format {@link Step} describes. {@code
 * -Dsql=pruning} keeps to the scripts with that in their path, and {@code -Dsql=folder/file:42} to
 * the statement at that line. {@code -Dsql.rewrite} first writes the actual results into them.
 */
class SqlScriptTest {
  private static final Path SCRIPTS = Path.of("src/test/sql");

  /** A script with one crosses batch boundaries as it is, and would crawl with tiny sizes. */
  private static final Pattern LARGE_TABLE = Pattern.compile("(?i)generate_series\\([^)]*[0-9]{5}");

  @TempDir Path databases;

  private final List<ScriptRunner> runners = new ArrayList<>();

  @TestFactory
  List<DynamicTest> scripts() throws IOException, SQLException {
    Selection selection = Selection.parse(System.getProperty("sql", ""));
    boolean rewrites = !System.getProperty("sql.rewrite", "false").equals("false");
    List<DynamicTest> tests = new ArrayList<>();
    for (Path script : selection.scriptsIn(SCRIPTS)) {
      if (Sizes.TINY && LARGE_TABLE.matcher(Files.readString(script)).find()) {
        continue;
      } else if (rewrites) {
        ExpectedResults.rewrite(script, selection, newRunner());
      }
      ScriptRunner runner = newRunner();
      List<Step> steps = Step.parse(Files.readAllLines(script));
      for (Step step : selection.skipped(steps)) {
        runner.observe(step);
      }
      for (Step step : selection.checked(steps)) {
        String place = SCRIPTS.relativize(script) + ":" + step.line();
        tests.add(dynamicTest(place, () -> run(runner, step, place)));
      }
    }
    assertThat(tests).as("statements that match %s", selection).isNotEmpty();
    return tests;
  }

  private ScriptRunner newRunner() {
    ScriptRunner runner = new ScriptRunner(databases.resolve("db" + runners.size()));
    runners.add(runner);
    return runner;
  }

  @AfterEach
  void closeDatabases() throws SQLException {
    for (ScriptRunner runner : runners) {
      runner.close();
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
