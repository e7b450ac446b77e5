package dev.coppice.bench.command;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.Contender;
import dev.coppice.bench.harness.Planning;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.Race;
import dev.coppice.bench.report.Chart;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Races a suite's queries: Coppice against DuckDB, or against itself on one thread. */
abstract class RaceCommand extends SuiteCommand {
  @Option(
      names = "--only",
      paramLabel = "QUERY",
      split = ",",
      description = "Run just these queries.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--fresh",
      description = "Give each run a text that is new to the plan cache, and time planning.")
  private boolean fresh;

  @Option(
      names = "--scaling",
      description = "Race Coppice against itself on one thread, not against DuckDB.")
  boolean scaling;

  @Option(
      names = "--chart",
      paramLabel = "FILE.svg",
      description = "Draw the speed-ups in this file.")
  private @Nullable Path chart;

  /** The names that {@code --only} may choose from. */
  List<String> names(Suite suite) throws IOException {
    return suite.queries().stream().map(SuiteQuery::name).toList();
  }

  /** Adds to the report whatever the benchmark times besides queries. */
  void afterQueries(BenchDirectory workspace, Report report) throws IOException, SQLException {}

  /** Times whatever is no part of the race, after its summary. Says whether all was right. */
  boolean afterRace(BenchDirectory workspace) throws IOException, SQLException {
    return true;
  }

  final boolean isChosen(String name) {
    return only.isEmpty() || only.contains(name);
  }

  @Override
  final void check(Suite suite) throws IOException {
    super.check(suite);
    List<String> names = names(suite);
    for (String name : only) {
      require(
          names.contains(name),
          "no query is called %s; choose from %s".formatted(name, String.join(", ", names)));
    }
    require(!scaling || threads > 1, "--scaling needs two threads or more");
    if (chart != null) {
      require(
          !Files.isDirectory(chart)
              && Files.isDirectory(chart.toAbsolutePath().resolveSibling(".")),
          "--chart must name a file in a directory that exists, not " + chart);
    }
  }

  @Override
  protected final boolean measure(Suite suite, BenchDirectory workspace)
      throws IOException, SQLException {
    Report report = new Report(out());
    report.space(workspace.space());
    List<SuiteQuery> queries =
        suite.queries().stream().filter(query -> isChosen(query.name())).toList();
    report.heading(title(suite), ourName(), rivalName());
    race(queries, workspace, report);
    afterQueries(workspace, report);
    if (fresh) {
      timePlanning(queries, workspace, report);
    }
    report.summary();
    if (chart != null) {
      String measure = "speed-up: time of %s ÷ time of %s".formatted(rivalName(), ourName());
      Files.writeString(chart, Chart.draw(title(suite), measure, report.score()));
    }
    return afterRace(workspace) && report.score().allMatch();
  }

  @Override
  protected final String title(Suite suite) {
    return super.title(suite) + (fresh ? ", each text new" : "");
  }

  private String ourName() {
    return scaling ? threads + " threads" : "Coppice";
  }

  private String rivalName() {
    return scaling ? "1 thread" : "DuckDB";
  }

  private void race(List<SuiteQuery> queries, BenchDirectory workspace, Report report)
      throws SQLException {
    try (Connection coppice = workspace.connectToCoppice();
        Connection oneThread = workspace.connectToCoppice(1);
        Connection duckDb = workspace.connectToDuckDb()) {
      Contender ours = new Contender(ourName(), coppice);
      Contender rival = new Contender(rivalName(), scaling ? oneThread : duckDb);
      if (fresh) {
        ours = ours.withFreshTexts("run");
        // Coppice's two connections share a plan cache.
        rival = rival.withFreshTexts(scaling ? "serial run" : "run");
      }
      new Race(List.of(ours, rival), duckDb, rules()).run(queries, report::add);
    }
  }

  /** After the race, which its many plans would otherwise warm up for Coppice alone. */
  private void timePlanning(List<SuiteQuery> queries, BenchDirectory workspace, Report report)
      throws SQLException {
    List<String> answered = report.score().timed().stream().map(QueryOutcome::query).toList();
    List<SuiteQuery> sound =
        queries.stream().filter(query -> answered.contains(query.name())).toList();
    if (!sound.isEmpty()) {
      try (Connection coppice = workspace.connectToCoppice()) {
        report.planning(sound, Planning.medians(sound, coppice, rules()));
      }
    }
  }
}
