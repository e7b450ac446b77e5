package dev.coppice.bench.command;

import dev.coppice.bench.growth.Growth;
import dev.coppice.bench.harness.BenchDirectory;
import java.io.IOException;
import java.sql.SQLException;
import picocli.CommandLine.Command;

/** {@code coppice bench growth}. */
@Command(
    name = "growth",
    description = "The same operations on a small database and on a large one.")
public final class GrowthCommand extends BenchCommand {
  @Override
  boolean run() throws IOException, SQLException {
    try (BenchDirectory workspace = workspace(Growth.NAME)) {
      new Growth(workspace, scale, out()).run();
    }
    return true;
  }
}
