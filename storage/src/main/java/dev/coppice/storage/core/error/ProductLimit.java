package dev.coppice.storage.core.error;

import java.util.Locale;

/** The stated limits. Each keeps one statement from using up the stack, the heap or the time. */
public enum ProductLimit {
  // A statement's text
  STATEMENT_LENGTH(10_000_000, "the statement has more than %s characters", "split it"),
  TOKENS(
      1_000_000,
      "the statement has more than %s tokens",
      "split it, or load the values into a table"),
  NAME_LENGTH(1_000, "a name has more than %s characters", "shorten it"),
  NUMBER_LENGTH(1_000, "a number has more than %s characters", "shorten it"),
  PARENTHESES(200, "the statement nests more than %s parentheses", "simplify it"),
  EXPRESSION_DEPTH(500, "an expression nests more than %s levels", "compute it in steps"),

  // A query, with its views and WITH queries written out
  VIEW_DEPTH(100, "a view nests more than %s levels of views", "store one of them as a table"),
  WITH_QUERIES(500, "the statement has more than %s WITH queries", "store some as tables"),
  JOINED_TABLES(200, "a join has more than %s tables", "store a part of it as a table"),
  SET_BRANCHES(5_000, "a set operation has more than %s branches", "split it"),
  GROUPING_SETS(
      4_096, "GROUP BY has more than %s grouping sets", "list only those that are needed"),
  COLUMNS(2_000, "a table or a query has more than %s columns", "leave some out"),
  PLAN_DEPTH(
      1_200,
      "the plan nests more than %s levels, of which a step is two and an operator one",
      "store a subquery as a table"),
  PLAN_STEPS(
      50_000,
      "with its views and WITH queries written out, the plan has more than %s steps",
      "store what it repeats as a table"),
  PLAN_PARTS(
      2_000_000,
      "with all that it repeats written out, the statement has more than %s columns, values and operators",
      "store what it repeats as a table"),

  // Tables
  PARTITIONS(100_000, "a table has more than %s partitions or subpartitions", "make them wider"),

  // Values
  TEXT_BYTES(4_000_000, "a text has more than %s bytes", "keep it in pieces"),
  BATCH_TEXT_BYTES(
      64_000_000,
      "the texts computed for one batch of rows have more than %s bytes",
      "compute shorter texts, or fewer rows"),
  MASK_LENGTH(1_000, "a format mask has more than %s characters", "shorten it"),
  REGEX_SIZE(
      5_000,
      "a regular expression has more than %s characters, or parts when its repeats are written out",
      "use * or + for the repeats"),
  MATCH_STEPS(
      200_000_000,
      "matching one text takes more than %s steps",
      "shorten the text or simplify the pattern"),
  RECURSION_ROUNDS(
      100_000, "the recursion has not ended after %s rounds", "give it a condition that stops it");

  private final int value;
  private final String fault;
  private final String remedy;

  ProductLimit(int value, String fault, String remedy) {
    this.value = value;
    this.fault = fault;
    this.remedy = remedy;
  }

  /** The most that is allowed. */
  public int value() {
    return value;
  }

  public void check(long amount) {
    if (amount > value) {
      throw exceeded();
    }
  }

  public CoppiceException exceeded() {
    String number = String.format(Locale.ROOT, "%,d", value);
    return new CoppiceException(this, fault.formatted(number) + ", which is the limit; " + remedy);
  }
}
