package dev.coppice.cli.shell;

import java.util.regex.Pattern;

/** What a statement of SQL means to a transaction, told by its first words. */
enum StatementKind {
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

  private final Pattern start;

  /** In the words, an underscore is blanks or comments. */
  StatementKind(String words) {
    String gap = "(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)";
    String pattern = words.replace("_", "(?:" + gap + "++)").replace("$", gap + "*+\\z");
    start = Pattern.compile("(?is)" + gap + "*+(?:" + pattern + ")(?!(?<=\\w)\\w)");
  }

  boolean dependsOnAutoCommit() {
    return this != READ && this != DEFINITION && this != BEGIN;
  }

  static StatementKind of(String sql) {
    for (StatementKind kind : values()) {
      if (kind.start.matcher(sql).lookingAt()) {
        return kind;
      }
    }
    return CHANGE;
  }
}
