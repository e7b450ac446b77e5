package dev.coppice.bench.command;

import dev.coppice.bench.fairness.Fairness;
import dev.coppice.bench.harness.BenchDirectory;
import java.io.IOException;
import java.sql.SQLException;
import picocli.CommandLine.Command;

/** {@code coppice bench fairness}. */
@Command(
    name = "fairness",
    description = "Statements side by side against each alone, and the time that a cancel takes.")
public final class FairnessCommand extends BenchCommand {
  @Override
  boolean run() throws IOException, SQLException, InterruptedException {
    try (BenchDirectory workspace = workspace(Fairness.NAME)) {
      return new Fairness(workspace, scale, out()).run();
    }
  }
}
