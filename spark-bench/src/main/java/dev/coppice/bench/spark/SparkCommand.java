package dev.coppice.bench.spark;

import dev.coppice.bench.command.SuiteCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.ssb.StarSchemaSuite;
import dev.coppice.bench.suite.Suite;
import dev.coppice.spark.CoppiceCatalog;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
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
    return new StarSchemaSuite(scale);
  }

  @Override
  protected boolean measure(BenchDirectory workspace) throws IOException, SQLException {
    try (SparkSession onCoppice = start(workspace);
        Connection jdbc = workspace.connectToCoppice()) {
      SparkSession onParquet =
          ParquetCopy.sessionOver(workspace.directory().resolve("parquet"), suite(), onCoppice);
      List<SparkQuery> queries =
          suite().queries().stream()
              .map(query -> new SparkQuery(query, onCoppice, onParquet))
              .toList();

      options().warmUp().repeat(queries.stream().flatMap(query -> query.works().stream()).toList());
      Report report = new Report(out());
      report.heading("Spark %s, %s".formatted(onCoppice.version(), title()), "Coppice", "Parquet");
      for (SparkQuery query : queries) {
        report.add(query.run(options().runs(), jdbc));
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
