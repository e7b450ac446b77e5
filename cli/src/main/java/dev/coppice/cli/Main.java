package dev.coppice.cli;

import dev.coppice.cli.demo.Demo;
import dev.coppice.cli.output.Format;
import dev.coppice.cli.shell.Shell;
import dev.coppice.cli.shell.Terminal;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code coppice}. */
@Command(
    name = "coppice",
    description = "Runs SQL from -c and -f, in the order given, or else from standard input.",
    footer = "%nFor the benchmarks, see ./coppice bench --help.",
    sortOptions = false)
public final class Main implements Callable<Integer> {
  /** One of the two is set. */
  private static final class Input {
    @Option(names = "-c", paramLabel = "SQL", description = "Run these statements.")
    String sql = "";

    @Option(
        names = "-f",
        paramLabel = "SCRIPT",
        description = "Run the statements in this UTF-8 file.")
    @Nullable Path script;
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "The database, created on first use. Without it, a temporary one.")
  private String directory = "";

  @ArgGroup(multiplicity = "0..*")
  private List<Input> inputs = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private Format format = Format.TABLE;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private final Terminal terminal;

  private Main(Terminal terminal) {
    this.terminal = terminal;
  }

  public static void main(String[] arguments) {
    // Unlike System.out, this stream reports a closed pipe, which ends a long result.
    FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    Terminal terminal =
        new Terminal(
            new BufferedReader(
                new InputStreamReader(System.in, StandardCharsets.UTF_8.newDecoder())),
            new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            isInteractive());
    System.exit(run(terminal, arguments));
  }

  /** Returns the exit status. */
  static int run(Terminal terminal, String... arguments) {
    return new CommandLine(new Main(terminal))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(terminal.out()))
        .setErr(terminal.err())
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof SQLException || failure instanceof IOException)) {
                throw failure;
              }
              terminal.reportError(String.valueOf(failure.getMessage()));
              return 1;
            })
        .execute(arguments);
  }

  @Override
  public Integer call() throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:coppice:" + directory)) {
      Shell shell = new Shell(connection, format, terminal);
      if (inputs.isEmpty() && terminal.interactive()) {
        shell.converse();
      } else if (inputs.isEmpty()) {
        shell.runScript("standard input", terminal.in());
      }
      for (Input input : inputs) {
        runInput(input, shell);
      }
      shell.finish();
    }
    return 0;
  }

  private static void runInput(Input input, Shell shell) throws IOException, SQLException {
    Path script = input.script;
    if (script == null) {
      shell.runScript("-c", new BufferedReader(new StringReader(input.sql)));
      return;
    }
    if (!Files.isReadable(script)) {
      throw new IOException("cannot read " + script + ": there is no such file, or no permission");
    }
    try (BufferedReader text = Files.newBufferedReader(script)) {
      shell.runScript(script.toString(), text);
    }
  }

  @Command(
      name = "demo",
      description = "Builds an example warehouse, and shows pruning and bitmaps at work.")
  void demo() throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:coppice:")) {
      new Demo(connection, terminal.out(), terminal.interactive()).run();
    }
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
}
