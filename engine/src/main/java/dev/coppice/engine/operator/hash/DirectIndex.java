package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An array with a slot for every combination of codes, for keys that lie in narrow ranges. */
final class DirectIndex implements KeyIndex {
  /** Stays negative whatever the other columns add. */
  private static final int OUTSIDE = Integer.MIN_VALUE;

  private final CodedKeys stored;
  private final long[] least;

  /** How many codes each column has room for. NULL takes the slot after them. */
  private final int[] spans;

  /** The id plus one; 0 for none. */
  private final int[] slots;

  private DirectIndex(CodedKeys stored, long[] least, int[] spans, int slotCount) {
    this.stored = stored;
    this.least = least;
    this.spans = spans;
    this.slots = new int[slotCount];
    int[] where = new int[stored.size()];
    locate(stored, where);
    for (int id = 0; id < where.length; id++) {
      slots[where[id]] = id + 1;
    }
  }

  /**
   * An index of the stored keys with room for the coming ones, unless it would need too many slots.
   * A column that has outgrown its range gets as much again on either side, so that keys which keep
   * rising rebuild the index only a logarithmic number of times.
   */
  static Optional<KeyIndex> covering(CodedKeys stored, CodedKeys coming, int maxSlots) {
    long[] least = new long[stored.columns()];
    int[] spans = new int[least.length];
    long slotCount = 1;
    for (int column = 0; column < least.length; column++) {
      LongBounds old = stored.extent(column);
      LongBounds extent = old.union(coming.extent(column));
      if (!extent.isEmpty() && !extent.spansAtMost(maxSlots)) {
        return Optional.empty();
      }
      int span = extent.isEmpty() ? 0 : (int) (extent.greatest() - extent.least()) + 1;
      int below = !old.isEmpty() && extent.least() < old.least() ? span / 2 : 0;
      int above = !old.isEmpty() && extent.greatest() > old.greatest() ? span / 2 : 0;
      least[column] = extent.least() - below;
      spans[column] = below + span + above;
      slotCount *= spans[column] + 1;
      if (slotCount > maxSlots) {
        return Optional.empty();
      }
    }
    return Optional.of(new DirectIndex(stored, least, spans, (int) slotCount));
  }

  @Override
  public void find(CodedKeys rows, int[] ids) {
    if (spans.length == 1 && rows.nulls(0) == null) {
      findAlone(rows.codes(0), least[0], spans[0], slots, ids);
      return;
    }
    locate(rows, ids);
    for (int row = 0; row < ids.length; row++) {
      ids[row] = ids[row] < 0 ? KeyTable.ABSENT : slots[ids[row]] - 1;
    }
  }

  /** A key of one column and no NULL, as a star join has, takes one pass. */
  private static void findAlone(long[] codes, long least, int span, int[] slots, int[] ids) {
    for (int row = 0; row < ids.length; row++) {
      long offset = codes[row] - least;
      ids[row] = offset >= 0 && offset < span ? slots[(int) offset] - 1 : KeyTable.ABSENT;
    }
  }

  @Override
  public boolean insert(CodedKeys rows, int[] ids) {
    locate(rows, ids);
    YieldPoint.passBefore(ids.length);
    int signs = 0;
    for (int slot : ids) {
      signs |= slot;
    }
    if (signs < 0) {
      return false;
    }
    if (!recall(ids)) {
      int[] fresh = new int[ids.length];
      stored.append(rows, fresh, number(ids, fresh));
    }
    return true;
  }

  /**
   * Turns slots into their ids, and those that have none into their complements. It does not
   * branch, so that misses of the cache overlap.
   *
   * @return whether all had ids
   */
  private boolean recall(int[] ids) {
    int signs = 0;
    for (int row = 0; row < ids.length; row++) {
      int id = slots[ids[row]] - 1;
      ids[row] = id ^ (ids[row] & (id >> 31));
      signs |= id;
    }
    return signs >= 0;
  }

  /** Gives ids to the slots that had none. Lists the first row of each, and returns how many. */
  private int number(int[] ids, int[] fresh) {
    int count = 0;
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] < 0) {
        int slot = ~ids[row];
        if (slots[slot] == 0) {
          fresh[count++] = row;
          slots[slot] = stored.size() + count;
        }
        ids[row] = slots[slot] - 1;
      }
    }
    return count;
  }

  @Override
  public int size() {
    return stored.size();
  }

  @Override
  public CodedKeys keys(int from, int count) {
    return stored.slice(from, count);
  }

  @Override
  public long bytes() {
    return 4L * slots.length + stored.bytes();
  }

  private void locate(CodedKeys rows, int[] where) {
    Arrays.fill(where, 0);
    int stride = 1;
    for (int column = 0; column < spans.length; column++) {
      YieldPoint.passBefore(where.length);
      add(rows.codes(column), rows.nulls(column), least[column], spans[column], stride, where);
      stride *= spans[column] + 1;
    }
  }

  private static void add(
      long[] codes, boolean @Nullable [] nulls, long least, int span, int stride, int[] where) {
    if (nulls == null) {
      for (int row = 0; row < where.length; row++) {
        long offset = codes[row] - least;
        where[row] = offset >= 0 && offset < span ? where[row] + (int) offset * stride : OUTSIDE;
      }
      return;
    }
    for (int row = 0; row < where.length; row++) {
      // Masks, as NULLs come at random and a branch on them would often be mispredicted.
      long isNull = -(nulls[row] ? 1 : 0);
      long offset = ((codes[row] - least) & ~isNull) | (span & isNull);
      where[row] =
          offset >= 0 && offset < span - isNull ? where[row] + (int) offset * stride : OUTSIDE;
    }
  }
}
