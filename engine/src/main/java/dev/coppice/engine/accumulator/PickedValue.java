package dev.coppice.engine.accumulator;

import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * Picks one row of each group and returns its first argument, for MIN_BY and the like. Rows are
 * buffered, and reduced to one a group whenever there are many.
 */
public final class PickedValue implements Accumulator {
  /** Says which of two rows of one group is kept, by their last arguments. */
  private interface Choice {
    boolean replaces(Vector values, int candidate, int current);
  }

  private final DataType type;
  private final Choice choice;
  private final BufferedRows pending;

  private PickedValue(List<DataType> arguments, Choice choice) {
    this.type = arguments.get(0);
    this.choice = choice;
    this.pending = new BufferedRows(arguments);
  }

  /** The row whose last argument is least. */
  public static PickedValue least(List<DataType> arguments) {
    return new PickedValue(
        arguments, (values, candidate, current) -> values.compare(candidate, values, current) < 0);
  }

  /** The row whose last argument is greatest. */
  public static PickedValue greatest(List<DataType> arguments) {
    return new PickedValue(
        arguments, (values, candidate, current) -> values.compare(candidate, values, current) > 0);
  }

  /** The only row. A second is an error. */
  public static PickedValue only(List<DataType> arguments) {
    return new PickedValue(
        arguments,
        (values, candidate, current) -> {
          throw NumericRange.moreThanOneRow();
        });
  }

  boolean isEmpty() {
    return pending.size() == 0;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    pending.add(groups, arguments);
    if (pending.size() > 2L * groups.groupCount()) {
      BufferedRows.Contents all = pending.takeAll();
      int[] pickedRows =
          Arrays.stream(pickedRows(all, groups.groupCount())).filter(row -> row >= 0).toArray();
      pending.add(
          new GroupIds(all.groupOfRow(), groups.groupCount()).take(pickedRows),
          all.arguments().take(pickedRows, pickedRows.length).columns());
    }
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    ((PickedValue) other).pending.addTo(this, groups, sources);
  }

  @Override
  public Vector result(int groupCount) {
    BufferedRows.Contents all = pending.takeAll();
    return pick(all.arguments().column(0), pickedRows(all, groupCount));
  }

  /** The values at some rows, and NULL for a row of -1. */
  static Vector pick(Vector values, int[] rows) {
    int[] places = Arrays.stream(rows).map(row -> row < 0 ? values.size() : row).toArray();
    return Vectors.concat(values.type(), List.of(values, Vectors.repeat(values.type(), null, 1)))
        .take(places, places.length);
  }

  /** Thinning the rows out copies them twice. */
  @Override
  public long bytes() {
    return 3 * pending.bytes();
  }

  /** Each group's picked row, or -1. */
  private int[] pickedRows(BufferedRows.Contents all, int groupCount) {
    int[] pickedRows = new int[groupCount];
    Arrays.fill(pickedRows, -1);
    List<Vector> arguments = all.arguments().columns();
    Vector values = arguments.get(arguments.size() - 1);
    int[] groups = all.groupOfRow();
    for (int row = 0; row < groups.length; row++) {
      int group = groups[row];
      if (pickedRows[group] < 0 || choice.replaces(values, row, pickedRows[group])) {
        pickedRows[group] = row;
      }
    }
    return pickedRows;
  }
}
