package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.index.RowBits;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.Map;
import java.util.Optional;

/** A condition of a scan, now that its values are known. */
public sealed interface ScanPredicate permits BloomPredicate, ColumnPredicate, CompoundPredicate {
  /** Its number among those of its scan, by which the rows that its index gives are counted. */
  int ordinal();

  /** Whether the plan lets indexes answer it. */
  default boolean indexed() {
    return false;
  }

  /** How much of the segment it admits, judged without opening the file. */
  Overlap overlap(Segment segment);

  /** Its test of the rows, for one thread. */
  RowFilter test(OpenSegment open);

  /** Whether the indexes that it needs are stored, and so need not be built first. */
  default boolean hasIndexFiles(Segment segment) {
    return false;
  }

  /** A guess at what starting with its rows costs, for which no index is read. */
  default double guessCost(OpenSegment open) {
    return Double.POSITIVE_INFINITY;
  }

  /** Its rows in the indexes, unless they very likely cost more than the budget. */
  default Optional<Lookup> find(OpenSegment open, double budget) {
    return Optional.empty();
  }

  /** Rows that indexes have found, but not yet read. */
  interface Lookup {
    /** What reading them costs, in the unit of {@link RowFilter#cost}. */
    double cost();

    /** Reads the rows into empty bits, and notes how many each predicate gave, by ordinal. */
    void fill(RowBits rows, int segmentRows, Map<Integer, Integer> given);
  }
}
