package dev.coppice.tests.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The scripts as a store of real statements, for other tests. */
public final class Scripts {
  private Scripts() {}

  public static List<String> statementsOf(Path script) throws IOException {
    return Step.parse(Files.readAllLines(script)).stream().map(Step::sql).toList();
  }
}
