package dev.coppice.storage.catalog.segment;

import java.util.List;

/**
 * For each block of a segment, the range of the ranks that its foreign keys have.
 *
 * <p>Rows that are sorted by a dimension's attributes have scattered keys, but neighbouring ranks.
 * A scan turns its set of keys into a set of ranks, and tests that against these ranges. They speak
 * only of the keys in the block and of the stored ranks, so no change of the dimension can make
 * them wrong: a key whose attributes have changed is still found under its old rank.
 *
 * @param keyColumn which column of the ranked key the segment's column is
 */
public record JoinZoneMap(KeyRanks ranks, int keyColumn, List<Zone> zones) {

  /**
   * The ranks in one block.
   *
   * @param least above the greatest if no key has a rank
   * @param hasUnranked whether a key is NULL, or was not in the dimension
   */
  public record Zone(int least, int greatest, boolean hasUnranked) {
    public static final Zone EMPTY = new Zone(Integer.MAX_VALUE, 0, false);

    public Zone union(Zone other) {
      return new Zone(
          Math.min(least, other.least),
          Math.max(greatest, other.greatest),
          hasUnranked || other.hasUnranked);
    }
  }
}
