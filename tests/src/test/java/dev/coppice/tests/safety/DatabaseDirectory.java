package dev.coppice.tests.safety;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives each test an empty directory for a database, inside one that a simulated disk can cover.
 */
abstract class DatabaseDirectory {
  Path top;
  Path database;

  @BeforeEach
  final void makeDirectory(@TempDir Path directory) throws IOException {
    top = directory.toRealPath();
    database = Files.createDirectory(top.resolve("database"));
  }
}
