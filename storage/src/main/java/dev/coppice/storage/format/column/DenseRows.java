package dev.coppice.storage.format.column;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;

/**
 * Rows that are a good part of a run. Copying all the run's codes costs less than picking theirs
 * out, and the columns share one list of positions.
 */
public final class DenseRows {
  private static final int MOST_ROWS_APART = 4;

  private final SelectionVector run;
  private final int[] positions;

  public DenseRows(SelectionVector rows) {
    int[] listed = rows.rowNumbers();
    int first = listed[0];
    positions = new int[rows.size()];
    for (int at = 0; at < positions.length; at++) {
      positions[at] = listed[at] - first;
    }
    run = rows.span();
  }

  public static boolean suit(SelectionVector rows) {
    return !rows.isRun() && rows.row(rows.size() - 1) - rows.row(0) < MOST_ROWS_APART * rows.size();
  }

  /** The column must be {@link StoredColumn#isPacked packed}. */
  public Vector read(StoredColumn column, DataType type) {
    return column.read(run, type).select(positions, positions.length);
  }
}
