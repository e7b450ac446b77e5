package dev.coppice.planner.statement;

/** A query or a constant as it was parsed. Only the planner looks inside. */
public interface Query {
  /** The text of the whole statement that it is part of. */
  String statementText();

  /** The schema in which its unqualified names are resolved. */
  String schema();

  /** Whether it is JDBC's <code>{? = call f()}</code>: one value, meant for the first parameter. */
  boolean isFunctionEscape();
}
