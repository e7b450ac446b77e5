package dev.coppice.engine.operator.window;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares each row with the one before it, a column at a time. */
final class Neighbours {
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
    byte[] signs = new byte[rows.size()];
    for (Sort.Key key : Lists.reverse(keys)) {
      Vector column = rows.column(layout.positionOf(key.column()));
      int direction = key.descending() ? -1 : 1;
      if (column instanceof LongVector longs && column.nulls() == null) {
        compare(longs.values(), direction, signs);
      } else {
        compare(column, direction, key.nullsFirst() ? -1 : 1, signs);
      }
    }
    signs[0] =
        (byte)
            (before == null
                ? 1
                : Integer.signum(order.compare(rows, 0, before, before.size() - 1)));
    return signs;
  }

  private static void compare(long[] values, int direction, byte[] signs) {
    for (int row = 1; row < signs.length; row++) {
      long own = values[row];
      long last = values[row - 1];
      // The sign of the difference, even if that overflows, with no branch to guess wrongly.
      long difference = own - last;
      long below = (difference ^ ((own ^ last) & (difference ^ own))) >> 63;
      int differs = (int) ((difference | -difference) >>> 63);
      signs[row] = (byte) ((((int) below | differs) * direction) | (signs[row] & (differs - 1)));
    }
  }

  private static void compare(Vector column, int direction, int nullSide, byte[] signs) {
    int[] codes = column instanceof TextVector text ? text.codes() : null;
    for (int row = 1; row < signs.length; row++) {
      YieldPoint.passAt(row);
      int sign = 0;
      if (column.isNull(row) || column.isNull(row - 1)) {
        sign = Boolean.compare(column.isNull(row), column.isNull(row - 1)) * nullSide;
      } else if (codes == null || codes[row] != codes[row - 1]) {
        sign = Integer.signum(column.compare(row, column, row - 1)) * direction;
      }
      signs[row] = sign == 0 ? signs[row] : (byte) sign;
    }
  }
}
