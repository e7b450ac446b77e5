package dev.coppice.storage.format.codes;

/**
 * A test of codes that fit ints. Its loops are where a star query spends most of its time, and none
 * of them branches on the data. It belongs to one thread.
 */
public abstract sealed class CodeTest permits CodeRange, CodeBitSet {
  /** What flagging a code costs: roughly, in nanoseconds. */
  abstract double cost(int laneBytes);

  /** Fills so many bytes with a bit for each code in the lanes, which is set if it passes. */
  abstract void flag(byte[] lanes, int laneBytes, int count, byte[] flags);

  /**
   * Moves up the rows whose code passes, and returns how many they are.
   *
   * @param rows has a power of two as its length
   */
  public abstract int keep(int[] codes, int count, int[] rows);
}
