package dev.coppice.bench.command;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Ints;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.ingest.BatchLoad;
import dev.coppice.bench.ingest.CopyRace;
import dev.coppice.bench.ingest.FactFiles;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.ssb.StarSchemaSuite;
import dev.coppice.bench.suite.Dataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code coppice bench load}. */
@Command(name = "load", description = "COPY of the Star Schema's facts from CSV, and JDBC batches.")
public final class LoadCommand extends BenchCommand {
  private static final int BATCH_ROWS_PER_SCALE = 1_000_000;
  private static final List<Integer> BATCH_SIZES = List.of(10_000, 1_000_000);

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timed loads of each file (default: 1).")
  private int runs = 1;

  private void timeBatches(BenchDirectory workspace) throws IOException, SQLException {
    int rows =
        Math.max(1, Ints.saturatedCast(Math.round(scale.doubleValue() * BATCH_ROWS_PER_SCALE)));
    for (int batchSize : BATCH_SIZES) {
      workspace.prepareForLoad();
      try (Connection coppice = workspace.connectToCoppice()) {
        out()
            .printf(
                Locale.ROOT,
                "JDBC batches of %,d load %,d rows at %,.0f a second%n",
                batchSize,
                rows,
                BatchLoad.rowsPerSecond(coppice, rows, batchSize))
            .flush();
      }
    }
  }

  @Override
  boolean run() throws IOException, SQLException {
    require(runs > 0, "--runs must be above zero");
    String name = "load-" + scale.stripTrailingZeros().toPlainString();
    Dataset facts = Iterables.getLast(new StarSchemaSuite(scale, Set.of()).tables());
    try (BenchDirectory workspace = workspace(name)) {
      FactFiles files = FactFiles.in(workspace.directory().resolve("csv"), facts);
      Report report = new Report(out());
      report.heading(
          String.format(
              Locale.ROOT,
              "%s, %.2f GB of CSV, threads: %s, heap: %,d MB, median of %s",
              name,
              Files.size(files.ordered()) / 1e9,
              threads,
              Runtime.getRuntime().maxMemory() >> 20,
              runs),
          "Coppice",
          "DuckDB");
      CopyRace race = new CopyRace(workspace, facts, runs);
      List<CopyRace.Result> results = new ArrayList<>();
      for (Path file : List.of(files.ordered(), files.mixed())) {
        results.add(race.run(MoreFiles.getNameWithoutExtension(file), file));
        report.add(Iterables.getLast(results).race());
      }
      out().println();
      for (CopyRace.Result each : results) {
        out()
            .printf(
                Locale.ROOT,
                "With %s bitmap indexes, %s takes %.0f ms: %.2f times as long%n",
                facts.indexed().size(),
                each.race().query(),
                each.indexedMillis(),
                each.indexedMillis() / each.race().millis().get(0));
      }
      timeBatches(workspace);
      report.summary();
      return report.score().allMatch();
    }
  }
}
