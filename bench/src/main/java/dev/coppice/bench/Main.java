package dev.coppice.bench;

import dev.coppice.bench.bandwidth.BandwidthCommand;
import dev.coppice.bench.command.QueryCommand;
import dev.coppice.bench.everyday.EverydayCommand;
import dev.coppice.bench.fairness.FairnessCommand;
import dev.coppice.bench.growth.GrowthCommand;
import dev.coppice.bench.ingest.LoadCommand;
import dev.coppice.bench.selectivity.SelectivityCommand;
import dev.coppice.bench.ssb.ClusteringCommand;
import dev.coppice.bench.ssb.StarSchemaSuite;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.tpc.TpcdsSuite;
import dev.coppice.bench.tpc.TpchSuite;
import dev.coppice.bench.window.WindowCommand;
import java.io.IOException;
import java.sql.SQLException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code coppice bench}. */
@Command(
    name = "coppice bench",
    description = "Runs a benchmark on Coppice and on DuckDB, and compares every answer.",
    synopsisSubcommandLabel = "BENCHMARK",
    commandListHeading = "Benchmarks:%n",
    subcommands = {
      Main.SsbCommand.class,
      Main.TpchCommand.class,
      Main.TpcdsCommand.class,
      EverydayCommand.class,
      WindowCommand.class,
      SelectivityCommand.class,
      ClusteringCommand.class,
      BandwidthCommand.class,
      GrowthCommand.class,
      FairnessCommand.class,
      LoadCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setSubcommandsCaseInsensitive(true)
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

  @Command(name = "ssb", description = "The Star Schema Benchmark.")
  static final class SsbCommand extends QueryCommand {
    @Option(
        names = "--bare-numbers",
        description = "Declare every number in Coppice as NUMBER, with no precision.")
    private boolean bareNumbers;

    @Option(
        names = "--shuffled",
        description = "Load the facts in a random order, the same in both engines.")
    private boolean shuffled;

    @Override
    protected Suite suite() {
      return new StarSchemaSuite(scale, bareNumbers, shuffled);
    }
  }

  @Command(name = "tpch", description = "The data and queries of TPC-H.")
  static final class TpchCommand extends QueryCommand {
    @Override
    protected Suite suite() {
      return new TpchSuite(scale);
    }
  }

  @Command(name = "tpcds", description = "The data and queries of TPC-DS.")
  static final class TpcdsCommand extends QueryCommand {
    @Override
    protected Suite suite() {
      return new TpcdsSuite(scale);
    }
  }
}
