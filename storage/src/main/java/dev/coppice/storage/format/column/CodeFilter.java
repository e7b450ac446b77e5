package dev.coppice.storage.format.column;

/**
 * A way to test codes, whatever the rows that are NULL hold. The loops of its kinds are where a
 * star query spends most of its time, and none of them branches on the data.
 */
sealed interface CodeFilter
    permits CodeRangeFilter, CodeBitSetFilter, CodedColumnFilter.CodesInSet {
  /** See {@link RowFilter#cost}. */
  double cost();

  void narrow(SelectionVector rows);
}
