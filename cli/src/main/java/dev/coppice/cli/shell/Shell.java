package dev.coppice.cli.shell;

import dev.coppice.cli.output.DisplayText;
import dev.coppice.cli.output.OutputFormat;
import dev.coppice.planner.parse.Script.Item;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs scripts, and the scripts that they call, on one connection. */
public final class Shell {
  private static final int DEEPEST_CALL = 20;
  private static final int SECONDS_BEFORE_NOTICE = 5;

  private final Terminal terminal;
  private final ShellSettings settings;
  private final StatementRunner runner;
  private final ToolCommands tools;
  private final CommitPolicy transactions;

  /** The one that is running, its callers, and those that come after them. */
  private final Deque<ScriptReader> scripts = new ArrayDeque<>();

  private ExitAction onError = ExitAction.FAILURE;
  private ExitAction onFileError = ExitAction.FAILURE;
  private @Nullable SQLException lastError;
  private boolean followsBlock;
  private boolean followsChange;

  /** What the scripts have shown, or null if it has not mattered yet. */
  private @Nullable Boolean needsTransactions;

  public Shell(Connection connection, OutputFormat format, Terminal terminal) {
    this.terminal = terminal;
    settings = new ShellSettings(format);
    runner = new StatementRunner(connection, terminal);
    transactions = new CommitPolicy(connection, settings);
    tools = new ToolCommands(connection, runner, settings, terminal);
  }

  /** Runs the scripts in turn, as one. */
  public void run(List<ScriptReader> inputs) throws CommandException, IOException, StopScripts {
    scripts.addAll(inputs);
    try {
      while (!scripts.isEmpty()) {
        runFirst();
      }
    } finally {
      while (!scripts.isEmpty()) {
        scripts.pop().close();
      }
    }
  }

  /** Runs what a person entered at the prompt. */
  public void runEntry(String text) throws CommandException, IOException, StopScripts {
    runner.resume();
    run(List.of(ScriptReader.ofEntry(text)));
  }

  /** Stops the running statement, and the scripts around it. It is for another thread. */
  public void cancel() {
    runner.cancel();
  }

  public void showTimes() {
    settings.setTiming(true);
  }

  /** Ends an open transaction, when the input has ended without a failure. */
  public void finish() throws SQLException {
    transactions.finish();
  }

  /** Says what a failure has undone. */
  public void abandon() {
    if (transactions.isOpen()) {
      terminal.warn("the changes since the last commit were rolled back");
    }
  }

  private void call(Path file, ScriptSource caller, int line)
      throws CommandException, IOException, StopScripts {
    if (caller.callers().size() >= DEEPEST_CALL) {
      throw new CommandException(
          "scripts are nested more than %s deep; does %s call itself?"
              .formatted(DEEPEST_CALL, file));
    }
    scripts.push(ScriptReader.of(file, caller, line));
    if (caller.name() != null) {
      runFirst();
      return;
    }
    try {
      runFirst();
    } catch (StopScripts stop) {
      if (!stop.isExit() && transactions.awaitCommit()) {
        terminal.warn("the script's transaction is still open; end it with COMMIT or ROLLBACK");
      }
      throw stop;
    } finally {
      needsTransactions = null;
    }
  }

  private void runFirst() throws CommandException, IOException, StopScripts {
    try (ScriptReader script = scripts.element()) {
      for (Item item; (item = script.next()) != null; ) {
        runReporting(item, script.source());
      }
    } finally {
      scripts.pop();
    }
  }

  private void runReporting(Item item, ScriptSource source) throws IOException, StopScripts {
    if (runner.isCancelled()) {
      ErrorReport.print("cancelled before this statement", item, source, terminal);
      throw StopScripts.byFailure(1);
    }
    try {
      run(item, source);
    } catch (CommandException e) {
      ErrorReport.print(String.valueOf(e.getMessage()), item, source, terminal);
      afterError(e.isAboutFile() ? onFileError : ExitAction.FAILURE, source);
    } catch (SQLException e) {
      lastError = e;
      ErrorReport.print(String.valueOf(e.getMessage()), item, source, terminal);
      afterError(onError, source);
    }
  }

  /** WHENEVER is for scripts: a slip at the prompt must not commit or roll back. */
  private void afterError(ExitAction action, ScriptSource source) throws StopScripts {
    if (source.name() == null || runner.isCancelled()) {
      throw StopScripts.byFailure(1);
    }
    try {
      transactions.apply(action);
    } catch (SQLException e) {
      terminal.reportError(String.valueOf(e.getMessage()));
      throw StopScripts.byFailure(1);
    }
    if (action.stops()) {
      throw StopScripts.byFailure(action.statusAfter(lastError));
    }
  }

  private void run(Item item, ScriptSource source)
      throws CommandException, IOException, SQLException, StopScripts {
    Optional<ShellCommand> command = ShellCommand.of(item.text());
    if (settings.echo() && source.name() != null) {
      tools.say(DisplayText.escapedLines(item.text()) + (command.isEmpty() ? ";" : ""));
    }
    if (command.isEmpty() || command.get().type().takesSubstitutions()) {
      settings.substitutions().refuseIn(item.text());
    }
    if (command.isPresent()) {
      execute(command.get(), item.line(), source);
      return;
    }
    followsBlock = item.text().regionMatches(true, 0, "BEGIN", 0, "BEGIN".length());
    TransactionEffect kind = TransactionEffect.of(item.text());
    followsChange = kind == TransactionEffect.CHANGE;
    boolean autoCommit = isAutoCommit(item, kind, source);
    long start = System.nanoTime();
    transactions.run(kind, autoCommit, () -> runner.print(item.text(), settings.layout()));
    if (settings.timing()) {
      tools.say(elapsed((System.nanoTime() - start) / 1e6));
    }
  }

  private boolean isAutoCommit(Item item, TransactionEffect kind, ScriptSource source)
      throws CommandException, IOException {
    if (settings.autoCommit().isPresent() || source.name() == null) {
      return settings.autoCommit().orElse(true);
    } else if (onError.rollsBack() || onFileError.rollsBack() || !settings.exitCommit()) {
      needsTransactions = true;
    } else if (needsTransactions == null && !transactions.isOpen() && kind.dependsOnAutoCommit()) {
      needsTransactions = lookAhead(item);
    }
    return needsTransactions == null || !needsTransactions;
  }

  /** Whoever feeds a pipe may be waiting for an answer, and must learn why none comes. */
  private boolean lookAhead(Item item) throws CommandException, IOException {
    Future<?> notice =
        CompletableFuture.runAsync(
            () ->
                terminal.warn(
                    "reading ahead for a COMMIT or ROLLBACK; to run each statement as it arrives, start with SET AUTOCOMMIT ON"),
            CompletableFuture.delayedExecutor(SECONDS_BEFORE_NOTICE, TimeUnit.SECONDS));
    try {
      return Lookahead.needsTransactions(item.text(), scripts);
    } finally {
      notice.cancel(false);
    }
  }

  private static String elapsed(double millis) {
    return millis < 1_000
        ? String.format(Locale.ROOT, "Time: %.1f ms", millis)
        : String.format(Locale.ROOT, "Time: %.2f s", millis / 1_000);
  }

  private void execute(ShellCommand command, int line, ScriptSource source)
      throws CommandException, IOException, SQLException, StopScripts {
    switch (command.type()) {
      case READ, START, START_BESIDE -> call(command.script(source), source, line);
      case WHENEVER -> {
        ExitAction action = ExitAction.ofWhenever(command);
        if (CommandWords.spells(command.arguments().get(0), "SQLERROR")) {
          onError = action;
        } else {
          onFileError = action;
        }
      }
      case EXIT -> exit(ExitAction.ofExit(command));
      case SLASH -> {
        if (followsChange) {
          throw new CommandException(
              "in SQL*Plus this slash would make the last change a second time; take it out, or write the statement again");
        } else if (!followsBlock) {
          terminal.warn(
              source.locate(String.valueOf(line))
                  + "the slash does nothing; unlike SQL*Plus, this shell does not run a statement again");
        }
        followsBlock = false;
      }
      default -> tools.execute(command);
    }
  }

  /** A commit that fails here must end the script as a failure, whatever WHENEVER says. */
  private void exit(ExitAction action) throws CommandException, StopScripts {
    try {
      transactions.apply(action);
    } catch (SQLException e) {
      throw new CommandException(String.valueOf(e.getMessage()), e);
    }
    throw StopScripts.byExit(action.statusAfter(lastError));
  }
}
