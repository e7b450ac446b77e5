package dev.coppice.planner.plan.join;

import java.util.Optional;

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

  /**
   * Whether a right row with no match leaves no trace. For IN, even an unknown match leaves one.
   */
  public boolean discardsUnmatchedRight() {
    return switch (this) {
      case INNER, LEFT, LEFT_SEMI, LEFT_ANTI, RIGHT_SEMI, MARK_EXISTS -> true;
      case RIGHT, FULL, RIGHT_ANTI, MARK_IN -> false;
    };
  }

  /** Whether it fills the left columns with NULLs, for a right row with no match. */
  public boolean padsLeft() {
    return this == RIGHT || this == FULL;
  }

  /** Whether it fills the right columns with NULLs, for a left row with no match. */
  public boolean padsRight() {
    return this == LEFT || this == FULL;
  }

  /** The kind that gives the same rows with the inputs swapped, if there is one. */
  public Optional<JoinKind> mirrored() {
    return switch (this) {
      case INNER, FULL -> Optional.of(this);
      case LEFT -> Optional.of(RIGHT);
      case RIGHT -> Optional.of(LEFT);
      case LEFT_SEMI -> Optional.of(RIGHT_SEMI);
      case RIGHT_SEMI -> Optional.of(LEFT_SEMI);
      case LEFT_ANTI -> Optional.of(RIGHT_ANTI);
      case RIGHT_ANTI -> Optional.of(LEFT_ANTI);
      case MARK_EXISTS, MARK_IN -> Optional.empty();
    };
  }

  /** Whether it returns each pair that matches, and does not just ask if there is one. */
  public boolean returnsPairs() {
    return returnsLeft() && returnsRight();
  }

  /** Whether its rows have the left input's columns. */
  public boolean returnsLeft() {
    return this != RIGHT_SEMI && this != RIGHT_ANTI;
  }

  /** Whether its rows have the right input's columns. */
  public boolean returnsRight() {
    return this == INNER || padsLeft() || padsRight() || !returnsLeft();
  }
}
