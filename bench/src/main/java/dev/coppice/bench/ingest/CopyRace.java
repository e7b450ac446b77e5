package dev.coppice.bench.ingest;

import com.google.common.primitives.Ints;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.Race;
import dev.coppice.bench.harness.Sql;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.load.Staging;
import dev.coppice.bench.suite.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Loads a file into a new database of each engine, and compares what they then hold. */
public final class CopyRace {
  private final BenchDirectory workspace;
  private final Dataset table;
  private final int runs;

  public CopyRace(BenchDirectory workspace, Dataset table, int runs) {
    this.workspace = workspace;
    this.table = table;
    this.runs = runs;
  }

  /** Coppice's COPY, DuckDB's, and then Coppice's into a table with the indexes. */
  public record Result(QueryOutcome.Timed race, double indexedMillis) {}

  public Result run(String name, Path file) throws IOException, SQLException {
    Stopwatch ours = new Stopwatch();
    Stopwatch theirs = new Stopwatch();
    Stopwatch indexed = new Stopwatch();
    Optional<String> fault = Optional.empty();
    long rows = 0;
    for (int run = 0; run < runs; run++) {
      workspace.prepareForLoad();
      try (Connection duckDb = workspace.connectToDuckDb();
          Connection coppice = workspace.connectToCoppice()) {
        Sql.execute(
            duckDb,
            "CREATE TABLE %s (%s)".formatted(table.name(), String.join(", ", table.columns())));
        theirs.time(
            () -> Sql.execute(duckDb, copy(file) + " (FORMAT csv, HEADER, AUTO_DETECT false)"));
        rows = Sql.number(duckDb, "SELECT COUNT(*) FROM " + table.name());
        for (boolean withIndexes : List.of(false, true)) {
          create(coppice, withIndexes);
          (withIndexes ? indexed : ours).time(() -> Sql.execute(coppice, copy(file)));
          Optional<String> found = Race.faultOf(totals(), coppice, duckDb);
          fault = fault.or(() -> found);
          Sql.execute(coppice, "DROP TABLE " + table.name());
        }
      }
    }
    return new Result(
        new QueryOutcome.Timed(
            name,
            Ints.saturatedCast(rows),
            List.of(ours.medianMillis(), theirs.medianMillis()),
            fault),
        indexed.medianMillis());
  }

  private String copy(Path file) {
    return "COPY %s FROM %s".formatted(table.name(), Staging.literal(file));
  }

  private void create(Connection coppice, boolean withIndexes) throws SQLException {
    Sql.execute(
        coppice,
        "CREATE TABLE %s (%s) %s"
            .formatted(table.name(), String.join(", ", table.columns()), table.partitioning()));
    for (String column : withIndexes ? table.indexed() : List.<String>of()) {
      Sql.execute(
          coppice, "CREATE BITMAP INDEX %s_bix ON %s (%1$s) LOCAL".formatted(column, table.name()));
    }
  }

  /** For each value of the first indexed column, something of every other. */
  private String totals() {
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
}
