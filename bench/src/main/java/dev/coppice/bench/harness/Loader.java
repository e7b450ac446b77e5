package dev.coppice.bench.harness;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Gives both engines the same CSV files, a chunk at a time. Coppice reads earlier chunks in the
 * background while the next is generated and read by DuckDB, so only a few are ever on disk.
 */
public final class Loader {
  private final Workspace workspace;
  private final PrintWriter out;

  public Loader(Workspace workspace, PrintWriter out) {
    this.workspace = workspace;
    this.out = out;
  }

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
      for (Dataset table : suite.tables()) {
        out.printf(Locale.ROOT, "Loading %-22s", table.name());
        out.flush();
        long start = System.nanoTime();
        create(table, coppice, duckDb);
        if (table.sortKey().isPresent()) {
          fillSorted(table, table.sortKey().get(), duckDb);
        } else {
          fill(table, duckDb, background);
        }
        for (String insert : table.inserts()) {
          Sql.execute(duckDb, insert);
          Sql.execute(coppice, insert);
        }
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

  private static void create(Dataset table, Connection coppice, Connection duckDb)
      throws SQLException {
    String create =
        "CREATE TABLE %s (%s)".formatted(table.name(), String.join(", ", table.columns()));
    Sql.execute(duckDb, create);
    Sql.execute(coppice, create + " " + table.partitioning());
    for (String column : table.indexed()) {
      Sql.execute(
          coppice,
          "CREATE BITMAP INDEX %s_bix ON %s (%s) LOCAL".formatted(column, table.name(), column));
    }
  }

  private void fill(Dataset table, Connection duckDb, ExecutorService background)
      throws IOException, SQLException, InterruptedException {
    Deque<Future<Long>> running = new ArrayDeque<>();
    for (Dataset.Chunk chunk : table.chunks()) {
      Path file = stage(table, chunk);
      copyIntoDuckDb(table.name(), file, duckDb);
      running.add(background.submit(() -> copyIntoCoppice(table.name(), file)));
      if (running.size() > workspace.threads()) {
        await(running.remove());
      }
    }
    for (Future<Long> copy : running) {
      await(copy);
    }
  }

  /** DuckDB does the sorting, and writes the sorted rows to the file that Coppice reads. */
  private void fillSorted(Dataset table, String key, Connection duckDb)
      throws IOException, SQLException {
    Sql.execute(
        duckDb, "CREATE TEMP TABLE unsorted (%s)".formatted(String.join(", ", table.columns())));
    for (Dataset.Chunk chunk : table.chunks()) {
      Path file = stage(table, chunk);
      copyIntoDuckDb("unsorted", file, duckDb);
      Files.delete(file);
    }
    Sql.execute(
        duckDb,
        "INSERT INTO %s SELECT * FROM unsorted ORDER BY %s, rowid".formatted(table.name(), key));
    Sql.execute(duckDb, "DROP TABLE unsorted");
    Path sorted = workspace.stagingDirectory().resolve(table.name() + ".csv");
    Sql.execute(
        duckDb, "COPY %s TO %s (FORMAT csv, HEADER)".formatted(table.name(), literal(sorted)));
    copyIntoCoppice(table.name(), sorted);
  }

  private Path stage(Dataset table, Dataset.Chunk chunk) throws IOException {
    Path file = Files.createTempFile(workspace.stagingDirectory(), table.name(), ".csv");
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file)) {
      csv.writeRecord(table.columnNames());
      String[] fields = new String[table.columns().size()];
      chunk.generate(
          values -> {
            Arrays.setAll(fields, column -> Objects.toString(values[column], ""));
            csv.writeRecord(fields);
          });
    }
    return file;
  }

  private static void copyIntoDuckDb(String table, Path file, Connection duckDb)
      throws SQLException {
    Sql.execute(
        duckDb,
        "COPY %s FROM %s (FORMAT csv, HEADER, AUTO_DETECT false)".formatted(table, literal(file)));
  }

  private long copyIntoCoppice(String table, Path file) throws IOException, SQLException {
    try (Connection coppice = workspace.connectToCoppice();
        Statement statement = coppice.createStatement()) {
      return statement.executeLargeUpdate(
          "COPY %s FROM %s (NULL '')".formatted(table, literal(file)));
    } finally {
      Files.delete(file);
    }
  }

  private static String literal(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  private static void await(Future<Long> copy) throws SQLException, InterruptedException {
    try {
      copy.get();
    } catch (ExecutionException e) {
      throw new SQLException("loading Coppice failed: " + e.getCause(), e);
    }
  }
}
