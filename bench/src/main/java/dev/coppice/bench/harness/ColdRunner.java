package dev.coppice.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.Quantiles;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Starts new JVMs for the engines in turn. Each connects, and runs every query once. */
public record ColdRunner(BenchDirectory workspace, List<SuiteQuery> queries, RunOptions options) {
  /** One engine's median milliseconds. The total includes connecting. */
  public record Times(double connecting, double firstQuery, double total) {}

  /** Returns Coppice's times and DuckDB's. */
  public List<Times> run(Consumer<QueryOutcome> outcomes) throws IOException, SQLException {
    if (options.warmUp().least() > 0) {
      // Brings the files into the system's cache.
      new Side("Coppice").launch();
      new Side("DuckDB").launch();
    }
    Side ours = new Side("Coppice");
    Side theirs = new Side("DuckDB");
    for (int run = 0; run < options.runs().least(); run++) {
      ours.launch();
      theirs.launch();
    }
    try (Connection duckDb = workspace.connectToDuckDb()) {
      for (SuiteQuery query : queries) {
        outcomes.accept(
            ours.samples.against(theirs.samples, query, duckDb, options.timeOutSeconds()));
      }
    }
    return List.of(ours.times(), theirs.times());
  }

  private final class Side {
    private final String engine;
    private final Samples samples;
    private final List<Double> connecting = new ArrayList<>();
    private final List<Double> totals = new ArrayList<>();

    Side(String engine) {
      this.engine = engine;
      this.samples = new Samples(engine);
    }

    void launch() throws IOException, SQLException {
      Path result = Files.createTempFile(workspace.directory(), "cold", null);
      try {
        Process jvm = new ProcessBuilder(command(result)).redirectErrorStream(true).start();
        String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);
        if (jvm.onExit().join().exitValue() != 0) {
          throw new IOException("the JVM for %s failed: %s".formatted(engine, output));
        }
        read(result);
      } finally {
        Files.delete(result);
      }
    }

    private List<String> command(Path result) throws SQLException {
      List<String> command =
          new ArrayList<>(
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  classPath(),
                  ColdProcess.class.getName(),
                  result.toString(),
                  engine,
                  workspace.directory().toString(),
                  Integer.toString(workspace.threads()),
                  Integer.toString(options.timeOutSeconds())));
      queries.forEach(query -> command.add(query.sql()));
      return command;
    }

    /** The driver's jar alone, as an application has it, unless this JVM runs without that jar. */
    private String classPath() throws SQLException {
      String url = engine.equals("DuckDB") ? "jdbc:duckdb:" : "jdbc:coppice:";
      Path driver = locationOf(DriverManager.getDriver(url).getClass());
      return driver.toFile().getName().contains("jdbc")
          ? driver + File.pathSeparator + locationOf(ColdProcess.class)
          : System.getProperty("java.class.path");
    }

    private void read(Path result) throws IOException {
      try (var in = new ObjectInputStream(Files.newInputStream(result))) {
        connecting.add(in.readDouble());
        totals.add(in.readDouble());
        Sample[] runs = (Sample[]) in.readObject();
        for (int at = 0; at < runs.length; at++) {
          samples.add(queries.get(at), runs[at]);
        }
      } catch (ClassNotFoundException e) {
        throw new IOException(e);
      }
    }

    Times times() {
      return new Times(
          Quantiles.median().compute(connecting),
          samples.median(queries.get(0)),
          Quantiles.median().compute(totals));
    }
  }

  private static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
