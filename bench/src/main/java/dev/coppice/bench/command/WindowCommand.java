package dev.coppice.bench.command;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.window.MonthlyCube;
import dev.coppice.bench.window.MonthlyRoll;
import dev.coppice.bench.window.WindowSuite;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code coppice bench window}. The roll and the cube are left out with {@code --scaling}. */
@Command(
    name = "window",
    description = "A quarter's report, the monthly roll and a cube of a rolling window.")
public final class WindowCommand extends RaceCommand {
  @Override
  protected WindowSuite suite() {
    return new WindowSuite(scale);
  }

  @Override
  List<String> names(Suite suite) throws IOException {
    return scaling
        ? super.names(suite)
        : Stream.concat(super.names(suite).stream(), Stream.of(WindowSuite.ROLL, MonthlyCube.NAME))
            .toList();
  }

  @Override
  void afterQueries(BenchDirectory workspace, Report report) throws IOException, SQLException {
    if (!scaling && isChosen(WindowSuite.ROLL)) {
      new MonthlyRoll(suite()).run(workspace, rules().runs().least(), report);
    }
  }

  @Override
  boolean afterRace(BenchDirectory workspace) throws IOException, SQLException {
    if (scaling || !isChosen(MonthlyCube.NAME)) {
      return true;
    }
    Report report = new Report(out());
    report.heading(MonthlyCube.LEGEND, "first", "second");
    new MonthlyCube(workspace, rules()).run(report);
    return report.score().allMatch();
  }
}
