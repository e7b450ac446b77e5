package dev.coppice.bench.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The directory that holds a suite's two databases. */
public record BenchDirectory(Path directory, boolean temporary, int threads)
    implements AutoCloseable {
  public BenchDirectory {
    directory = directory.toAbsolutePath();
  }

  /** One under {@code keptIn}, or if that is null, one that is deleted when closed. */
  public static BenchDirectory of(String name, @Nullable Path keptIn, int threads)
      throws IOException {
    return keptIn == null
        ? new BenchDirectory(Files.createTempDirectory("coppice-bench"), true, threads)
        : new BenchDirectory(Files.createDirectories(keptIn.resolve(name)), false, threads);
  }

  public Connection connectToCoppice() throws SQLException {
    return connectToCoppice(threads);
  }

  public Connection connectToCoppice(int threadLimit) throws SQLException {
    return connect("jdbc:coppice:" + directory.resolve("coppice"), new Properties(), threadLimit);
  }

  public Connection connectToDuckDb() throws SQLException {
    return connect("jdbc:duckdb:" + directory.resolve("duckdb/data.db"), duckDbSettings(), threads);
  }

  /** The length of one engine's files, or of those whose names end so. */
  public long bytesOf(String engine, String ending) throws IOException {
    try (Stream<Path> paths = Files.walk(directory.resolve(engine))) {
      return paths
          .filter(path -> Files.isRegularFile(path) && path.toString().endsWith(ending))
          .mapToLong(path -> path.toFile().length())
          .sum();
    }
  }

  /** Makes DuckDB sort NULL as Coppice does. */
  static Properties duckDbSettings() {
    Properties settings = new Properties();
    settings.setProperty("default_null_order", "nulls_last_on_asc_first_on_desc");
    return settings;
  }

  private static Connection connect(String url, Properties properties, int threads)
      throws SQLException {
    properties.setProperty("threads", Integer.toString(threads));
    return DriverManager.getConnection(url, properties);
  }

  /** Where rows wait, as CSV, until both engines have read them. */
  Path stagingDirectory() {
    return directory.resolve("staging");
  }

  public boolean isLoaded() {
    return Files.exists(directory.resolve("loaded"));
  }

  void markLoaded() throws IOException {
    deleteTree(stagingDirectory());
    Files.createFile(directory.resolve("loaded"));
  }

  /** Makes the next run load the databases anew. */
  public void markChanged() throws IOException {
    Files.deleteIfExists(directory.resolve("loaded"));
  }

  /** Clears away what an interrupted load left, and nothing else. */
  public void prepareForLoad() throws IOException {
    for (String name : List.of("coppice", "duckdb", "staging")) {
      deleteTree(directory.resolve(name));
      Files.createDirectory(directory.resolve(name));
    }
  }

  @Override
  public void close() throws IOException {
    if (temporary) {
      deleteTree(directory);
    }
  }

  private static void deleteTree(Path root) throws IOException {
    if (Files.exists(root)) {
      MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
