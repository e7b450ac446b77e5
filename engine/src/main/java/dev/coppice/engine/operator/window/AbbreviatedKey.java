package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.util.Arrays;

/**
 * A sort key as longs that never fall as the rows go on in its order. Rows that tie have the same
 * long, and so may others.
 */
record AbbreviatedKey(Sort.Key key, int position) {
  AbbreviatedKey(Sort.Key key, BatchLayout layout) {
    this(key, layout.positionOf(key.column()));
  }

  long[] of(Batch rows) {
    Vector column = rows.column(position);
    long[] values = new long[column.size()];
    long flip = key.descending() ? -1 : 0;
    if (column instanceof DoubleVector doubles) {
      Arrays.setAll(values, row -> RowSorter.orderedBits(doubles.values()[row]) ^ flip);
    } else if (column instanceof TextVector text) {
      Arrays.setAll(values, row -> firstBytes(text.entries(), text.codes()[row]) ^ flip);
    } else if (column instanceof LongVector longs && !column.type().isFloating()) {
      long[] given = longs.values();
      for (int row = 0; row < values.length; row++) {
        values[row] = given[row] ^ flip;
      }
    } else {
      WideVector wide = WideVector.of(column);
      Arrays.setAll(values, row -> saturated(wide, row) ^ flip);
    }
    boolean[] nulls = column.nulls();
    for (int row = 0; nulls != null && row < values.length; row++) {
      values[row] = !nulls[row] ? values[row] : key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return values;
  }

  private static long saturated(WideVector wide, int row) {
    long high = wide.highs()[row];
    if (wide.type().isFloating()) {
      return high;
    }
    return Decimals.fitsLong(high, wide.lows()[row])
        ? wide.lows()[row]
        : (high >> 63) ^ Long.MAX_VALUE;
  }

  private static long firstBytes(TextArray texts, int entry) {
    long word = 0;
    for (int at = 0; at < Math.min(Long.BYTES, texts.length(entry)); at++) {
      word |= (texts.bytes()[texts.start(entry) + at] & 0xFFL) << (56 - 8 * at);
    }
    return word ^ Long.MIN_VALUE;
  }
}
