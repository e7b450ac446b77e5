package dev.coppice.engine.operator.join;

/**
 * Which build rows have found a match. Threads set flags without a lock, as all write the same
 * value, and the flags are read only in a later stage.
 */
final class BuildMatches {
  private final JoinTable table;
  private final boolean byRow;
  private final boolean[] flags;

  /** Unless rows with one key can fare differently ({@code byRow}), a flag stands for a key. */
  BuildMatches(JoinTable table, boolean byRow) {
    this.table = table;
    this.byRow = byRow;
    this.flags = new boolean[table.rowCount()];
  }

  void mark(int rowOrKey) {
    // Reading first keeps the cache line shared between the threads.
    if (!flags[rowOrKey]) {
      flags[rowOrKey] = true;
    }
  }

  void markRow(int row) {
    mark(byRow ? row : table.keyOf(row));
  }

  boolean matched(int row) {
    return flags[byRow ? row : table.keyOf(row)];
  }
}
