package dev.coppice.storage.column;

/**
 * A way to test codes, whatever the rows that are NULL hold. The loops of its kinds are where a
 * star query spends most of its time, and none of them branches on the data.
 */
sealed interface CodeTest permits CodesInRange, CodesInBits, CodedTest.CodesInSet {
  /** See {@link RowTest#cost}. */
  double cost();

  void narrow(RowList rows);
}
