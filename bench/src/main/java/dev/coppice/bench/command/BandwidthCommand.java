package dev.coppice.bench.command;

import dev.coppice.bench.bandwidth.Bandwidth;
import dev.coppice.bench.bandwidth.BandwidthSuite;
import dev.coppice.bench.bandwidth.MemoryReader;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.suite.Suite;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import picocli.CommandLine.Command;

/** {@code coppice bench bandwidth}. */
@Command(
    name = "bandwidth",
    description = "The share of the memory's bandwidth that a plain scan reaches.")
public final class BandwidthCommand extends SuiteCommand {
  @Override
  protected BandwidthSuite suite() {
    return new BandwidthSuite(scale);
  }

  @Override
  protected boolean measure(Suite suite, BenchDirectory workspace)
      throws IOException, SQLException {
    out().printf("%n%s%n%n", title(suite));
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb();
        MemoryReader memory = new MemoryReader(suite().bufferBytes(), threads)) {
      return new Bandwidth(coppice, duckDb, out()).run(suite.queries(), memory, rules());
    }
  }
}
