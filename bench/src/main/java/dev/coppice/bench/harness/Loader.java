package dev.coppice.bench.harness;

import static dev.coppice.bench.suite.Sql.literal;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Sql;
import dev.coppice.bench.suite.Suite;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Gives both engines the same rows in the same order, as CSV files or as the same statements. */
public record Loader(BenchDirectory workspace, PrintWriter out) {

  public void loadUnlessPresent(Suite suite)
      throws IOException, SQLException, InterruptedException {
    if (workspace.isLoaded()) {
      out.println("Using the databases in " + workspace.directory());
      return;
    }
    workspace.prepareForLoad();
    ExecutorService background = Executors.newFixedThreadPool(workspace.threads());
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb()) {
      limitMemory(duckDb);
      for (Dataset table : suite.tables()) {
        out.printf(Locale.ROOT, "Loading %-22s", table.name()).flush();
        long start = System.nanoTime();
        table.createInDuckDb(duckDb);
        table.createInCoppice(coppice, true);
        if (table.sortKey().isPresent()) {
          fillSorted(table, table.sortKey().get(), duckDb, background);
        } else {
          fill(table, duckDb, background);
        }
        compute(table, coppice, duckDb, background);
        long rows = Sql.number(coppice, "SELECT COUNT(*) FROM " + table.name());
        out.printf(Locale.ROOT, "%,14d rows %7.1f s%n", rows, (System.nanoTime() - start) / 1e9);
      }
      Sql.execute(duckDb, "CHECKPOINT");
    } finally {
      background.shutdownNow();
      background.awaitTermination(1, TimeUnit.MINUTES);
    }
    workspace.markLoaded();
  }

  /**
   * By default DuckDB takes four fifths of the machine and the heap a quarter, which is more than
   * there is. The limit ends with the connection.
   */
  private static void limitMemory(Connection duckDb) throws SQLException {
    long bytes = Math.max(1L << 30, Runtime.getRuntime().maxMemory());
    Sql.execute(duckDb, "SET memory_limit = '%sB'".formatted(bytes));
  }

  /** Coppice reads earlier chunks while the next is generated, so only a few are ever on disk. */
  private void fill(Dataset table, Connection duckDb, ExecutorService background)
      throws IOException, SQLException, InterruptedException {
    Deque<Future<?>> running = new ArrayDeque<>();
    for (Dataset.Chunk chunk : table.chunks()) {
      Path file = table.writeCsv(chunk, workspace.stagingDirectory());
      Sql.execute(
          duckDb,
          "COPY %s FROM %s (FORMAT csv, HEADER, AUTO_DETECT false)"
              .formatted(table.name(), literal(file)));
      running.add(background.submit(() -> copyIntoCoppice(table, file)));
      if (running.size() > workspace.threads()) {
        await(running.remove());
      }
    }
    for (Future<?> copy : running) {
      await(copy);
    }
  }

  /**
   * DuckDB sorts straight from the files, and writes the one file that Coppice reads. A COPY for
   * each chunk would leave a small segment in every partition that it touches.
   */
  private void fillSorted(Dataset table, String key, Connection duckDb, ExecutorService background)
      throws IOException, SQLException, InterruptedException {
    List<Future<Path>> written =
        table.chunks().stream()
            .map(
                chunk ->
                    background.submit(() -> table.writeCsv(chunk, workspace.stagingDirectory())))
            .toList();
    List<Path> files = new ArrayList<>();
    for (Future<Path> file : written) {
      files.add(await(file));
    }
    Sql.execute(duckDb, sortingInsert(table, key, files));
    for (Path file : files) {
      Files.delete(file);
    }
    Path sorted = workspace.stagingDirectory().resolve("sorted.csv");
    Sql.execute(
        duckDb, "COPY %s TO %s (FORMAT csv, HEADER)".formatted(table.name(), literal(sorted)));
    copyIntoCoppice(table, sorted);
  }

  private static String sortingInsert(Dataset table, String key, List<Path> files) {
    return """
        INSERT INTO %s SELECT * EXCLUDE (ordinality)
        FROM read_csv([%s], header = true, auto_detect = false, columns = {%s}) WITH ORDINALITY
        ORDER BY %s, ordinality"""
        .formatted(
            table.name(),
            files.stream().map(Sql::literal).collect(Collectors.joining(", ")),
            table.columns().stream()
                .map(column -> "'" + column.replaceFirst(" ", "': '") + "'")
                .collect(Collectors.joining(", ")),
            key);
  }

  /** Neither engine keeps all processors busy with an INSERT, so they work side by side. */
  private static void compute(
      Dataset table, Connection coppice, Connection duckDb, ExecutorService background)
      throws SQLException, InterruptedException {
    for (String insert : table.inserts()) {
      Future<?> ours = background.submit(() -> update(coppice, insert));
      Sql.execute(duckDb, insert);
      await(ours);
    }
  }

  private long copyIntoCoppice(Dataset table, Path file) throws IOException, SQLException {
    try (Connection coppice = workspace.connectToCoppice()) {
      return update(coppice, "COPY %s FROM %s (NULL '')".formatted(table.name(), literal(file)));
    } finally {
      Files.delete(file);
    }
  }

  private static <T> T await(Future<T> step) throws SQLException, InterruptedException {
    try {
      return step.get();
    } catch (ExecutionException e) {
      throw new SQLException("loading failed: " + e.getCause(), e);
    }
  }

  private static long update(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeLargeUpdate(sql);
    }
  }
}
