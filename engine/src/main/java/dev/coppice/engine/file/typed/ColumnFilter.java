package dev.coppice.engine.file.typed;

import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.kernel.ValueTest;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.vector.Vector;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thread's test of one column against a set, on ever smaller pieces of a run. */
final class ColumnFilter {
  private final int slot;
  private final ScannedColumn column;
  private final ValueTest test;
  private Iterator<Zone> pages = Collections.emptyIterator();
  private long pageEnd;
  private Overlap ofPage = Overlap.SOME;
  private @Nullable Vector dictionary;
  private boolean dictionaryMatches;
  private double cost;
  private long tested;
  private long passed;

  /** The slot is the column's place among those that the scan reads. */
  ColumnFilter(int slot, ScannedColumn column, ValueSet values) {
    this.slot = slot;
    this.column = column;
    this.test = new ValueTest(values);
  }

  int slot() {
    return slot;
  }

  Overlap overlap(Zone zone) {
    return zone.overlap(test.set(), column.converter());
  }

  /** Starts a run, whose pages are none if the file has no index of them. */
  void start(List<Zone> index, long bytesPerRow) {
    pages = index.iterator();
    pageEnd = index.isEmpty() ? Long.MAX_VALUE : 0;
    ofPage = Overlap.SOME;
    cost = 1.0 + bytesPerRow;
  }

  /** How much of the page that holds a row is in the set. Rows are asked about in order. */
  Overlap overlapOfPageAt(long row) {
    while (row >= pageEnd) {
      Zone page = pages.next();
      pageEnd += page.rows();
      ofPage = row < pageEnd ? overlap(page) : ofPage;
    }
    return ofPage;
  }

  /** The row after that page. */
  long pageEnd() {
    return pageEnd;
  }

  /** How many rows from one on are coded by a dictionary that has no value of the set. */
  long ruledOutFrom(long row) {
    TypedFile.Coded coded = test.set().containsNull() ? null : column.codedAt(row);
    if (coded == null) {
      return 0;
    } else if (coded.dictionary() != dictionary) {
      dictionary = coded.dictionary();
      Map<Integer, FileBatch.Fault> faults = new HashMap<>();
      dictionaryMatches =
          test.passing(column.converter().converted(dictionary, faults)).length > 0
              || !faults.isEmpty();
    }
    return dictionaryMatches ? 0 : coded.rows();
  }

  int[] passing(Vector values) {
    int[] rows = test.passing(values);
    tested += values.size();
    passed += rows.length;
    return rows;
  }

  double costPerRejection() {
    return cost * (tested + 2.0) / (tested - passed + 1.0);
  }
}
