package dev.coppice.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A database of format version 1 moves on with its first commit, and no sooner. */
class FormatUpgradeTest {
  private static final Path FIXTURE = Path.of("src/test/fixture/format-1/database");
  private static final int VERSION_OFFSET = 8;

  @TempDir Path scratch;

  @Test
  void onlyACommitMovesIt() throws IOException, SQLException {
    Path database = copyOfFixture(scratch.resolve("database"));
    List<String> before;
    try (Connection connection = Jdbc.open(database)) {
      before = Jdbc.query(connection, "CHECK DATABASE");
    }
    assertThat(formatOf(database)).isEqualTo(1);
    try (Connection connection = Jdbc.open(database)) {
      connection.createStatement().execute("CREATE SCHEMA later");
    }
    assertThat(formatOf(database)).isEqualTo(2);
    try (Connection connection = Jdbc.open(database)) {
      assertThat(Jdbc.query(connection, "CHECK DATABASE")).isEqualTo(before);
      connection.createStatement().execute("DROP SCHEMA later");
    }
  }

  static Path copyOfFixture(Path copy) throws IOException {
    try (Stream<Path> paths = Files.walk(FIXTURE)) {
      for (Path path : paths.toList()) {
        Files.copy(path, copy.resolve(FIXTURE.relativize(path)));
      }
    }
    return copy;
  }

  private static int formatOf(Path database) throws IOException {
    try (Stream<Path> logs = Files.list(database.resolve("log"))) {
      List<Path> only = logs.filter(log -> log.toString().endsWith(".commits")).toList();
      assertThat(only).hasSize(1);
      return Files.readAllBytes(only.get(0))[VERSION_OFFSET];
    }
  }
}
