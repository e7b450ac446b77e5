package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.work.YieldPoint;

/**
 * A vector's values replaced by their places in ascending order: equal values have equal ranks,
 * with no gaps. Sorting, sorted dictionaries and indexes all start from this.
 */
public final class Ranking {
  private final int[] ranks;
  private final Vector distinctValues;

  private Ranking(int[] ranks, Vector distinctValues) {
    this.ranks = ranks;
    this.distinctValues = distinctValues;
  }

  public static Ranking of(Vector values) {
    if (values instanceof TextVector text) {
      return ofText(text);
    }
    if (values instanceof LongVector longs) {
      LongBounds extent = LongBounds.of(longs, 0, longs.size());
      if (extent.spansAtMost(4L * longs.size())) {
        return ofDense(longs, extent);
      }
    }
    return ofSorted(values, RowSorter.ascending(values, RowNumbers.notNull(values)));
  }

  /** Each row's rank. A NULL row has the rank after the greatest value's. */
  public int[] ranks() {
    return ranks;
  }

  /** The value of each rank. For text, the entries are in that order too. */
  public Vector distinctValues() {
    return distinctValues;
  }

  private static Ranking ofSorted(Vector values, int[] order) {
    int[] ranks = new int[values.size()];
    int[] firstRows = new int[order.length];
    int distinct = 0;
    for (int at = 0; at < order.length; at++) {
      YieldPoint.passAt(at);
      int row = order[at];
      if (distinct == 0 || values.compare(row, values, firstRows[distinct - 1]) != 0) {
        firstRows[distinct++] = row;
      }
      ranks[row] = distinct - 1;
    }
    for (int row = 0; order.length < ranks.length && row < ranks.length; row++) {
      ranks[row] = values.isNull(row) ? distinct : ranks[row];
    }
    return new Ranking(ranks, values.take(firstRows, distinct));
  }

  /** Needs no sort: the values lie so close together that each can have a place in an array. */
  private static Ranking ofDense(LongVector longs, LongBounds extent) {
    long[] values = longs.values();
    long least = extent.least();
    int[] rankOf = new int[(int) (extent.greatest() - least) + 1];
    for (int row = 0; row < longs.size(); row++) {
      if (!longs.isNull(row)) {
        rankOf[(int) (values[row] - least)] = 1;
      }
    }
    long[] distinctValues = new long[Math.min(rankOf.length, longs.size())];
    int distinct = 0;
    for (int offset = 0; offset < rankOf.length; offset++) {
      if (rankOf[offset] != 0) {
        distinctValues[distinct] = least + offset;
        rankOf[offset] = distinct++;
      }
    }
    int[] ranks = new int[longs.size()];
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = longs.isNull(row) ? distinct : rankOf[(int) (values[row] - least)];
    }
    return new Ranking(ranks, new LongVector(longs.type(), distinctValues, distinct, null));
  }

  /** Compares only distinct texts, which are usually few. */
  private static Ranking ofText(TextVector text) {
    TextInterner interner = new TextInterner();
    int[] ids = new TextInterner.Translator(interner).intern(text);
    TextArray distinct = interner.entries();
    int[] order =
        RowSorter.ascending(
            TextVector.plain(text.type(), distinct, null), RowNumbers.range(0, distinct.size()));
    YieldPoint.pass();
    int[] rankOfId = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      rankOfId[order[rank]] = rank;
    }
    for (int row = 0; row < text.size(); row++) {
      ids[row] = text.isNull(row) ? order.length : rankOfId[ids[row]];
    }
    YieldPoint.pass();
    return new Ranking(
        ids, TextVector.plain(text.type(), distinct.take(order, order.length), null));
  }
}
