package dev.coppice.bench.ingest;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Ints;
import dev.coppice.bench.command.BenchCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.QueryRunner;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.ssb.StarSchemaSuite;
import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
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

  @Override
  protected boolean run() throws IOException, SQLException {
    require(runs > 0, "--runs must be above zero");
    String name = "load-" + scale.stripTrailingZeros().toPlainString();
    Dataset facts = Iterables.getLast(new StarSchemaSuite(scale).tables());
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

      List<String> indexedLines = new ArrayList<>();
      for (Path file : List.of(files.ordered(), files.mixed())) {
        indexedLines.add(timeCopy(workspace, facts, file, report));
      }
      out().println();
      indexedLines.forEach(out()::println);
      timeBatches(workspace);
      report.summary();
      return report.score().allMatch();
    }
  }

  /**
   * Loads a file into a new database of each engine, and compares what they then hold. Coppice
   * loads it again into a table with the indexes, and the line about that is returned.
   */
  private String timeCopy(BenchDirectory workspace, Dataset table, Path file, Report report)
      throws IOException, SQLException {
    String copy = "COPY %s FROM %s".formatted(table.name(), Sql.literal(file));
    Stopwatch ours = new Stopwatch();
    Stopwatch theirs = new Stopwatch();
    Stopwatch indexed = new Stopwatch();
    Optional<String> mismatch = Optional.empty();
    long rows = 0;
    for (int run = 0; run < runs; run++) {
      workspace.prepareForLoad();
      try (Connection duckDb = workspace.connectToDuckDb();
          Connection coppice = workspace.connectToCoppice()) {
        table.createInDuckDb(duckDb);
        theirs.time(() -> Sql.execute(duckDb, copy + " (FORMAT csv, HEADER, AUTO_DETECT false)"));
        rows = Sql.number(duckDb, "SELECT COUNT(*) FROM " + table.name());
        for (boolean withIndexes : List.of(false, true)) {
          table.createInCoppice(coppice, withIndexes);
          (withIndexes ? indexed : ours).time(() -> Sql.execute(coppice, copy));
          Optional<String> found = QueryRunner.mismatchOf(totals(table), coppice, duckDb);
          mismatch = mismatch.or(() -> found);
          Sql.execute(coppice, "DROP TABLE " + table.name());
        }
      }
    }
    String name = MoreFiles.getNameWithoutExtension(file);
    List<Double> millis = List.of(ours.medianMillis(), theirs.medianMillis());
    report.add(new QueryOutcome.Timed(name, Ints.saturatedCast(rows), millis, mismatch));
    return String.format(
        Locale.ROOT,
        "With %s bitmap indexes, %s takes %.0f ms: %.2f times as long",
        table.indexed().size(),
        name,
        indexed.medianMillis(),
        indexed.medianMillis() / ours.medianMillis());
  }

  /** A query that totals every column, by the first indexed one. */
  private static String totals(Dataset table) {
    String key = table.indexed().get(0);
    return table.columns().stream()
        .map(
            column ->
                (column.contains("VARCHAR") ? "MAX(%s), SUM(LENGTH(%1$s))" : "SUM(%s)")
                    .formatted(column.substring(0, column.indexOf(' '))))
        .collect(
            Collectors.joining(
                ", ",
                "SELECT %s, COUNT(*), ".formatted(key),
                " FROM %s GROUP BY %s ORDER BY 1".formatted(table.name(), key)));
  }

  private void timeBatches(BenchDirectory workspace) throws IOException, SQLException {
    int rows =
        Math.max(1, Ints.saturatedCast(Math.round(scale.doubleValue() * BATCH_ROWS_PER_SCALE)));
    for (int batchSize : BATCH_SIZES) {
      workspace.prepareForLoad();
      try (Connection coppice = workspace.connectToCoppice()) {
        print(
            "JDBC batches of %,d load %,d rows at %,.0f a second%n",
            batchSize, rows, BatchLoad.rowsPerSecond(coppice, rows, batchSize));
      }
    }
  }
}
