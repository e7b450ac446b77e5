package dev.coppice.cli.shell;

import dev.coppice.cli.output.OutputFormat;
import dev.coppice.planner.parse.Script.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Reads on before a script's first change, to see whether it relies on implicit transactions. By
 * the time that its COMMIT came, it would be too late to take a DELETE back.
 */
final class Lookahead {
  private enum CommitMode {
    UNDECIDED,
    AUTOCOMMIT,
    TRANSACTIONS
  }

  private final Set<Path> seen = new HashSet<>();
  private boolean hasBegun;

  private Lookahead() {}

  /**
   * Whether the statement at hand or the rest of the scripts shows it.
   *
   * @param scripts in the order that they will go on in
   */
  static boolean needsTransactions(String sql, Iterable<ScriptReader> scripts)
      throws CommandException, IOException {
    Lookahead ahead = new Lookahead();
    CommitMode mode = ahead.inspect(sql);
    for (ScriptReader script : scripts) {
      // What follows a script at the prompt is no part of it.
      while (mode == CommitMode.UNDECIDED && script.source().name() != null) {
        Item item = script.preview();
        if (item == null) {
          break;
        }
        mode = ahead.inspect(item, script.source());
      }
    }
    return mode == CommitMode.TRANSACTIONS;
  }

  private CommitMode inspect(Item item, ScriptSource source) throws IOException {
    ShellCommand command = ShellCommand.of(item.text()).orElse(null);
    try {
      return command == null ? inspect(item.text()) : inspect(command, source);
    } catch (CommandException reportedInItsTurn) {
      return CommitMode.UNDECIDED;
    }
  }

  private CommitMode inspect(String sql) {
    TransactionEffect kind =
        TransactionEffect.hasControlInBlock(sql)
            ? TransactionEffect.OTHER_CONTROL
            : TransactionEffect.of(sql);
    boolean needsOne =
        kind == TransactionEffect.END
            || kind == TransactionEffect.SAVEPOINT
            || kind == TransactionEffect.OTHER_CONTROL;
    if (needsOne && !hasBegun) {
      return CommitMode.TRANSACTIONS;
    }
    hasBegun = kind == TransactionEffect.BEGIN || (hasBegun && kind != TransactionEffect.END);
    return CommitMode.UNDECIDED;
  }

  private CommitMode inspect(ShellCommand command, ScriptSource source)
      throws CommandException, IOException {
    return switch (command.type()) {
      case READ, START, START_BESIDE -> inspect(command.script(source), source);
      case WHENEVER ->
          ExitAction.ofWhenever(command).rollsBack()
              ? CommitMode.TRANSACTIONS
              : CommitMode.UNDECIDED;
      case EXIT ->
          ExitAction.ofExit(command).completion() == ExitAction.Completion.NONE || hasBegun
              ? CommitMode.AUTOCOMMIT
              : CommitMode.TRANSACTIONS;
      case SET -> {
        ShellSettings trial = new ShellSettings(OutputFormat.TABLE);
        trial.set(command);
        if (trial.autoCommit().isPresent()) {
          yield trial.autoCommit().get() ? CommitMode.AUTOCOMMIT : CommitMode.TRANSACTIONS;
        }
        yield trial.exitCommit() ? CommitMode.UNDECIDED : CommitMode.TRANSACTIONS;
      }
      default -> CommitMode.UNDECIDED;
    };
  }

  private CommitMode inspect(Path file, ScriptSource caller) throws CommandException, IOException {
    if (!Files.isRegularFile(file) || !seen.add(file.toRealPath())) {
      return CommitMode.UNDECIDED;
    }
    try (ScriptReader script = ScriptReader.of(file, caller, 0)) {
      CommitMode mode = CommitMode.UNDECIDED;
      for (Item item; mode == CommitMode.UNDECIDED && (item = script.next()) != null; ) {
        mode = inspect(item, script.source());
      }
      return mode;
    }
  }
}
