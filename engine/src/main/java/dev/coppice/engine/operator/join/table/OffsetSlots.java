package dev.coppice.engine.operator.join.table;

/** For one column of numbers that lie close together: a slot is the distance from the least. */
record OffsetSlots(long least, int count) implements KeySlots {
  @Override
  public void find(long[][] keys, int from, int to, int[] slots) {
    long[] codes = keys[0];
    long last = count - 1L;
    for (int row = from; row < to; row++) {
      long offset = codes[row] - least;
      slots[row] = (int) (offset | ((offset | (last - offset)) >> 63));
    }
  }
}
