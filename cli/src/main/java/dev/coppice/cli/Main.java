package dev.coppice.cli;

import dev.coppice.cli.catalog.CatalogNames;
import dev.coppice.cli.demo.Demo;
import dev.coppice.cli.output.OutputFormat;
import dev.coppice.cli.prompt.Prompt;
import dev.coppice.cli.shell.CommandException;
import dev.coppice.cli.shell.ScriptReader;
import dev.coppice.cli.shell.Shell;
import dev.coppice.cli.shell.StopScripts;
import dev.coppice.cli.shell.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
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

    ScriptReader reader() {
      return script == null
          ? ScriptReader.of("-c", new BufferedReader(new StringReader(sql)))
          : ScriptReader.of(script);
    }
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
  private OutputFormat format = OutputFormat.TABLE;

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
    System.exit(run(Terminal.open(), arguments));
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
              if (!(failure instanceof SQLException
                  || failure instanceof IOException
                  || failure instanceof CommandException)) {
                throw failure;
              }
              terminal.reportError(String.valueOf(failure.getMessage()));
              return 1;
            })
        .execute(arguments);
  }

  @Override
  public Integer call() throws CommandException, IOException, SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:coppice:" + directory)) {
      Shell shell = new Shell(connection, format, terminal);
      int status = 0;
      try {
        runInputs(shell, connection);
      } catch (StopScripts stop) {
        if (!stop.isExit()) {
          shell.abandon();
          return stop.status();
        }
        status = stop.status();
      }
      shell.finish();
      return status;
    }
  }

  private void runInputs(Shell shell, Connection connection)
      throws CommandException, IOException, StopScripts {
    if (!inputs.isEmpty()) {
      shell.run(inputs.stream().map(Input::reader).toList());
    } else if (terminal.interactive()) {
      Prompt.converse(shell, new CatalogNames(connection));
    } else {
      shell.run(List.of(ScriptReader.of("standard input", terminal.in())));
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
}
