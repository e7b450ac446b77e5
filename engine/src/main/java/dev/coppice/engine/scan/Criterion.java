package dev.coppice.engine.scan;

import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.column.RowTest;
import dev.coppice.storage.index.RowBits;
import dev.coppice.storage.segment.OpenSegment;
import dev.coppice.storage.set.Overlap;
import java.util.Map;
import java.util.Optional;

/** A condition of a scan, now that its values are known. */
sealed interface Criterion permits ColumnCriterion, Combination {
  /** Its place among the {@link Profile.ScanCounts#branches}. */
  int ordinal();

  /** Whether the plan lets indexes answer it. */
  boolean indexed();

  /** How much of the segment it admits, judged without opening the file. */
  Overlap overlap(Segment segment);

  /** Its test of the rows, for one thread. */
  RowTest test(OpenSegment open);

  /** Whether the indexes that it needs are stored, and so need not be built first. */
  boolean hasIndexFiles(Segment segment);

  /** Its rows in the indexes, unless more than the limit would have to be merged. */
  Optional<Lookup> find(OpenSegment open, int limit);

  /** Rows that indexes have counted, but not yet read. */
  interface Lookup {
    /** How many rows merging it reads. For one column, that is how many it has. */
    long cost();

    /** Reads the rows, and notes how many each criterion gave, by ordinal. */
    RowBits merge(int segmentRows, Map<Integer, Integer> given);
  }
}
