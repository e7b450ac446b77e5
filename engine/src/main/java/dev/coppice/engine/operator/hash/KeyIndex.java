package dev.coppice.engine.operator.hash;

/** Finds the ids of keys. The keys themselves, by id, are in a {@link CodedKeys} beside it. */
sealed interface KeyIndex permits DirectIndex, HashedIndex {
  /** Puts each row's id, or {@link KeyTable#ABSENT}, in the array. */
  void find(CodedKeys rows, int[] ids);

  /**
   * Puts each row's id in the array, adding the keys that are new.
   *
   * @return false, with nothing added, if the rows may not fit this index
   */
  boolean insert(CodedKeys rows, int[] ids);

  long bytes();
}
