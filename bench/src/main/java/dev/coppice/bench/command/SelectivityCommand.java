package dev.coppice.bench.command;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.selectivity.PathRace;
import dev.coppice.bench.selectivity.SelectivitySuite;
import dev.coppice.bench.suite.Suite;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import picocli.CommandLine.Command;

/** {@code coppice bench selectivity}. */
@Command(
    name = "selectivity",
    description = "The choice between bitmaps and column tests, beside each of them forced.")
public final class SelectivityCommand extends SuiteCommand {
  @Override
  protected SelectivitySuite suite() {
    return new SelectivitySuite(scale);
  }

  @Override
  protected boolean measure(Suite suite, BenchDirectory workspace)
      throws IOException, SQLException {
    out().printf("%n%s%n%n", title(suite));
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb()) {
      return new PathRace(coppice, duckDb, out()).run(suite.queries(), rules());
    }
  }
}
