package dev.coppice.engine.statistics;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.format.column.SelectionVector;
import java.util.SplittableRandom;

/**
 * A stratified sample of a segment's live rows: one at random from each of equal runs, so that
 * neither order nor a period in the data misleads. The same segment gives the same rows.
 */
final class RowSample {
  private final Segment segment;
  private final double stratumRows;
  private final SplittableRandom random;
  private final int[] picked;
  private final SelectionVector rows = new SelectionVector(Batch.TARGET_SIZE);
  private long drawn;

  RowSample(Segment segment, double fraction, long seed, int rowsAtOnce) {
    this.picked = new int[rowsAtOnce];
    this.segment = segment;
    this.stratumRows = 1 / fraction;
    this.random = new SplittableRandom(seed);
  }

  boolean hasMore() {
    return start(drawn) < segment.rowCount();
  }

  private long start(long number) {
    return (long) ((double) number * stratumRows);
  }

  /** The next rows, which may be none. They are good until the next call. */
  SelectionVector next() {
    boolean anyDeleted = !segment.deleted().isEmpty();
    if (stratumRows == 1 && !anyDeleted) {
      int count = (int) Math.min(picked.length, segment.rowCount() - drawn);
      rows.setRun((int) drawn, count);
      drawn += count;
      return rows;
    }
    int count = 0;
    for (int draws = 0; draws < picked.length && hasMore(); draws++) {
      long start = start(drawn++);
      long row = start + (long) (random.nextDouble() * (double) (start(drawn) - start));
      if (row < segment.rowCount() && !(anyDeleted && segment.deleted().contains((int) row))) {
        picked[count++] = (int) row;
      }
    }
    rows.setListed(picked, 0, count);
    return rows;
  }
}
