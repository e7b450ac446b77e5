package dev.coppice.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.file.Disk;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Path;

/** A second JVM that has a database open, and takes one command a line. */
public final class OtherProcess implements AutoCloseable {
  /** Held strongly, because collecting it would free the lock. */
  private static Disk.Locks stalled;

  private final Process process;
  private final Writer commands;
  private final BufferedReader answers;

  public OtherProcess(Path directory, boolean readOnly) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                OtherProcess.class.getName(),
                directory.toString(),
                String.valueOf(readOnly))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    commands = process.outputWriter(UTF_8);
    answers = process.inputReader(UTF_8);
  }

  public void send(String command) throws IOException {
    commands.write(command + "\n");
    commands.flush();
  }

  public String answer() throws IOException {
    return requireNonNull(answers.readLine(), "the other process has died");
  }

  public String ask(String command) throws IOException {
    send(command);
    return answer();
  }

  /** Lets it return from its main method with everything still open. */
  public void exit() throws IOException, InterruptedException {
    commands.close();
    assertThat(process.waitFor()).isZero();
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }

  public static void main(String[] arguments) throws IOException {
    Store store = Store.open(Path.of(arguments[0]), Boolean.parseBoolean(arguments[1]));
    Transaction transaction = null;
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String command = input.readLine(); command != null; command = input.readLine()) {
      Object answer = "done";
      switch (command) {
        case "begin" -> transaction = store.begin();
        case "read" -> answer = Fixtures.contents(transaction, "SALES");
        case "append" -> answer = Fixtures.append(transaction, "SALES", 0, "theirs").name();
        case "commit" -> transaction.commit();
        case "checkpoint" -> Fixtures.forceCheckpoint(store);
        case "churn" -> churn(store, "theirs");
        case "temporary" -> answer = Store.temporary().directory();
        case "drop" -> Fixtures.commit(store, new DropPartition("SALES", "P1"));
        case "stall" -> stallInCommit(store.directory());
        default -> throw new IllegalArgumentException(command);
      }
      System.out.println(answer);
    }
  }

  /** Commits 100 segments, with a checkpoint after every tenth. */
  public static void churn(Store store, String prefix) {
    for (int i = 0; i < 100; i++) {
      Fixtures.append(store, prefix + i);
      if (i % 10 == 0) {
        Fixtures.forceCheckpoint(store);
      }
    }
  }

  /** Holds the commit byte for good, as a process does that is suspended in mid-commit. */
  private static void stallInCommit(Path directory) throws IOException {
    stalled = Disk.local().openLocks(directory.resolve("coppice.lock"));
    assertThat(stalled.tryLock(0, 1, false)).isPresent();
  }
}
