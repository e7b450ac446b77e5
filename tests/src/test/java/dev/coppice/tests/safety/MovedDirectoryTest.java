package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A path that comes to lead to another directory while a connection through it is open. */
@DisabledOnOs(OS.WINDOWS)
class MovedDirectoryTest {
  private static final String NAME = "SELECT name FROM t";

  @TempDir Path top;
  private Path blue;
  private Path green;

  @BeforeEach
  void createBoth() throws SQLException {
    blue = create("blue");
    green = create("green");
  }

  private Path create(String name) throws SQLException {
    try (Connection connection = Jdbc.open(top.resolve(name))) {
      execute(connection, "CREATE TABLE t AS SELECT '" + name + "' AS name");
    }
    return top.resolve(name);
  }

  @Test
  void aNewConnectionFollowsALinkThatWasChanged() throws SQLException, IOException {
    Path link = Files.createSymbolicLink(top.resolve("current"), blue);
    try (Connection before = Jdbc.open(link)) {
      Files.delete(link);
      Files.createSymbolicLink(link, green);
      try (Connection after = Jdbc.open(link)) {
        assertThat(query(after, NAME)).containsExactly("green");
        assertThat(query(before, NAME)).containsExactly("blue");
      }
    }
  }

  @Test
  void aNewConnectionOpensTheDirectoryThatWasMovedIntoPlace() throws SQLException, IOException {
    Path aside = top.resolve("aside");
    try (Connection forgotten = Jdbc.open(blue)) {
      Files.move(blue, aside);
      Files.move(green, blue);
      try (Connection after = Jdbc.open(blue)) {
        execute(after, "INSERT INTO t SELECT * FROM t");
        assertThat(query(after, NAME)).containsExactly("green", "green");
      }
      Sales.assertFails(forgotten, "DROP TABLE t", "58030");
      assertThatThrownBy(() -> Jdbc.open(aside)).hasMessageContaining("was moved from");
    }
    try (Connection again = Jdbc.open(aside)) {
      assertThat(query(again, NAME)).containsExactly("blue");
    }
  }
}
