package dev.coppice.cli.shell;

import dev.coppice.planner.parse.Script;
import java.util.regex.Pattern;

/** What a statement of SQL means to a transaction, told by its first words. */
enum TransactionEffect {
  BEGIN("BEGIN(_(TRANSACTION|WORK))?$|START_TRANSACTION$"),
  END("(COMMIT|ROLLBACK)(_(TRANSACTION|WORK))?$"),
  SAVEPOINT("SAVEPOINT"),
  /** A COMMIT or ROLLBACK that goes on, as with TO. It leaves the transaction open. */
  OTHER_CONTROL("COMMIT|ROLLBACK|RELEASE"),
  /** It changes nothing that a transaction could undo. */
  READ("SELECT|WITH|VALUES|TABLE|EXPLAIN|SET|ALTER_SESSION|BACKUP|RESTORE|CHECK|[(]|COPY_?[(]"),
  /** Oracle commits with DDL, and with each of the procedures that there are here. */
  DEFINITION(
      "CREATE|ALTER|DROP|TRUNCATE|RENAME|COMMENT|GRANT|REVOKE|ANALYZE|REFRESH|CALL|EXEC|EXECUTE|BEGIN|[{]"),
  CHANGE("");

  /** How a PL/SQL block starts, or the part of one that follows an inner block. */
  private static final Pattern BLOCK =
      startingWith(
          "BEGIN|DECLARE|<<|EXEC|EXECUTE|IF|ELSIF|ELSE|CASE|FOR|WHILE|LOOP|EXCEPTION|WHEN");

  /** A word, or the text of an EXECUTE IMMEDIATE. */
  private static final Pattern CONTROL =
      Pattern.compile("(?i)COMMIT|ROLLBACK|SAVEPOINT|'\\s*(COMMIT|ROLLBACK)(\\s+WORK)?\\s*'");

  private final Pattern start;

  TransactionEffect(String words) {
    start = startingWith(words);
  }

  /** In the words, an underscore is blanks or comments. */
  private static Pattern startingWith(String words) {
    String gap = "(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)";
    String pattern = words.replace("_", "(?:" + gap + "++)").replace("$", gap + "*+\\z");
    return Pattern.compile("(?is)" + gap + "*+(?:" + pattern + ")(?!(?<=\\w)\\w)");
  }

  /** Whether this is PL/SQL with a COMMIT, a ROLLBACK or a SAVEPOINT anywhere in it. */
  static boolean hasControlInBlock(String sql) {
    if (!BLOCK.matcher(sql).lookingAt()) {
      return false;
    }
    String previous = "";
    for (Script.Span span : Script.spans(sql)) {
      String token = sql.substring(span.start(), span.end());
      if (CONTROL.matcher(token).matches()
          && (span.kind() != Script.Kind.STRING || previous.equalsIgnoreCase("IMMEDIATE"))) {
        return true;
      }
      previous = span.kind() == Script.Kind.COMMENT ? previous : token;
    }
    return false;
  }

  boolean dependsOnAutoCommit() {
    return this != READ && this != DEFINITION && this != BEGIN;
  }

  static TransactionEffect of(String sql) {
    for (TransactionEffect kind : values()) {
      if (kind.start.matcher(sql).lookingAt()) {
        return kind;
      }
    }
    return CHANGE;
  }
}
