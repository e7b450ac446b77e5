package dev.coppice.cli.prompt;

import dev.coppice.cli.catalog.CatalogNames;
import dev.coppice.cli.shell.CommandException;
import dev.coppice.cli.shell.Shell;
import dev.coppice.cli.shell.ShellCommand;
import dev.coppice.cli.shell.StopScripts;
import java.io.IOError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReader.Option;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a person, and hands them to the shell. */
public final class Prompt {
  /** Held, since a logger forgets its level once nothing refers to it. */
  private static final Logger JLINE_LOG = Logger.getLogger("org.jline");

  private static final int HISTORY_ENTRIES = 2_000;
  private static final int MOST_ATTEMPTS = 20;

  private final Shell shell;
  private final Terminal terminal;
  private final LineReader reader;

  Prompt(Shell shell, CatalogNames catalog, Terminal terminal, Optional<Path> history) {
    this.shell = shell;
    this.terminal = terminal;
    reader =
        LineReaderBuilder.builder()
            .appName("coppice")
            .terminal(terminal)
            .parser(new EntryParser())
            .completer(new SqlCompleter(catalog))
            .highlighter(new SqlHighlighter())
            // Otherwise JLine rewrites ! and drops backslashes, even in strings.
            .option(Option.DISABLE_EVENT_EXPANSION, true)
            .option(Option.CASE_INSENSITIVE, true)
            .option(Option.HISTORY_REDUCE_BLANKS, false)
            .option(Option.INSERT_TAB, true)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "     ... ")
            .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
            .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_ENTRIES)
            .build();
    history.ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
  }

  /** Converses on the process's terminal. Returns at the end of the input, and throws at EXIT. */
  public static void converse(Shell shell, CatalogNames catalog)
      throws CommandException, IOException, StopScripts {
    try (Terminal terminal = systemTerminal()) {
      new Prompt(shell, catalog, terminal, HistoryFile.prepare(System.getenv())).converse();
    }
  }

  /** It is driven through {@code stty}. Without that, lines are read plainly. */
  private static Terminal systemTerminal() throws IOException {
    JLINE_LOG.setLevel(Level.OFF);
    return TerminalBuilder.builder()
        .system(true)
        .providers(TerminalBuilder.PROP_PROVIDER_EXEC)
        .exec(true)
        .ffm(false)
        .jni(false)
        .jansi(false)
        .jna(false)
        .dumb(true)
        .encoding(StandardCharsets.UTF_8)
        .build();
  }

  void converse() throws CommandException, IOException, StopScripts {
    terminal
        .writer()
        .println("Coppice. End each statement with a semicolon. Try .help, or leave with Ctrl-D.");
    terminal.handle(Terminal.Signal.INT, signal -> shell.cancel());
    shell.showTimes();
    Attributes original = terminal.getAttributes();
    while (true) {
      try {
        shell.runEntry(readEntry(original));
      } catch (EndOfFileException end) {
        return;
      } catch (StopScripts stop) {
        if (stop.isExit()) {
          throw stop;
        }
      }
    }
  }

  /** Ctrl-C also reaches an {@code stty} that happens to be running, whose work is then redone. */
  private String readEntry(Attributes original) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        if (attempt > 1) {
          terminal.setAttributes(original);
        }
        return reader.readLine("coppice> ");
      } catch (UserInterruptException cleared) {
        return "";
      } catch (IOError e) {
        if (attempt == MOST_ATTEMPTS) {
          throw new IOException("cannot use the terminal: " + e.getMessage(), e);
        }
      }
    }
  }

  /** Tells JLine whether Enter ends the entry, and which word Tab is to complete. */
  private static final class EntryParser implements Parser {
    @Override
    public ParsedLine parse(String entry, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE
          && ShellCommand.split(entry).unfinished().isPresent()) {
        throw new EOFError(-1, -1, "the statement is unfinished");
      }
      return TypedWord.at(entry, cursor);
    }

    @Override
    public boolean isEscapeChar(char character) {
      return false;
    }
  }
}
