package dev.coppice.engine.operator.hash;

/** Holds distinct keys, and finds their ids. */
sealed interface KeyIndex permits DirectIndex, HashedIndex {
  int size();

  /** The keys of a run of ids. */
  CodedKeys keys(int from, int count);

  /** Puts each row's id, or {@link KeyTable#ABSENT}, in the array. */
  void find(CodedKeys rows, int[] ids);

  /**
   * Puts each row's id in the array, adding the keys that are new.
   *
   * @return false if the rows may not fit this index, which may have added the first of them
   */
  boolean insert(CodedKeys rows, int[] ids);

  long bytes();
}
