package dev.coppice.cli.shell;

import dev.coppice.cli.output.DisplayText;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.function.BooleanSupplier;
import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.terminal.spi.SystemStream;
import org.jspecify.annotations.Nullable;

/**
 * The standard streams.
 *
 * @param interactive whether a person types the input and reads the output
 * @param outIsScreen whether the output goes to a terminal; the first answer may be slow
 * @param errIsScreen the same for errors
 */
public record Terminal(
    BufferedReader in,
    Writer out,
    PrintWriter err,
    boolean interactive,
    BooleanSupplier outIsScreen,
    BooleanSupplier errIsScreen) {

  public void reportError(String message) {
    remark("error: " + message);
  }

  void warn(String message) {
    remark("warning: " + message);
  }

  /** Prints one line on standard error. */
  void remark(String line) {
    err.print(DisplayText.escaped(line) + "\n");
    err.flush();
  }

  /** The process's own streams. */
  public static Terminal open() {
    // Unlike System.out, this stream reports a closed pipe, which ends a long result.
    FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    boolean interactive = isInteractive();
    return new Terminal(
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8.newDecoder())),
        new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)),
        new PrintWriter(System.err, true, StandardCharsets.UTF_8),
        interactive,
        interactive ? () -> true : new IsScreen(SystemStream.Output),
        new IsScreen(SystemStream.Error));
  }

  // JDK 22 to 24 have a console even when redirected; isTerminal, new in 22, tells them apart.
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isInteractive() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJdk22) {
      return true;
    }
  }

  /** Java cannot tell for a single stream, so this starts a process, once and only if asked. */
  private static final class IsScreen implements BooleanSupplier {
    private final SystemStream stream;
    private @Nullable Boolean answer;

    IsScreen(SystemStream stream) {
      this.stream = stream;
    }

    @Override
    public synchronized boolean getAsBoolean() {
      if (answer == null) {
        answer = new ExecTerminalProvider().isPosixSystemStream(stream);
      }
      return answer;
    }
  }
}
