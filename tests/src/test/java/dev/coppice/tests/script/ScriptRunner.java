package dev.coppice.tests.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.PlanText;
import dev.coppice.tests.support.Strategy;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the steps of one script, in order, on a database of its own. */
final class ScriptRunner implements AutoCloseable {
  private static final String SCRATCH = "${scratch}";

  private final Path directory;
  private Connection connection;

  ScriptRunner(Path directory) {
    this.directory = directory;
  }

  /** Makes the script's own folder if the step names it. */
  private Step withScratch(Step step) {
    if (!step.sql().contains(SCRATCH)) {
      return step;
    }
    File folder = new File(directory + "-files");
    assertThat(folder.isDirectory() || folder.mkdirs()).isTrue();
    return step.withSql(step.sql().replace(SCRATCH, folder.getPath()));
  }

  void run(Step written) throws SQLException {
    Step step = withScratch(written);
    connect();
    List<String> errors = step.argumentsOf("error");
    if (errors.isEmpty()) {
      if (!step.has("unbound")) {
        checkResult(step);
      }
      // The keys of a join that spills prune nothing.
      if (!BatchSizes.TINY) {
        checkPartitionsRead(step);
      }
      checkPlan(step);
    }
    for (String error : errors) {
      checkError(step, error);
    }
    if (step.has("restart")) {
      close();
    }
  }

  /** Runs a step without checking it, and returns it with the rows or count that it gave. */
  Step observe(Step written) throws SQLException {
    Step step = withScratch(written);
    connect();
    List<String> rows = step.rows();
    List<String> directives = new ArrayList<>(step.directives());
    boolean expectsError = !step.argumentsOf("error").isEmpty();
    try (Statement statement = connection.createStatement()) {
      if (!step.has("unbound")) {
        boolean isQuery = statement.execute(step.sql());
        rows = isQuery ? Jdbc.rows(statement.getResultSet()) : List.of();
        int count = statement.getUpdateCount();
        directives.replaceAll(each -> each.startsWith("count ") ? "count " + count : each);
        if (!isQuery || !rows.isEmpty()) {
          directives.remove("no rows");
        } else if (!step.has("no rows")) {
          directives.add(0, "no rows");
        }
      }
    } catch (SQLException failure) {
      if (!expectsError) {
        throw new SQLException("line %s: %s".formatted(step.line(), failure.getMessage()), failure);
      }
    }
    if (step.has("restart")) {
      close();
    }
    // Only a person can tell whether an error should come or go.
    return expectsError
        ? written
        : new Step(written.line(), written.lastLine(), written.sql(), rows, directives);
  }

  private void connect() throws SQLException {
    if (connection == null) {
      connection = open(directory);
    }
  }

  /** A script's own connection. With tiny sizes, it spills almost everything. */
  static Connection open(Path directory) throws SQLException {
    return BatchSizes.TINY ? open(directory, "memory_limit=1MB") : Jdbc.open(directory);
  }

  private static Connection open(Path directory, String property) throws SQLException {
    return DriverManager.getConnection("jdbc:coppice:" + directory + ";" + property);
  }

  private void checkResult(Step step) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      boolean expectsRows = !step.rows().isEmpty() || step.has("no rows");
      assertThat(statement.execute(step.sql())).as("has a result set").isEqualTo(expectsRows);
      if (expectsRows) {
        assertThat(Jdbc.rows(statement.getResultSet())).isEqualTo(step.rows());
        if (!step.has("once")) {
          checkEveryStrategy(step);
        }
      }
      for (String count : step.argumentsOf("count")) {
        assertThat(statement.getUpdateCount()).isEqualTo(Integer.parseInt(count));
      }
    }
  }

  /** On a second connection, so that the script's own keeps its switches and its last statement. */
  private void checkEveryStrategy(Step step) throws SQLException {
    try (Connection other = Jdbc.open(directory)) {
      for (Strategy strategy : Strategy.values()) {
        assertThat(Jdbc.query(other, strategy.prepare(other, step.sql())))
            .as(strategy.name())
            .isEqualTo(step.rows());
      }
    }
    try (Connection serial = open(directory, "threads=1")) {
      Jdbc.execute(serial, "ALTER SESSION SET query_rewrite_enabled = FALSE");
      assertThat(Jdbc.query(serial, step.sql()))
          .as("one thread, without query rewrite")
          .isEqualTo(step.rows());
    }
  }

  private void checkPartitionsRead(Step step) throws SQLException {
    for (String reads : step.argumentsOf("reads")) {
      List<String> words = List.of(reads.split(":? +|:$"));
      assertThat(Jdbc.partitionsRead(connection, words.get(0)))
          .as("partitions read")
          .containsExactlyInAnyOrderElementsOf(words.subList(1, words.size()));
    }
  }

  private void checkPlan(Step step) throws SQLException {
    if (Stream.of("plan", "never", "explains").allMatch(word -> step.argumentsOf(word).isEmpty())) {
      return;
    }
    PlanText plan = new PlanText(Jdbc.query(connection, "EXPLAIN " + step.sql()));
    List<String> unclaimed = new ArrayList<>(plan.steps("Operation", "Name", "Pstart", "Pstop"));
    for (String forbidden : step.argumentsOf("never")) {
      assertThat(unclaimed).as("%s in%n%s", forbidden, plan).noneMatch(matching(forbidden));
    }
    for (String wanted : step.argumentsOf("plan")) {
      Optional<String> match = unclaimed.stream().filter(matching(wanted)).findFirst();
      assertThat(match).as("%s in%n%s", wanted, plan).isPresent();
      unclaimed.remove(match.orElseThrow());
    }
    step.argumentsOf("explains").forEach(parts -> assertMentions(plan.toString(), parts));
  }

  private static Predicate<String> matching(String pattern) {
    return Pattern.compile(Pattern.quote(pattern).replace("*", "\\E[^|]*\\Q") + "(\\|.*)?")
        .asMatchPredicate();
  }

  private void checkError(Step step, String expected) {
    String[] stateAndParts = expected.split(": ", 2);
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(() -> drain(step.sql()))
        .satisfies(
            failure -> {
              assertThat(failure.getSQLState())
                  .as(failure.getMessage())
                  .isEqualTo(stateAndParts[0]);
              assertMentions(failure.getMessage(), stateAndParts[1]);
              assertThat(failure.getMessage()).doesNotContain("Exception", "calcite", "java.");
            });
  }

  private void drain(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        Jdbc.rows(statement.getResultSet());
      }
    }
  }

  private static void assertMentions(String text, String parts) {
    for (String part : parts.split(" & ", -1)) {
      assertThat(text).containsIgnoringCase(part);
    }
  }

  @Override
  public void close() throws SQLException {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }
}
