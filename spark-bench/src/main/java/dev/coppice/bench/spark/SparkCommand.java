package dev.coppice.bench.spark;

import dev.coppice.bench.command.SuiteCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.Interleaving;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.ssb.StarSchemaSuite;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import dev.coppice.spark.CoppiceCatalog;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code coppice bench spark}. */
@Command(
    name = "coppice bench spark",
    mixinStandardHelpOptions = true,
    description = "The Star Schema Benchmark on Spark, over Coppice's tables and over Parquet.")
public final class SparkCommand extends SuiteCommand {
  public static void main(String[] arguments) {
    System.exit(new CommandLine(new SparkCommand()).execute(arguments));
  }

  @Override
  protected Suite suite() {
    return new StarSchemaSuite(scale, Set.of());
  }

  @Override
  protected boolean measure(Suite suite, BenchDirectory workspace)
      throws IOException, SQLException {
    try (SparkSession onCoppice = start(workspace);
        Connection jdbc = workspace.connectToCoppice()) {
      SparkSession onParquet =
          ParquetCopy.sessionOver(workspace.directory().resolve("parquet"), suite, onCoppice);
      List<SparkRace> races = new ArrayList<>();
      for (SuiteQuery query : suite.queries()) {
        races.add(new SparkRace(query, onCoppice, onParquet));
      }
      Interleaving.repeat(
          rules().warmUp(), races.stream().flatMap(race -> race.works().stream()).toList());
      Report report = new Report(out());
      report.heading(
          "Spark %s, %s".formatted(onCoppice.version(), title(suite)), "Coppice", "Parquet");
      for (SparkRace race : races) {
        report.add(race.run(rules().runs(), jdbc));
      }
      report.summary();
      return report.score().allMatch();
    }
  }

  private static SparkSession start(BenchDirectory workspace) {
    return SparkSession.builder()
        .master("local[%s]".formatted(workspace.threads()))
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", workspace.threads())
        .config("spark.sql.warehouse.dir", workspace.directory().resolve("spark").toString())
        .config("spark.sql.catalog.wh", CoppiceCatalog.class.getName())
        .config("spark.sql.catalog.wh.path", workspace.directory().resolve("coppice").toString())
        .config("spark.sql.defaultCatalog", "wh")
        .getOrCreate();
  }
}
