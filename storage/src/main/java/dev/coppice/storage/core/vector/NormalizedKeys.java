package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sort keys as a series of fields that order as unsigned bits do, each no wider than its values
 * need. A key is normalized only once the keys before it have left a tie.
 */
final class NormalizedKeys {
  /** A part of a key. */
  sealed interface Field {}

  /** A row's bits are {@code (values[row] ^ flip) - least}. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Bits(long[] values, long flip, long least, int width) implements Field {}

  /** Texts that are too many to rank. A field before it has set the NULLs apart. */
  record Bytes(TextVector text, boolean descending) implements Field {}

  private final Iterator<RowSorter.Key> keys;
  private final List<Field> fields = new ArrayList<>();

  NormalizedKeys(List<RowSorter.Key> keys) {
    this.keys = keys.iterator();
  }

  /** Whether it is plain, without normalizing more, that there is no field of this number. */
  boolean endsBefore(int number) {
    return number >= fields.size() && !keys.hasNext();
  }

  @Nullable Field field(int number) {
    while (number >= fields.size() && keys.hasNext()) {
      add(keys.next());
    }
    return number < fields.size() ? fields.get(number) : null;
  }

  private void add(RowSorter.Key key) {
    Vector column = key.values();
    int size = column.size();
    YieldPoint.passBefore(size);
    boolean[] nulls = column.nulls();
    if (nulls != null) {
      long[] flags = new long[size];
      for (int row = 0; row < size; row++) {
        flags[row] = nulls[row] ? 1 : 0;
      }
      addBits(flags, null, size, key.nullsFirst());
    }
    if (column instanceof LongVector longs) {
      addBits(longs.values(), nulls, size, key.descending());
    } else if (column instanceof DoubleVector doubles) {
      addBits(RowSorter.orderedBits(doubles), nulls, size, key.descending());
    } else if (column instanceof WideVector wide) {
      long[] lows = new long[size];
      for (int row = 0; row < size; row++) {
        lows[row] = wide.lows()[row] ^ Long.MIN_VALUE;
      }
      addBits(wide.highs(), nulls, size, key.descending());
      addBits(lows, nulls, size, key.descending());
    } else if (column instanceof TextVector text && text.entries().size() <= size / 2) {
      long[] ranks = RowNumbers.take(ranksOfEntries(text), text.codes(), size);
      addBits(ranks, nulls, size, key.descending());
    } else {
      fields.add(new Bytes((TextVector) column, key.descending()));
    }
  }

  private void addBits(long[] values, boolean @Nullable [] nulls, int size, boolean descending) {
    LongBounds bounds = LongBounds.of(values, nulls, 0, size);
    if (bounds.least() >= bounds.greatest()) {
      return;
    }
    long[] filled = nulls == null ? values : new long[size];
    for (int row = 0; nulls != null && row < size; row++) {
      filled[row] = nulls[row] ? bounds.least() : values[row];
    }
    int width = bounds.spanBits();
    fields.add(
        descending
            ? new Bits(filled, -1, ~bounds.greatest(), width)
            : new Bits(filled, 0, bounds.least(), width));
  }

  private static long[] ranksOfEntries(TextVector text) {
    TextArray entries = text.entries();
    int[] order =
        RowSorter.order(
            List.of(RowSorter.Key.ascending(TextVector.plain(text.type(), entries, null))),
            entries.size());
    long[] ranks = new long[order.length];
    for (int at = 1; at < order.length; at++) {
      YieldPoint.passAt(at);
      boolean isNew = entries.compare(order[at - 1], entries, order[at]) != 0;
      ranks[order[at]] = ranks[order[at - 1]] + (isNew ? 1 : 0);
    }
    return ranks;
  }
}
