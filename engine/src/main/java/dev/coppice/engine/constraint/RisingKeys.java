package dev.coppice.engine.constraint;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.List;

/**
 * Proves new keys unique without hashing them, where one of their columns rises from row to row and
 * stays clear of the table's other rows. Keys that come from a sequence or a clock are like that.
 */
final class RisingKeys {
  private RisingKeys() {}

  /** False means only that this is no proof. Deleted rows count like the others. */
  static boolean areUnique(
      Table table, int column, List<Segment> rows, List<Segment> others, DataFiles files) {
    DataType type = table.workingType(column, rows);
    if (!type.isDiscrete() || type.isFloating()) {
      return false;
    }
    RangeSet values = table.valuesOf(column, rows);
    return others.stream().allMatch(segment -> segment.overlap(column, values) == Overlap.NONE)
        && rise(rows, column, type, files);
  }

  private static boolean rise(List<Segment> rows, int column, DataType type, DataFiles files) {
    if (rows.size() == 1 && rows.get(0).rowCount() == 1) {
      return true;
    }
    SelectionVector run = new SelectionVector(Batch.TARGET_SIZE);
    long last = Long.MIN_VALUE;
    for (Segment segment : rows) {
      try (OpenSegment open = new OpenSegment(segment, files)) {
        for (int first = 0; first < segment.rowCount(); first += Batch.TARGET_SIZE) {
          YieldPoint.pass();
          run.setRun(first, Math.min(Batch.TARGET_SIZE, segment.rowCount() - first));
          if (!(open.column(column).read(run, type) instanceof LongVector keys)
              || keys.hasNull()
              || !rise(last, keys.values(), keys.size())) {
            return false;
          }
          last = keys.values()[keys.size() - 1];
        }
      }
    }
    return true;
  }

  private static boolean rise(long before, long[] keys, int count) {
    for (int row = 0; row < count; row++) {
      if (keys[row] <= (row == 0 ? before : keys[row - 1])) {
        return false;
      }
    }
    return true;
  }
}
