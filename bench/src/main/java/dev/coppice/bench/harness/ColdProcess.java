package dev.coppice.bench.harness;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * The new JVM of a {@link ColdRunner}. It uses no lambda and no library, which would warm the JVM
 * up before the clock starts.
 */
public final class ColdProcess {
  private static final int FIRST_QUERY = 5;

  private ColdProcess() {}

  /** Takes the file to write, the engine, its directory, threads, a time-out and the queries. */
  public static void main(String[] arguments) throws IOException, SQLException {
    BenchDirectory workspace =
        new BenchDirectory(Path.of(arguments[2]), false, Integer.parseInt(arguments[3]));
    Sample[] samples = new Sample[arguments.length - FIRST_QUERY];
    long start = System.nanoTime();
    try (Connection connection =
        arguments[1].equals("DuckDB")
            ? workspace.connectToDuckDb()
            : workspace.connectToCoppice()) {
      long connected = System.nanoTime();
      for (int at = 0; at < samples.length; at++) {
        samples[at] =
            Sample.of(connection, arguments[FIRST_QUERY + at], Integer.parseInt(arguments[4]));
      }
      long ended = System.nanoTime();
      try (var out = new ObjectOutputStream(Files.newOutputStream(Path.of(arguments[0])))) {
        out.writeDouble((connected - start) / 1e6);
        out.writeDouble((ended - start) / 1e6);
        out.writeObject(samples);
      }
    }
  }
}
