package dev.coppice.engine.operator.sort;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/**
 * A sort's order made total: each row carries its position in the input as a last column, which
 * breaks ties. Rows can then be cut into ranges at any row, however many have the same keys.
 */
final class StableOrder {

  private static final int ROW_BITS = 36;

  private final BatchLayout layout;
  private final int[] keyPositions;
  private final RowOrder byKeys;
  private final RowOrder ofRows;
  private final RowOrder ofKeys;

  StableOrder(List<Sort.Key> keys, BatchLayout input) {
    List<Sort.Key> all = new ArrayList<>(keys);
    all.add(new Sort.Key(RowOrder.POSITION, false, false));
    List<Variable> columns = all.stream().map(Sort.Key::column).distinct().toList();
    layout = input.plus(RowOrder.POSITION);
    keyPositions = layout.positionsOf(columns);
    byKeys = new RowOrder(keys, layout);
    ofRows = new RowOrder(all, layout);
    ofKeys = new RowOrder(all, layout.select(columns));
  }

  /** Adds the positions to rows that follow so many others on their thread. */
  static Batch withPositions(Batch rows, int morsel, long before) {
    return RowOrder.withPositions(rows, ((long) morsel << ROW_BITS) + before);
  }

  /** Of the rows with their positions. */
  List<DataType> types() {
    return layout.types();
  }

  /** Enough for rows that are already in order of position. */
  RowOrder byKeys() {
    return byKeys;
  }

  RowOrder ofRows() {
    return ofRows;
  }

  /** Just the columns that decide the order. */
  Batch keysOf(Batch rows) {
    return rows.select(keyPositions);
  }

  /** The order of what {@link #keysOf} gives. */
  RowOrder ofKeys() {
    return ofKeys;
  }
}
