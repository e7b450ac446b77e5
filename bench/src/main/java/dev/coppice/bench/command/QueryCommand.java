package dev.coppice.bench.command;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.ClientRunner;
import dev.coppice.bench.harness.ColdRunner;
import dev.coppice.bench.harness.FreshTexts;
import dev.coppice.bench.harness.Planning;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.QueryRunner;
import dev.coppice.bench.harness.Target;
import dev.coppice.bench.report.Chart;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Times a suite's queries: Coppice against DuckDB, or against itself on one thread. */
public abstract class QueryCommand extends SuiteCommand {
  @Option(
      names = "--only",
      paramLabel = "QUERY",
      split = ",",
      description = "Run just these queries.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--fresh",
      description = "Give each run a new text with one more predicate, and time planning.")
  private boolean fresh;

  @Option(
      names = "--cold",
      description = "Time new JVMs, each of which connects and runs every query once.")
  private boolean cold;

  @Option(
      names = "--clients",
      paramLabel = "N",
      description = "Run the queries in so many sessions at once, and report the throughput.")
  private @Nullable Integer clients;

  @Option(
      names = "--scaling",
      description = "Compare Coppice with itself on one thread, not with DuckDB.")
  protected boolean scaling;

  @Option(
      names = "--chart",
      paramLabel = "FILE.svg",
      description = "Draw the speed-ups in this file.")
  private @Nullable Path chart;

  /** The names that {@code --only} may choose from. */
  protected List<String> names() throws IOException {
    return suite().queries().stream().map(SuiteQuery::name).toList();
  }

  /** Adds to the report whatever the benchmark times besides queries. */
  protected void afterQueries(BenchDirectory workspace, Report report)
      throws IOException, SQLException {}

  /** Times whatever is no part of the summary, after it. Says whether all was right. */
  protected boolean afterSummary(BenchDirectory workspace) throws IOException, SQLException {
    return true;
  }

  protected final boolean isChosen(String name) {
    return only.isEmpty() || only.contains(name);
  }

  @Override
  final void check() throws IOException {
    super.check();
    List<String> names = names();
    for (String name : only) {
      require(
          names.contains(name),
          "no query is called %s; choose from %s".formatted(name, String.join(", ", names)));
    }
    require(!scaling || threads > 1, "--scaling needs two threads or more");
    require(clients == null || clients > 0, "--clients must be above zero");
    require(clients == null || !scaling, "--clients cannot be combined with --scaling");
    require(
        !cold || !(fresh || scaling || clients != null),
        "--cold cannot be combined with --fresh, --scaling or --clients");
    if (chart != null) {
      require(
          !Files.isDirectory(chart)
              && Files.isDirectory(chart.toAbsolutePath().resolveSibling(".")),
          "--chart must name a file in a directory that exists, not " + chart);
    }
  }

  @Override
  protected final boolean measure(BenchDirectory workspace) throws IOException, SQLException {
    Report report = new Report(out());
    report.space(workspace);
    List<SuiteQuery> queries =
        suite().queries().stream().filter(query -> isChosen(query.name())).toList();
    report.heading(title(), ourName(), otherName());
    if (cold && !queries.isEmpty()) {
      report.coldStart(new ColdRunner(workspace, queries, options()).run(report::add));
    } else if (clients != null && !queries.isEmpty()) {
      ClientRunner runner = new ClientRunner(clients, queries, () -> texts("run"), options());
      report.service(runner.run(workspace, report::add));
    } else {
      timeQueries(queries, workspace, report);
    }
    afterQueries(workspace, report);
    if (fresh) {
      timePlanning(queries, workspace, report);
    }
    report.summary();
    if (chart != null) {
      String measure = "speed-up: time of %s ÷ time of %s".formatted(otherName(), ourName());
      Files.writeString(chart, Chart.draw(title(), measure, report.score()));
    }
    return afterSummary(workspace) && report.score().allMatch();
  }

  @Override
  protected final String title() {
    return super.title()
        + (fresh ? ", each text new" : "")
        + (cold ? ", in new JVMs" : "")
        + (clients == null ? "" : ", clients: " + clients);
  }

  private String ourName() {
    return scaling ? threads + " threads" : "Coppice";
  }

  private String otherName() {
    return scaling ? "1 thread" : "DuckDB";
  }

  private void timeQueries(List<SuiteQuery> queries, BenchDirectory workspace, Report report)
      throws SQLException {
    try (Connection coppice = workspace.connectToCoppice();
        Connection oneThread = workspace.connectToCoppice(1);
        Connection duckDb = workspace.connectToDuckDb()) {
      // Coppice's two connections share a plan cache.
      List<Target> targets =
          List.of(
              new Target(ourName(), coppice, texts("run")),
              scaling
                  ? new Target(otherName(), oneThread, texts("serial run"))
                  : new Target(otherName(), duckDb, texts("run")));
      new QueryRunner(targets, duckDb, options()).run(queries, report::add);
    }
  }

  private UnaryOperator<String> texts(String series) {
    return fresh ? new FreshTexts(series, suite().tables()) : UnaryOperator.identity();
  }

  /** After the timed runs, which its many plans would otherwise warm up for Coppice alone. */
  private void timePlanning(List<SuiteQuery> queries, BenchDirectory workspace, Report report)
      throws SQLException {
    List<String> answered = report.score().timed().stream().map(QueryOutcome::query).toList();
    List<SuiteQuery> planned =
        queries.stream().filter(query -> answered.contains(query.name())).toList();
    if (!planned.isEmpty()) {
      try (Connection coppice = workspace.connectToCoppice()) {
        FreshTexts texts = new FreshTexts("plan", suite().tables());
        report.planning(planned, Planning.medians(planned, texts, coppice, options()));
      }
    }
  }
}
