package dev.coppice.tests.corpus;

import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a reply stands to the corpus, whose answers are SQLite's. A reply that is not the file's is a
 * fault unless one of the rules here shows which difference of dialect is behind it.
 */
enum Verdict {
  PASSED,
  /** DuckDB gives our answer, and the file's once it divides as whole numbers do. */
  EXACT_DIVISION,
  /**
   * The same, but for rows that DISTINCT keeps apart as their quotients differ in the last places.
   */
  SIXTEEN_PLACES,
  /** DuckDB gives our answer, and the file's once it sorts NULL as the least value. */
  NULL_ORDER,
  /** DuckDB raises the same error when it skips no part of the query. */
  DIVISION_BY_ZERO,
  /** DuckDB raises the same error. */
  OVERFLOW,
  /** DuckDB too refuses a column that is neither grouped nor aggregated. */
  NOT_GROUPED,
  /** Coppice refuses to compare a number with a text that DuckDB cannot read as a number either. */
  TEXT_AS_NUMBER,
  /**
   * Coppice refuses the syntax, and the text has one of {@link #SQLITE_FORMS}; or both it and
   * DuckDB refuse an UPDATE that sets a column twice.
   */
  SQLITE_FORM,
  /**
   * An earlier change was refused as a {@link #SQLITE_FORM}, and DuckDB without that change gives
   * our answer.
   */
  AFTER_SQLITE_FORM,
  FAULT;

  /** Triggers, REPLACE, REINDEX, an empty IN list, and a binary literal. */
  private static final Pattern SQLITE_FORMS =
      Pattern.compile(
          "^((CREATE|DROP) TRIGGER|(INSERT OR )?REPLACE INTO|REINDEX) | IN \\(\\)| x'\\d+'");

  private static final Pattern NOT_A_NUMBER = Pattern.compile("('[^']*') is not a number");

  private static final String WHOLE_DIVISION = "SET integer_division = true";
  private static final String NULL_IS_LEAST =
      "SET default_null_order = 'nulls_first_on_asc_last_on_desc'";

  /** Judges a reply, knowing whether a statement of the file was refused as a SQLite form. */
  static Verdict of(Entry entry, Reply ours, Witness witness, boolean missedAChange)
      throws SQLException {
    if (entry.accepts(ours)) {
      return PASSED;
    }
    if ((ours.failedWith("42601") || ours.failedWith("0A000"))
        && SQLITE_FORMS.matcher(entry.sql()).find()) {
      return SQLITE_FORM;
    }
    if (ours.failedWith("42S21")
        && witness.replyTo(entry.sql()).failedSaying("Multiple assignments")) {
      return SQLITE_FORM;
    }
    if (ours.failedWith("22018") && namesTextThatIsNoNumber(ours, witness)) {
      return TEXT_AS_NUMBER;
    }
    if (!entry.isQuery()) {
      return FAULT;
    }
    Reply theirs = witness.replyTo(entry.sql());
    if (ours.failedWith("22012")
        && witness.replyWithoutShortcuts(entry.sql()).failedSaying("Division by zero")) {
      return DIVISION_BY_ZERO;
    }
    if (ours.failedWith("22003") && theirs.failedSaying("Overflow")) {
      return OVERFLOW;
    }
    if (ours.failedWith("42803") && theirs.failedSaying("must appear in the GROUP BY")) {
      return NOT_GROUPED;
    }
    if (ours.hasRowsOf(theirs, entry.isOrdered())) {
      if (entry.accepts(witness.replyTo(entry.sql(), WHOLE_DIVISION))) {
        return EXACT_DIVISION;
      }
      if (entry.accepts(witness.replyTo(entry.sql(), WHOLE_DIVISION, NULL_IS_LEAST))) {
        return NULL_ORDER;
      }
      if (missedAChange) {
        return AFTER_SQLITE_FORM;
      }
    }
    if (entry.sql().startsWith("SELECT DISTINCT")
        && ours.isDistinct()
        && ours.hasOnlyRowsOf(theirs)
        && theirs.hasOnlyRowsOf(ours)
        && entry.accepts(witness.replyTo(entry.sql(), WHOLE_DIVISION))) {
      return SIXTEEN_PLACES;
    }
    return FAULT;
  }

  private static boolean namesTextThatIsNoNumber(Reply ours, Witness witness) {
    Matcher text = NOT_A_NUMBER.matcher(ours.error().getMessage());
    return text.find()
        && witness
            .replyTo("SELECT CAST(" + text.group(1) + " AS DOUBLE)")
            .failedSaying("Conversion Error");
  }
}
