package dev.coppice.engine.operator.join.table;

/** Gives each key of a build side a slot: a small number that no other key has. */
sealed interface KeySlots permits OffsetSlots, RankSlots, HashedSlots {
  int count();

  /**
   * Notes the slots of the keys in {@code [from, to)}, which are columns of codes. A key that the
   * build side lacks gets -1, or a slot that none of its rows has.
   */
  void find(long[][] keys, int from, int to, int[] slots);
}
