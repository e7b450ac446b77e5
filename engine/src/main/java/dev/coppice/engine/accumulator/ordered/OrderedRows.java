package dev.coppice.engine.accumulator.ordered;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.Function;

/** Keeps every row, for a function that needs each group's rows in order. */
public final class OrderedRows implements Accumulator {
  /** Puts rows in the order that a call asks for. */
  public interface Order {
    int[] sort(Batch rows);
  }

  private final DataType type;
  private final BufferedRows rows;
  private final Order order;
  private final Function<SortedGroups, Vector> function;

  public OrderedRows(
      DataType type, List<DataType> columns, Order order, Function<SortedGroups, Vector> function) {
    this.type = type;
    this.rows = new BufferedRows(columns);
    this.order = order;
    this.function = function;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    rows.add(groups, arguments);
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    ((OrderedRows) other).rows.addTo(this, groups, sources);
  }

  @Override
  public Vector result(int groupCount) {
    BufferedRows.Contents all = rows.takeAll();
    int[] sorted = order.sort(all.arguments());
    int[] starts = new int[groupCount + 1];
    int[] byGroup =
        RowSorter.bySlot(RowNumbers.take(all.groupOfRow(), sorted, sorted.length), starts);
    Batch grouped =
        all.arguments().take(RowNumbers.take(sorted, byGroup, sorted.length), sorted.length);
    return function.apply(new SortedGroups(type, grouped, starts));
  }

  /** Sorting the rows takes about twice as much again. */
  @Override
  public long bytes() {
    return 3 * rows.bytes();
  }

  @Override
  public boolean growsWithRows() {
    return true;
  }
}
