package dev.coppice.cli.shell;

import dev.coppice.cli.output.Format;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection, and prints their results. */
public final class Shell {
  private static final Pattern QUIT = Pattern.compile("(?i)\\s*(exit|quit)\\s*;?\\s*");

  private static final String NO_TRANSACTION = "25000";

  private final Connection connection;
  private final Format format;
  private final Terminal terminal;
  private boolean exited;

  public Shell(Connection connection, Format format, Terminal terminal) {
    this.connection = connection;
    this.format = format;
    this.terminal = terminal;
  }

  /** Runs each statement as it arrives, and stops at the first that fails, or at EXIT. */
  public void runScript(String name, BufferedReader script) throws IOException, SQLException {
    StatementBuffer buffer = new StatementBuffer();
    String line;
    while (!exited && (line = readLine(name, script)) != null) {
      buffer.add(line);
      if (line.stripTrailing().endsWith(";")) {
        runAll(name, buffer.takeIfFinished());
      }
    }
    runAll(name, buffer.takeAll());
  }

  /** Prompts for statements until the input ends. A failure is reported, and the shell goes on. */
  public void converse() throws IOException {
    print("Coppice. End each statement with a semicolon; leave with exit or Ctrl-D.\n");
    StatementBuffer buffer = new StatementBuffer();
    while (true) {
      print(buffer.isEmpty() ? "coppice> " : "     ... ");
      String line = readLine("standard input", terminal.in());
      if (line == null) {
        print("\n");
        return;
      }
      if (buffer.isEmpty() && QUIT.matcher(line).matches()) {
        return;
      }
      buffer.add(line);
      for (SourceStatement statement : buffer.takeIfFinished()) {
        runTimed(statement.sql());
      }
    }
  }

  /** Fails if a transaction is still open, as its work would otherwise vanish without a word. */
  public void finish() throws SQLException {
    try {
      connection.rollback();
    } catch (SQLException e) {
      if (NO_TRANSACTION.equals(e.getSQLState())) {
        return;
      }
      throw e;
    }
    throw new SQLException(
        "the input ended inside a transaction, which was rolled back; end it with COMMIT or ROLLBACK");
  }

  private static @Nullable String readLine(String name, BufferedReader text) throws IOException {
    try {
      return text.readLine();
    } catch (CharacterCodingException e) {
      throw new IOException("cannot read " + name + ": it is not UTF-8 text", e);
    } catch (IOException e) {
      throw new IOException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  private void runAll(String name, List<SourceStatement> statements)
      throws IOException, SQLException {
    for (SourceStatement statement : statements) {
      if (QUIT.matcher(statement.sql()).matches()) {
        exited = true;
        return;
      }
      try {
        execute(statement.sql());
      } catch (SQLException e) {
        String message = name + ", " + statement.locate(String.valueOf(e.getMessage()));
        throw new SQLException(message, e.getSQLState(), e.getErrorCode(), e);
      }
    }
  }

  private void runTimed(String sql) throws IOException {
    long start = System.nanoTime();
    try {
      execute(sql);
      print(String.format(Locale.ROOT, "Time: %.1f ms\n", (System.nanoTime() - start) / 1e6));
    } catch (SQLException e) {
      terminal.reportError(String.valueOf(e.getMessage()));
    }
  }

  private void execute(String sql) throws IOException, SQLException {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        format.print(statement.getResultSet(), terminal.out());
      } else {
        format.printUpdateCount(statement.getLargeUpdateCount(), terminal.out());
      }
    } finally {
      terminal.out().flush();
    }
  }

  private void print(String text) throws IOException {
    terminal.out().append(text).flush();
  }
}
