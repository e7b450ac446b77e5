package dev.coppice.engine.command;

/** What a statement gives back. */
public sealed interface Outcome permits Cursor, Outcome.RowCount {
  /** How many rows a statement added. */
  record RowCount(long rows) implements Outcome {}
}
