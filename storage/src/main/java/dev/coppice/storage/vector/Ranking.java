package dev.coppice.storage.vector;

import java.util.stream.IntStream;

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
    int[] order =
        values.nulls() == null
            ? Rows.range(0, values.size())
            : IntStream.range(0, values.size()).filter(row -> !values.isNull(row)).toArray();
    return ofSorted(values, RowSorter.ascending(values, order));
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
    for (int row : order) {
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

  /** Compares only distinct texts, which are usually few. */
  private static Ranking ofText(TextVector text) {
    TextInterner interner = new TextInterner();
    int[] ids = new TextInterner.Translator(interner).intern(text);
    TextArray distinct = interner.entries();
    int[] order =
        RowSorter.ascending(
            TextVector.plain(text.type(), distinct, null), Rows.range(0, distinct.size()));
    int[] rankOfId = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      rankOfId[order[rank]] = rank;
    }
    for (int row = 0; row < text.size(); row++) {
      ids[row] = text.isNull(row) ? order.length : rankOfId[ids[row]];
    }
    return new Ranking(
        ids, TextVector.plain(text.type(), distinct.take(order, order.length), null));
  }
}
