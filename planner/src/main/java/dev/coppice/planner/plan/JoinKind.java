package dev.coppice.planner.plan;

/** Which rows a join returns. */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** Each left row that has a match, once. */
  LEFT_SEMI,
  /** Each left row that has no match. */
  LEFT_ANTI,
  /** Each right row that has a match, once. */
  RIGHT_SEMI,
  /** Each right row that has no match. */
  RIGHT_ANTI,
  /** Each left row, marked with whether it has a match. */
  MARK_EXISTS,
  /**
   * Each left row, marked as IN would: unknown if nothing matches but some comparison is unknown.
   */
  MARK_IN;

  /**
   * Whether a left row with no match leaves no trace, so that the right keys may filter it early.
   */
  public boolean discardsUnmatchedLeft() {
    return switch (this) {
      case INNER, RIGHT, LEFT_SEMI, RIGHT_SEMI, RIGHT_ANTI -> true;
      case LEFT, FULL, LEFT_ANTI, MARK_EXISTS, MARK_IN -> false;
    };
  }
}
