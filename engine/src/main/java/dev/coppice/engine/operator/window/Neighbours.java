package dev.coppice.engine.operator.window;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares each row with the one before it, a column at a time. */
final class Neighbours {
  private static final int[] ASCENDING = RowNumbers.range(0, Batch.TARGET_SIZE);

  private final List<Sort.Key> keys;
  private final BatchLayout layout;
  private final RowOrder order;

  Neighbours(List<Sort.Key> keys, BatchLayout layout) {
    this.keys = keys;
    this.layout = layout;
    this.order = new RowOrder(keys, layout);
  }

  /**
   * For each row, 1 if it follows the one before it in the order, 0 if they tie, and otherwise -1.
   *
   * @param before ends with the row before the first; without it, the first row has 1
   */
  byte[] compare(@Nullable Batch before, Batch rows) {
    byte[] signs =
        compare(
            rows,
            rows.size() <= ASCENDING.length ? ASCENDING : RowNumbers.range(0, rows.size()),
            rows.size());
    if (before != null) {
      signs[0] = (byte) Integer.signum(order.compare(rows, 0, before, before.size() - 1));
    }
    return signs;
  }

  /** The same for some of the rows, as they are listed. */
  byte[] compare(Batch rows, int[] listed) {
    return compare(rows, listed, listed.length);
  }

  private byte[] compare(Batch rows, int[] listed, int count) {
    byte[] signs = new byte[count];
    signs[0] = 1;
    for (Sort.Key key : Lists.reverse(keys)) {
      Vector column = rows.column(layout.positionOf(key.column()));
      int direction = key.descending() ? -1 : 1;
      if (column instanceof LongVector longs && column.nulls() == null) {
        compare(longs.values(), listed, direction, signs);
      } else {
        compare(column, listed, direction, key.nullsFirst() ? -1 : 1, signs);
      }
    }
    return signs;
  }

  private static void compare(long[] values, int[] rows, int direction, byte[] signs) {
    long last = values[rows[0]];
    for (int at = 1; at < signs.length; at++) {
      long own = values[rows[at]];
      long difference = own - last;
      long below = RowSorter.maskIfLess(own, last);
      int differs = (int) ((difference | -difference) >>> 63);
      signs[at] = (byte) ((((int) below | differs) * direction) | (signs[at] & (differs - 1)));
      last = own;
    }
  }

  private static void compare(
      Vector column, int[] rows, int direction, int nullSide, byte[] signs) {
    int[] codes = column instanceof TextVector text ? text.codes() : null;
    for (int at = 1; at < signs.length; at++) {
      YieldPoint.passAt(at);
      int own = rows[at];
      int last = rows[at - 1];
      int sign = 0;
      if (column.isNull(own) || column.isNull(last)) {
        sign = Boolean.compare(column.isNull(own), column.isNull(last)) * nullSide;
      } else if (codes == null || codes[own] != codes[last]) {
        sign = Integer.signum(column.compare(own, column, last)) * direction;
      }
      signs[at] = sign == 0 ? signs[at] : (byte) sign;
    }
  }
}
