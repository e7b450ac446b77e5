package dev.coppice.bench;

import static java.util.Objects.requireNonNull;

import dev.coppice.bench.growth.Growth;
import dev.coppice.bench.harness.Loader;
import dev.coppice.bench.harness.Race;
import dev.coppice.bench.harness.Report;
import dev.coppice.bench.harness.Workspace;
import dev.coppice.bench.ssb.StarSchemaSuite;
import dev.coppice.bench.suite.Query;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.tpc.TpcdsSuite;
import dev.coppice.bench.tpc.TpchSuite;
import dev.coppice.bench.window.MonthlyRoll;
import dev.coppice.bench.window.WindowSuite;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code coppice bench}. */
@Command(
    name = "coppice bench",
    description = "Runs a benchmark on Coppice and on DuckDB, and compares every answer.",
    sortOptions = false)
public final class Main implements Callable<Integer> {
  private enum SuiteName {
    SSB,
    TPCH,
    TPCDS,
    WINDOW,
    GROWTH
  }

  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "SUITE",
      description = "ssb (the Star Schema Benchmark), tpch, tpcds, window or growth.")
  private SuiteName suiteName = SuiteName.SSB;

  @Option(
      names = "--scale",
      paramLabel = "N",
      description = "Scale factor, such as 0.1 or 10 (default: 1).")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads for each engine (default: all).")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timed runs of each query (default: 7).")
  private int runs = 7;

  @Option(
      names = "--warm-up",
      paramLabel = "N",
      description = "Untimed passes over the queries (default: 5).")
  private int warmUps = 5;

  @Option(
      names = "--time-out",
      paramLabel = "SECONDS",
      description = "Give up on a query after this long (default: 300).")
  private int timeOutSeconds = 300;

  @Option(
      names = "--only",
      paramLabel = "QUERY",
      split = ",",
      description = "Run just these queries.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Keep the loaded databases here, and reuse them.")
  private @Nullable Path directory;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof SQLException || failure instanceof IOException)) {
                throw failure;
              }
              command.getErr().println("error: " + failure);
              return 1;
            });
  }

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    CommandLine command = requireNonNull(spec).commandLine();
    if (scale.signum() <= 0 || threads < 1 || runs < 1 || timeOutSeconds < 1) {
      throw new ParameterException(
          command, "--scale, --threads, --runs and --time-out must be above zero");
    }
    if (warmUps < 0) {
      throw new ParameterException(command, "--warm-up must be zero or more");
    }
    return switch (suiteName) {
      case SSB -> race(new StarSchemaSuite(scale), command);
      case TPCH -> race(new TpchSuite(scale), command);
      case TPCDS -> race(new TpcdsSuite(scale), command);
      case WINDOW -> race(new WindowSuite(scale), command);
      case GROWTH -> growth(command.getOut());
    };
  }

  private int race(Suite suite, CommandLine command)
      throws IOException, SQLException, InterruptedException {
    List<Query> queries = suite.queries();
    Stream<String> others =
        suite instanceof WindowSuite ? Stream.of(WindowSuite.ROLL) : Stream.empty();
    checkChosen(Stream.concat(queries.stream().map(Query::name), others).toList(), command);
    PrintWriter out = command.getOut();
    try (Workspace workspace = Workspace.of(suite.name(), directory, threads)) {
      new Loader(workspace, out).loadUnlessPresent(suite);
      Report report = new Report(out);
      report.heading(suite, threads, runs);
      new Race(workspace, new Race.Rules(warmUps, runs, timeOutSeconds))
          .run(queries.stream().filter(query -> isChosen(query.name())).toList(), report::add);
      if (suite instanceof WindowSuite window && isChosen(WindowSuite.ROLL)) {
        new MonthlyRoll(window).run(workspace, runs, report);
      }
      report.summary();
      return report.allMatch() ? 0 : 1;
    }
  }

  private int growth(PrintWriter out) throws IOException, SQLException {
    try (Workspace workspace = Workspace.of(Growth.NAME, directory, threads)) {
      new Growth(workspace, scale, out).run();
    }
    return 0;
  }

  private void checkChosen(List<String> names, CommandLine command) {
    for (String name : only) {
      if (!names.contains(name)) {
        throw new ParameterException(
            command,
            "no query is called %s; choose from %s".formatted(name, String.join(", ", names)));
      }
    }
  }

  private boolean isChosen(String name) {
    return only.isEmpty() || only.contains(name);
  }
}
