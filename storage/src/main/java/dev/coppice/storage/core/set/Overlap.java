package dev.coppice.storage.core.set;

/** Whether none, some or all rows of a partition, segment or block can be in a value set. */
public enum Overlap {
  /** No row can match: skip the piece. */
  NONE,
  /** Some rows may match: look closer. */
  SOME,
  /** Every row matches: this filter has nothing to do in the piece. */
  ALL;

  /** The answer for this piece and another together. */
  public Overlap and(Overlap other) {
    return this == other ? this : SOME;
  }
}
