package dev.coppice.tests.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the scripts in {@code src/test/sql}, whose format {@link Step} describes. {@code
 * -Dsql=pruning} keeps to the scripts with that in their path, and {@code -Dsql=folder/file:42} to
 * the statement at that line. {@code -Dsql.rewrite} first writes the actual results into them.
 */
class SqlScriptTest {
  private static final Path SCRIPTS = Path.of("src/test/sql");

  private static final Pattern LARGE_TABLE = Pattern.compile("(?i)generate_series\\([^)]*[0-9]{5}");

  @TempDir Path databases;

  private final List<ScriptRunner> runners = new ArrayList<>();

  /** Runs two scripts at a time. The test of a statement only waits for its outcome. */
  private final ExecutorService pool = Executors.newFixedThreadPool(2);

  @TestFactory
  List<DynamicTest> scripts() throws IOException, SQLException {
    Selection selection = Selection.parse(System.getProperty("sql", ""));
    boolean rewrites = !System.getProperty("sql.rewrite", "false").equals("false");
    List<DynamicTest> tests = new ArrayList<>();
    List<Runnable> scripts = new ArrayList<>();
    for (Path script : selection.scriptsIn(SCRIPTS)) {
      if (BatchSizes.TINY && isLarge(script)) {
        continue;
      } else if (rewrites) {
        ExpectedResults.rewrite(script, selection, newRunner());
      }
      ScriptRunner runner = newRunner();
      List<Step> steps = Step.parse(Files.readAllLines(script));
      for (Step step : selection.skipped(steps)) {
        runner.observe(step);
      }
      List<Runnable> checks = new ArrayList<>();
      for (Step step : selection.checked(steps)) {
        String place = SCRIPTS.relativize(script) + ":" + step.line();
        FutureTask<?> check = new FutureTask<>(() -> run(runner, step, place), null);
        checks.add(check);
        tests.add(dynamicTest(place, () -> await(check)));
      }
      scripts.add(() -> checks.forEach(Runnable::run));
    }
    assertThat(tests).as("statements that match %s", selection).isNotEmpty();
    scripts.forEach(pool::execute);
    return tests;
  }

  private static void await(Future<?> check) throws Throwable {
    try {
      check.get();
    } catch (ExecutionException failure) {
      throw failure.getCause();
    }
  }

  /** Otherwise the run with tiny sizes could pass without having tried anything new. */
  @ParameterizedTest
  @EnabledIfSystemProperty(named = "coppice.tinySizes", matches = "true")
  @ValueSource(
      strings = {
        "SELECT n FROM t ORDER BY -n",
        "SELECT n * 1000003, COUNT(*) FROM t GROUP BY n * 1000003",
        "SELECT a.n FROM t a JOIN t b ON a.n = b.n + 1",
        "SELECT SUM(n) OVER (ORDER BY n) FROM t"
      })
  void aFewRowsSpill(String query) throws SQLException {
    try (Connection connection = ScriptRunner.open(databases)) {
      Jdbc.execute(connection, "CREATE TABLE t AS SELECT n FROM generate_series(1, 12) AS g(n)");
      long before = Jdbc.statistic(connection, "bytes spilled");
      Jdbc.query(connection, query);
      assertThat(Jdbc.statistic(connection, "bytes spilled")).isGreaterThan(before);
    }
  }

  /** With tiny sizes, a large table would crawl and a value near its limit would not fit. */
  private static boolean isLarge(Path script) throws IOException {
    return script.startsWith(SCRIPTS.resolve("limits"))
        || LARGE_TABLE.matcher(Files.readString(script)).find();
  }

  private ScriptRunner newRunner() {
    ScriptRunner runner = new ScriptRunner(databases.resolve("db" + runners.size()));
    runners.add(runner);
    return runner;
  }

  @AfterEach
  void closeDatabases() throws SQLException {
    pool.shutdown();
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
