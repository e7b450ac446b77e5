package dev.coppice.storage.scan;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.PackedLongs;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.SumVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.column.DenseRows;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The columns that a scan gives, at their working types. */
public final class ScanOutput {
  /**
   * The position of a BIGINT that names each row: its segment's ordinal in the upper half, and its
   * own in the lower.
   */
  public static final int ROW_ID = -1;

  private static final int[] OFFSETS = RowNumbers.range(0, Batch.TARGET_SIZE);

  private final int[] positions;
  private final List<DataType> types;
  private final BitSet summed;

  /**
   * Describes the columns.
   *
   * @param positions where each is in the table
   * @param summed those that are only summed or counted, and so may come as a {@link SumVector}
   */
  public ScanOutput(int[] positions, List<DataType> types, BitSet summed) {
    this.positions = positions;
    this.types = types;
    this.summed = summed;
  }

  /** How many rows of one chunk make a batch by themselves. Counts and totals need no row list. */
  int leastRows() {
    return SelectionVector.CHUNK_ROWS / (summed.cardinality() == positions.length ? 8 : 2);
  }

  /** Whether it has columns, and nothing but their totals is wanted. */
  public boolean hasOnlySums() {
    return positions.length > 0 && summed.cardinality() == positions.length;
  }

  /** Whether every column can add up a run of any length. */
  boolean sumsAnyRun(OpenSegment open) {
    for (int at = 0; at < positions.length; at++) {
      if (positions[at] == ROW_ID || !open.column(positions[at]).sumsAnyRun(types.get(at))) {
        return false;
      }
    }
    return true;
  }

  /** Fetches some rows of the segment that has this ordinal in the table. */
  public Batch read(OpenSegment open, int ordinal, SelectionVector rows) {
    List<Vector> columns = new ArrayList<>(positions.length);
    DenseRows dense = null;
    for (int at = 0; at < positions.length; at++) {
      if (positions[at] == ROW_ID) {
        columns.add(idsOf(ordinal, rows));
        continue;
      }
      StoredColumn column = open.column(positions[at]);
      if (!summed.get(at) && column.isPacked(types.get(at)) && DenseRows.suit(rows)) {
        dense = dense == null ? new DenseRows(rows) : dense;
        columns.add(dense.read(column, types.get(at)));
      } else {
        columns.add(read(column, at, rows));
      }
    }
    return new Batch(columns, rows.size());
  }

  private Vector read(StoredColumn column, int at, SelectionVector rows) {
    Vector sum = summed.get(at) ? column.sum(rows, types.get(at)) : null;
    Vector values = sum == null ? column.read(rows, types.get(at)) : sum;
    return values.type().kind() == TypeKind.CHAR ? ((TextVector) values).withoutPadding() : values;
  }

  private static Vector idsOf(int ordinal, SelectionVector rows) {
    long segment = (long) ordinal << 32;
    if (rows.isRun() && rows.size() == OFFSETS.length) {
      // Only the ids of rows that pass the later filters are ever spelled out.
      long first = segment | rows.row(0);
      return new LongVector(
          DataType.BIGINT,
          new PackedLongs(OFFSETS, rows.size(), first, 1),
          rows.size(),
          null,
          new LongBounds(first, first + rows.size() - 1));
    }
    long[] ids = new long[rows.size()];
    if (rows.isRun()) {
      long first = segment | rows.row(0);
      for (int at = 0; at < ids.length; at++) {
        ids[at] = first + at;
      }
    } else {
      Arrays.setAll(ids, at -> segment | rows.row(at));
    }
    return new LongVector(DataType.BIGINT, ids, ids.length, null);
  }
}
