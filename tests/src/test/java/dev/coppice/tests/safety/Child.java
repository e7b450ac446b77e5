package dev.coppice.tests.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** A JVM that a test has started. What it prints, errors included, comes back as lines. */
final class Child implements AutoCloseable {
  private final Process process;
  private final BufferedReader output;

  Child(Class<?> main, Path directory, String argument) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                directory.toString(),
                argument)
            .redirectErrorStream(true)
            .start();
    output = process.inputReader(UTF_8);
  }

  /** Makes a child's own JVM end with the test's, however that ends. */
  static void exitWithParent() {
    Thread watcher =
        new Thread(
            () -> {
              try {
                System.in.readAllBytes();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              } finally {
                Runtime.getRuntime().halt(1);
              }
            });
    watcher.setDaemon(true);
    watcher.start();
  }

  long pid() {
    return process.pid();
  }

  boolean hasLine() throws IOException {
    return output.ready() || !process.isAlive();
  }

  String nextLine() throws IOException {
    return output.readLine();
  }

  void send(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Ends its input, and returns the rest of its output. */
  List<String> finish() throws IOException {
    process.getOutputStream().close();
    return output.lines().toList();
  }

  /**
   * Kills it, through its handle so that its pipes stay open, and returns the rest of its output.
   */
  List<String> kill() {
    boolean wasAlive = process.isAlive();
    process.toHandle().destroyForcibly();
    List<String> rest = output.lines().toList();
    assertThat(wasAlive).as("lived until it was killed; it said %s", rest).isTrue();
    return rest;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
