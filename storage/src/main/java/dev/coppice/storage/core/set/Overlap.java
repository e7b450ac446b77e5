package dev.coppice.storage.core.set;

/** How much of a piece of data a set of values admits. */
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
