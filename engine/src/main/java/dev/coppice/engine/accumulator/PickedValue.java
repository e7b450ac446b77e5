package dev.coppice.engine.accumulator;

import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks one row of each group and returns its first argument, for MIN_BY and the like. It holds on
 * to the batches that have picked rows, and copies those out when the others grow too many.
 */
public final class PickedValue implements Accumulator {
  private static final int MOST_ROWS_PER_GROUP = 16;
  private static final long FEW_BYTES = 8 << 20;

  private final List<DataType> types;

  /** 1 for the row whose last argument is greatest, -1 for the least, and 0 for the only row. */
  private final int sign;

  private final List<Batch> held = new ArrayList<>();
  private long heldRows;
  private long heldBytes;

  /** Each group's batch, from 1, in the upper half, and its row in the lower; 0 for none. */
  private long[] places = new long[0];

  /** Each group's last argument as a long, where greater is better; null once one has not fit. */
  private long @Nullable [] keys = new long[0];

  /** The picked rows of some groups, and where each stands among the groups that were asked for. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Picks(Batch rows, int[] positions) {}

  private PickedValue(List<DataType> arguments, int sign) {
    this.types = arguments;
    this.sign = sign;
  }

  /** The row whose last argument is least. */
  public static PickedValue least(List<DataType> arguments) {
    return new PickedValue(arguments, -1);
  }

  /** The row whose last argument is greatest. */
  public static PickedValue greatest(List<DataType> arguments) {
    return new PickedValue(arguments, 1);
  }

  /** The only row. A second is an error. */
  public static PickedValue only(List<DataType> arguments) {
    return new PickedValue(arguments, 0);
  }

  boolean isEmpty() {
    return held.isEmpty();
  }

  @Override
  public DataType type() {
    return types.get(0);
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    places = groups.fit(places);
    Batch batch = new Batch(arguments, groups.size());
    held.add(batch);
    long[] values = keys == null || sign == 0 ? null : asLongs(lastOf(batch));
    keys = values == null || keys == null ? null : groups.fit(keys);
    if ((values == null || keys == null)
        ? pickByComparing(groups.ids())
        : pickByKeys(groups.ids(), values, keys)) {
      heldRows += batch.size();
      heldBytes += batch.bytes();
      long perGroup = heldBytes > FEW_BYTES ? 2 : MOST_ROWS_PER_GROUP;
      if (heldRows > perGroup * groups.groupCount()) {
        thinOut();
      }
    } else {
      held.remove(held.size() - 1);
    }
  }

  private static Vector lastOf(Batch batch) {
    return batch.column(batch.columns().size() - 1);
  }

  private static long @Nullable [] asLongs(Vector values) {
    if (values instanceof DoubleVector doubles) {
      return RowSorter.orderedBits(doubles);
    }
    return values instanceof LongVector longs ? longs.values() : null;
  }

  /** Picks from the last batch, and returns whether any row was. */
  private boolean pickByKeys(int[] ids, long[] values, long[] best) {
    long batch = (long) held.size() << 32;
    long flip = sign >> 1;
    boolean any = false;
    for (int row = 0; row < ids.length; row++) {
      int group = ids[row];
      long key = values[row] ^ flip;
      if (key > best[group] || places[group] == 0) {
        best[group] = key;
        places[group] = batch | row;
        any = true;
      }
    }
    return any;
  }

  private boolean pickByComparing(int[] ids) {
    Vector values = lastOf(held.get(held.size() - 1));
    boolean any = false;
    for (int row = 0; row < ids.length; row++) {
      long place = places[ids[row]];
      if (place != 0 && sign == 0) {
        throw NumericRange.moreThanOneRow();
      } else if (place == 0
          || sign * values.compare(row, lastOf(held.get(batchOf(place))), (int) place) > 0) {
        places[ids[row]] = (long) held.size() << 32 | row;
        any = true;
      }
    }
    return any;
  }

  private static int batchOf(long place) {
    return (int) (place >>> 32) - 1;
  }

  private void thinOut() {
    Picks picks = picksOf(RowNumbers.range(0, places.length));
    for (int row = 0; row < picks.positions.length; row++) {
      places[picks.positions[row]] = 1L << 32 | row;
    }
    held.clear();
    held.add(picks.rows.compacted());
    heldRows = picks.rows.size();
    heldBytes = picks.rows.bytes();
  }

  private Picks picksOf(int[] groups) {
    // Slot 0 is for the groups without a row.
    int[] slots = new int[groups.length];
    for (int at = 0; at < groups.length; at++) {
      slots[at] = groups[at] < places.length ? batchOf(places[groups[at]]) + 1 : 0;
    }
    int[] starts = new int[held.size() + 2];
    int[] order = RowSorter.bySlot(slots, starts);
    List<Batch> pieces = new ArrayList<>();
    for (int slot = 1; slot <= held.size(); slot++) {
      int[] rows = new int[starts[slot + 1] - starts[slot]];
      for (int at = 0; at < rows.length; at++) {
        rows[at] = (int) places[groups[order[starts[slot] + at]]];
      }
      if (rows.length > 0) {
        pieces.add(held.get(slot - 1).take(rows, rows.length));
      }
    }
    return new Picks(
        Batch.concat(types, pieces), Arrays.copyOfRange(order, starts[1], order.length));
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    Picks picks = ((PickedValue) other).picksOf(sources);
    if (picks.rows.size() > 0) {
      add(groups.take(picks.positions), picks.rows.columns());
    }
  }

  @Override
  public Vector result(int groupCount) {
    Picks picks = picksOf(RowNumbers.range(0, groupCount));
    int[] rows = new int[groupCount];
    Arrays.fill(rows, -1);
    for (int row = 0; row < picks.positions.length; row++) {
      rows[picks.positions[row]] = row;
    }
    return pick(picks.rows.column(0), rows);
  }

  /** The values at some rows, and NULL for a row of -1. */
  public static Vector pick(Vector values, int[] rows) {
    if (values.size() == 0) {
      return Vectors.repeat(values.type(), null, rows.length);
    }
    int[] present = new int[rows.length];
    boolean[] nulls = new boolean[rows.length];
    for (int at = 0; at < rows.length; at++) {
      present[at] = Math.max(0, rows[at]);
      nulls[at] = rows[at] < 0 || values.isNull(rows[at]);
    }
    return values.take(present, present.length).withNulls(nulls);
  }

  /** Thinning the rows out copies them. */
  @Override
  public long bytes() {
    return 2 * heldBytes + 16L * places.length;
  }
}
