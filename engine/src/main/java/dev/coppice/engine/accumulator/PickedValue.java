package dev.coppice.engine.accumulator;

import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * The first argument of one row for each group. Rows are kept as they come, and are thinned out to
 * one a group whenever they have piled up.
 */
public final class PickedValue implements Accumulator {
  /** Says which of two rows of one group survives, by their last arguments. */
  private interface Duel {
    boolean challengerWins(Vector values, int challenger, int holder);
  }

  private final DataType type;
  private final Duel duel;
  private final BufferedRows pending;

  private PickedValue(List<DataType> arguments, Duel duel) {
    this.type = arguments.get(0);
    this.duel = duel;
    this.pending = new BufferedRows(arguments);
  }

  /** The row whose last argument is least. */
  public static PickedValue least(List<DataType> arguments) {
    return new PickedValue(
        arguments, (values, challenger, holder) -> values.compare(challenger, values, holder) < 0);
  }

  /** The row whose last argument is greatest. */
  public static PickedValue greatest(List<DataType> arguments) {
    return new PickedValue(
        arguments, (values, challenger, holder) -> values.compare(challenger, values, holder) > 0);
  }

  /** The only row. A second is an error. */
  public static PickedValue only(List<DataType> arguments) {
    return new PickedValue(
        arguments,
        (values, challenger, holder) -> {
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
      BufferedRows.Taken all = pending.takeAll();
      int[] winners =
          Arrays.stream(winners(all, groups.groupCount())).filter(row -> row >= 0).toArray();
      pending.add(
          new GroupIds(all.groupOfRow(), groups.groupCount()).take(winners),
          all.arguments().take(winners, winners.length).columns());
    }
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    ((PickedValue) other).pending.addTo(this, groups, sources);
  }

  @Override
  public Vector result(int groupCount) {
    BufferedRows.Taken all = pending.takeAll();
    return pick(all.arguments().column(0), winners(all, groupCount));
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

  /** Each group's surviving row, or -1. */
  private int[] winners(BufferedRows.Taken all, int groupCount) {
    int[] winners = new int[groupCount];
    Arrays.fill(winners, -1);
    List<Vector> arguments = all.arguments().columns();
    Vector values = arguments.get(arguments.size() - 1);
    int[] groups = all.groupOfRow();
    for (int row = 0; row < groups.length; row++) {
      int group = groups[row];
      if (winners[group] < 0 || duel.challengerWins(values, row, winners[group])) {
        winners[group] = row;
      }
    }
    return winners;
  }
}
