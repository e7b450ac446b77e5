package dev.coppice.bench.window;

import dev.coppice.bench.command.QueryCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.report.Report;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code coppice bench window}. The roll and the cube are left out with {@code --scaling}. */
@Command(
    name = "window",
    description = "A quarter's report, the monthly roll and a cube of a rolling window.")
public final class WindowCommand extends QueryCommand {
  @Override
  protected WindowSuite suite() {
    return new WindowSuite(scale);
  }

  @Override
  protected List<String> names() throws IOException {
    return scaling
        ? super.names()
        : Stream.concat(super.names().stream(), Stream.of(MonthlyRoll.NAME, MonthlyCube.NAME))
            .toList();
  }

  @Override
  protected void afterQueries(BenchDirectory workspace, Report report)
      throws IOException, SQLException {
    if (!scaling && isChosen(MonthlyRoll.NAME)) {
      new MonthlyRoll(suite()).run(workspace, options().runs().least(), report);
    }
  }

  @Override
  protected boolean afterSummary(BenchDirectory workspace) throws IOException, SQLException {
    if (scaling || !isChosen(MonthlyCube.NAME)) {
      return true;
    }
    Report report = new Report(out());
    report.heading(MonthlyCube.LEGEND, "first", "second");
    new MonthlyCube(workspace, options()).run(report);
    return report.score().allMatch();
  }
}
