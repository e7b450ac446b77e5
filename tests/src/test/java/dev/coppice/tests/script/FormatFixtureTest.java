package dev.coppice.tests.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A database that was written in each version of the format must open whole, for ever. */
class FormatFixtureTest {
  private static final Path FIXTURES = Path.of("src/test/fixture");

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "format-1, 13",
    "format-1-views, 3",
    "format-1-sums, 2",
    "format-1-values, 4",
    "format-2, 20"
  })
  void aCopyOfTheFixtureIsWhole(String format, int tables) throws IOException, SQLException {
    Path original = FIXTURES.resolve(format).resolve("database");
    Path copy = scratch.resolve("database");
    try (Stream<Path> paths = Files.walk(original)) {
      for (Path path : paths.toList()) {
        Files.copy(path, copy.resolve(original.relativize(path)));
      }
    }
    check(copy, tables);
    try (ScriptRunner runner = new ScriptRunner(copy)) {
      for (Step step : Step.parse(Files.readAllLines(original.resolveSibling("verify.sql")))) {
        SqlScriptTest.run(runner, step, format + "/verify.sql:" + step.line());
      }
    }
    check(copy, tables);
  }

  /** Among much else, this proves that each key still hashes to the partition that holds it. */
  private static void check(Path database, int tables) throws SQLException {
    try (Connection connection = Jdbc.open(database)) {
      assertThat(Jdbc.query(connection, "CHECK DATABASE"))
          .singleElement()
          .asString()
          .startsWith(tables + " | ");
    }
  }
}
