package dev.coppice.cli.shell;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The action of an EXIT or a WHENEVER command.
 *
 * @param stops false for CONTINUE
 * @param status the exit status; nothing for the number of the last error
 */
record ExitAction(boolean stops, OptionalInt status, Completion completion) {
  /** What becomes of an open transaction. */
  enum Completion {
    NONE,
    COMMIT,
    ROLLBACK
  }

  static final ExitAction FAILURE = new ExitAction(true, OptionalInt.of(1), Completion.NONE);

  private static final int STATUSES = 256;
  private static final String USAGE =
      "[SUCCESS | FAILURE | WARNING | SQL.SQLCODE | n] [COMMIT | ROLLBACK]";

  static ExitAction ofExit(ShellCommand exit) throws CommandException {
    return parse(true, exit.arguments(), 0).orElseThrow(() -> exit.misused(USAGE));
  }

  static ExitAction ofWhenever(ShellCommand whenever) throws CommandException {
    String usage = "SQLERROR EXIT " + USAGE + ", or WHENEVER SQLERROR CONTINUE";
    List<String> words = whenever.arguments();
    if (words.size() >= 2
        && CommandWords.among(words.get(0), "SQLERROR OSERROR").isPresent()
        && CommandWords.among(words.get(1), "EXIT CONTINUE").isPresent()) {
      return parse(CommandWords.spells(words.get(1), "EXIT"), words.subList(2, words.size()), 1)
          .orElseThrow(() -> whenever.misused(usage));
    }
    throw whenever.misused(usage);
  }

  private static Optional<ExitAction> parse(boolean stops, List<String> words, int usualStatus) {
    OptionalInt status = OptionalInt.of(usualStatus);
    Completion completion = Completion.NONE;
    for (String typed : words) {
      String word = typed.toUpperCase(Locale.ROOT);
      switch (word) {
        case "SUCCESS" -> status = OptionalInt.of(0);
        case "FAILURE" -> status = OptionalInt.of(1);
        case "WARNING" -> status = OptionalInt.of(2);
        case "SQL.SQLCODE", "OSCODE" -> status = OptionalInt.empty();
        case "NONE", "COMMIT", "ROLLBACK" -> completion = Completion.valueOf(word);
        default -> {
          if (!word.matches("-?\\d{1,9}")) {
            return Optional.empty();
          }
          int number = Integer.parseInt(word);
          status = OptionalInt.of(number == 0 ? 0 : failureStatus(number));
        }
      }
    }
    return Optional.of(new ExitAction(stops, status, completion));
  }

  int statusAfter(@Nullable SQLException lastError) {
    return status.orElse(lastError == null ? 0 : failureStatus(lastError.getErrorCode()));
  }

  /** A process's status has eight bits, and a failure must not wrap round to success. */
  private static int failureStatus(int number) {
    return Math.max(1, Math.floorMod(number, STATUSES));
  }

  boolean rollsBack() {
    return completion == Completion.ROLLBACK;
  }
}
