package dev.coppice.cli.shell;

import dev.coppice.cli.output.OutputFormat;
import dev.coppice.planner.parse.Script.Piece;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Reads on before a script's first change, to see whether it counts on transactions that open by
 * themselves. By the time that its COMMIT came, it would be too late to take a DELETE back.
 */
final class Lookahead {
  private enum Verdict {
    NONE,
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
    Verdict verdict = ahead.judge(sql);
    for (ScriptReader script : scripts) {
      // What follows a script at the prompt is no part of it.
      while (verdict == Verdict.NONE && script.source().name() != null) {
        Piece piece = script.preview();
        if (piece == null) {
          break;
        }
        verdict = ahead.judge(piece, script.source());
      }
    }
    return verdict == Verdict.TRANSACTIONS;
  }

  private Verdict judge(Piece piece, ScriptSource source) throws IOException {
    ShellCommand command = ShellCommand.of(piece.text()).orElse(null);
    try {
      return command == null ? judge(piece.text()) : judge(command, source);
    } catch (CommandException reportedInItsTurn) {
      return Verdict.NONE;
    }
  }

  private Verdict judge(String sql) {
    return judge(
        TransactionEffect.hasControlInBlock(sql)
            ? TransactionEffect.OTHER_CONTROL
            : TransactionEffect.of(sql));
  }

  private Verdict judge(TransactionEffect kind) {
    boolean needsOne =
        kind == TransactionEffect.END
            || kind == TransactionEffect.SAVEPOINT
            || kind == TransactionEffect.OTHER_CONTROL;
    if (needsOne && !hasBegun) {
      return Verdict.TRANSACTIONS;
    }
    hasBegun = kind == TransactionEffect.BEGIN || (hasBegun && kind != TransactionEffect.END);
    return Verdict.NONE;
  }

  private Verdict judge(ShellCommand command, ScriptSource source)
      throws CommandException, IOException {
    return switch (command.verb()) {
      case READ, START, START_BESIDE -> judge(ScriptFiles.calledBy(command, source), source);
      case WHENEVER ->
          ExitAction.ofWhenever(command).rollsBack() ? Verdict.TRANSACTIONS : Verdict.NONE;
      case EXIT ->
          ExitAction.ofExit(command).settlement() == ExitAction.Settlement.NONE || hasBegun
              ? Verdict.AUTOCOMMIT
              : Verdict.TRANSACTIONS;
      case SET -> {
        ShellSettings trial = new ShellSettings(OutputFormat.TABLE);
        trial.set(command);
        if (trial.autoCommit().isPresent()) {
          yield trial.autoCommit().get() ? Verdict.AUTOCOMMIT : Verdict.TRANSACTIONS;
        }
        yield trial.exitCommit() ? Verdict.NONE : Verdict.TRANSACTIONS;
      }
      default -> Verdict.NONE;
    };
  }

  private Verdict judge(Path file, ScriptSource caller) throws CommandException, IOException {
    if (!Files.isRegularFile(file) || !seen.add(file.toRealPath())) {
      return Verdict.NONE;
    }
    try (ScriptReader script = ScriptReader.of(file, caller, 0)) {
      Verdict verdict = Verdict.NONE;
      for (Piece piece; verdict == Verdict.NONE && (piece = script.next()) != null; ) {
        verdict = judge(piece, script.source());
      }
      return verdict;
    }
  }
}
