package dev.coppice.storage.catalog.table;

/**
 * Makes a column number its rows.
 *
 * @param sequence the key of a sequence that belongs to the column, and goes with it
 */
public record Identity(Generation generation, String sequence) {
  /** When the column draws a value. */
  public enum Generation {
    /** For every row. A statement may not give a value. */
    ALWAYS,
    /** When the statement gives none. */
    BY_DEFAULT,
    /** When the statement gives none, or NULL. */
    BY_DEFAULT_ON_NULL
  }
}
