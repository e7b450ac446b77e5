package dev.coppice.storage.catalog.segment;

import java.util.List;

/**
 * A dimension's keys, each with the rank that its row had in the order of some attributes when the
 * ranks were made. The segments of a clustered table share them, and so share their files.
 *
 * @param definition a digest of the columns that were ranked
 * @param state a digest of the dimension's rows at that time
 * @param segments rows in the order of their keys: the columns of the key, the rank from 1, and how
 *     many keys have that rank
 */
public record KeyRanks(long definition, long state, List<Segment> segments) {
  public long keyCount() {
    return segments.stream().mapToLong(Segment::rowCount).sum();
  }

  /** The position of the rank, and so the number of the key's columns. */
  public int rankColumn() {
    return segments.get(0).columns().size() - 2;
  }
}
