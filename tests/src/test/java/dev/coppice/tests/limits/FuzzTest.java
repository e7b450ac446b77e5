package dev.coppice.tests.limits;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import dev.coppice.bench.tpc.TpcdsSuite;
import dev.coppice.bench.tpc.TpchSuite;
import dev.coppice.engine.expression.BuiltinFunctions;
import dev.coppice.tests.script.Scripts;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Mutants of real statements end in a result or a clean error, and in time. {@code -Dmutants=100}
 * makes so many of each statement, and {@code -Dseed=2} makes others.
 */
@Tag("slow")
class FuzzTest {
  private static final int MUTANTS = Integer.getInteger("mutants", 2);
  private static final int SEED = Integer.getInteger("seed", 1);
  private static final int MOST_ROWS = 5_000;

  /** Far beyond the time-out that each statement has, so only one that ignores it gets here. */
  private static final Duration HANG = Duration.ofSeconds(60);

  private static final List<String> FUNCTIONS =
      BuiltinFunctions.LIBRARY.functions().keySet().stream().sorted().toList();

  @TempDir Path directory;
  private final Random random = new Random(SEED);

  /** By the place where it arose, the shortest statement with each fault. */
  private final Map<String, String> faults = new TreeMap<>();

  private int results;
  private int errors;

  @Test
  void mutantsOfTheScripts() throws IOException, SQLException {
    try (Stream<Path> paths = Files.walk(Path.of("src/test/sql"))) {
      for (Path script : paths.filter(Files::isRegularFile).sorted().toList()) {
        List<String> statements = Scripts.statementsOf(script);
        Mutator mutator = new Mutator(random, statements, FUNCTIONS);
        Path database = Files.createTempDirectory(directory, "db");
        try (Connection original = open(database);
            Connection mutants = open(database)) {
          for (int at = 0; at < statements.size(); at++) {
            tryMutants(mutants, mutator, at, MUTANTS);
            run(original, statements.get(at), 0);
          }
        }
      }
    }
  }

  @Test
  void mutantsOfTheBenchmarks() throws IOException, SQLException {
    for (Suite suite : List.of(new TpchSuite(BigDecimal.ONE), new TpcdsSuite(BigDecimal.ONE))) {
      try (Connection connection = open(directory.resolve(suite.name()))) {
        for (Dataset table : suite.tables()) {
          createSmall(connection, table);
        }
        List<String> queries = suite.queries().stream().map(SuiteQuery::sql).toList();
        Mutator mutator = new Mutator(random, queries, FUNCTIONS);
        for (int at = 0; at < queries.size(); at++) {
          tryMutants(connection, mutator, at, 3 * MUTANTS);
        }
      }
    }
  }

  @AfterEach
  void noFaultWasFound() {
    System.out.printf(
        "seed %s: %s results, %s errors, %s faults%n", SEED, results, errors, faults.size());
    assertThat(
            faults.entrySet().stream()
                .map(each -> each.getKey() + "\n" + each.getValue())
                .collect(Collectors.joining("\n\n")))
        .isEmpty();
    assertThat(results).as("statements that ran").isGreaterThan(errors / 10);
  }

  private static Connection open(Path database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:coppice:" + database + ";file_access=false;memory_limit=64MB");
  }

  /** The table's own columns, with a few made-up rows that join. */
  private static void createSmall(Connection connection, Dataset table) throws SQLException {
    String values =
        table.columns().stream()
            .map(
                column ->
                    column.endsWith(" DATE")
                        ? "DATE '1994-01-01' + 150 * n"
                        : "NULLIF(MOD(n, 9), 7)")
            .collect(Collectors.joining(", "));
    Jdbc.execute(
        connection,
        "CREATE TABLE %s (%s) %s"
            .formatted(table.name(), String.join(", ", table.columns()), table.partitioning()),
        "INSERT INTO %s SELECT %s FROM generate_series(1, 12) AS g(n)"
            .formatted(table.name(), values));
    for (String column : table.indexed()) {
      Jdbc.execute(
          connection,
          "CREATE BITMAP INDEX %s_ix ON %s (%1$s) LOCAL".formatted(column, table.name()));
    }
  }

  private void tryMutants(Connection connection, Mutator mutator, int statement, int count)
      throws SQLException {
    connection.setAutoCommit(false);
    for (int left = count; left > 0; left--) {
      String sql = mutator.mutate(statement);
      boolean ran = Assertions.assertTimeoutPreemptively(HANG, () -> run(connection, sql, 1), sql);
      results += ran ? 1 : 0;
      errors += ran ? 0 : 1;
      connection.rollback();
    }
  }

  private boolean run(Connection connection, String sql, int timeoutSeconds) {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(timeoutSeconds);
      statement.setMaxRows(MOST_ROWS);
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        Jdbc.rows(rows);
      }
      return true;
    } catch (SQLException | RuntimeException | Error failure) {
      if (!isClean(failure)) {
        Throwable root = Throwables.getRootCause(failure);
        String place =
            Arrays.stream(root.getStackTrace())
                    .limit(1)
                    .map(Object::toString)
                    .collect(Collectors.joining())
                + Arrays.stream(root.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev.coppice"))
                    .limit(2)
                    .map(frame -> " " + frame.getFileName() + ":" + frame.getLineNumber())
                    .collect(Collectors.joining());
        if (!faults.containsKey(place)) {
          System.out.println("fault at " + place + ": " + sql);
        }
        faults.merge(
            place, sql + "\n" + root, (one, other) -> one.length() <= other.length() ? one : other);
      }
      return false;
    }
  }

  private static boolean isClean(Throwable failure) {
    return failure instanceof SQLException error
        && !error.getSQLState().startsWith("XX")
        && !error.getMessage().matches("(?s).*(Exception|calcite|java\\.|coppice\\.).*")
        && !(Throwables.getRootCause(failure) instanceof VirtualMachineError);
  }
}
