package dev.coppice.engine.statistics;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.statistics.preference.MethodOpt;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.ColumnHistogram;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.statistics.ColumnSummary;
import dev.coppice.storage.statistics.histogram.Histogram;
import dev.coppice.storage.statistics.histogram.PackedHistogram;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the histogram of one column of one leaf, in steps that each take a few milliseconds at
 * most.
 */
final class HistogramBuilder implements AutoCloseable {
  /** One histogram to be made, from a percentage of the rows; 0 leaves that open. */
  record Job(Partition leaf, int column, MethodOpt.Size size, double percent) {}

  /** What is sorted at once. It is also the size of a sample that is left open. */
  private static final int CHUNK_ROWS = 1 << 15;

  private static final long CHUNK_BYTES = 2 << 20;

  /** Long texts are read fewer at a time. */
  private static final long READ_BYTES = 1 << 18;

  /** A smaller sample saves nothing. */
  private static final int LEAST_SAMPLE = 2048;

  /** The buckets of the parts so far, at which they are merged into a quarter as many. */
  private static final int MOST_WAITING = 1 << 14;

  /** A bucket with a short text as its end. */
  private static final int BUCKET_BYTES = 128;

  /** Buckets of equal depth that a table's leaves share for one column, and each one's least. */
  private static final int SHARED_BUCKETS = 1 << 13;

  private static final int LEAST_BUCKETS = 16;

  /** How many times more a leaf may keep if that lists all its values. */
  private static final int FREQUENCY_ALLOWANCE = 4;

  private final Job job;
  private final DataType type;
  private final DataFiles files;
  private final MemoryAccount.Reservation memory;
  private final double distinct;
  private final double fraction;
  private final List<Histogram> parts = new ArrayList<>();
  private final List<Vector> chunk = new ArrayList<>();
  private int chunkRows;
  private long chunkBytes;
  private int waitingBuckets;
  private long sampleRows;
  private int nextSegment;
  private @Nullable SegmentSample current;

  private record SegmentSample(
      OpenSegment open, StoredColumn column, RowSample sample, @Nullable CodeCounts codes) {}

  HistogramBuilder(Job job, Table table, DataFiles files, MemoryAccount.Reservation memory) {
    this.job = job;
    this.files = files;
    this.memory = memory;
    List<Segment> segments = job.leaf().segments();
    type = table.workingType(job.column(), segments);
    distinct = ColumnSummary.of(segments, job.column()).distinct();
    fraction = fraction();
  }

  /** With no percentage given, a column of few values is read whole: that is exact and quick. */
  private double fraction() {
    double rows = (double) job.leaf().rowCount();
    if (job.percent() > 0) {
      return Math.min(1, Math.max(job.percent() / 100, LEAST_SAMPLE / rows));
    }
    return distinct <= job.size().buckets() ? 1 : Math.min(1, CHUNK_ROWS / rows);
  }

  /** Returns false if there was nothing left to read. */
  boolean step() {
    if (waitingBuckets > MOST_WAITING) {
      Histogram merged = Histogram.merge(parts).reducedTo(MOST_WAITING / 4);
      parts.clear();
      waitingBuckets = 0;
      addPart(merged);
    } else if (chunkRows > CHUNK_ROWS || chunkBytes >= CHUNK_BYTES) {
      sortChunk();
    } else if (current == null) {
      if (nextSegment == job.leaf().segments().size()) {
        sortChunk();
        return false;
      }
      current = open(job.leaf().segments().get(nextSegment++));
    } else if (current.sample().hasMore()) {
      read(current);
    } else {
      if (current.codes() != null) {
        addPart(current.codes().histogram(type, job.size().buckets()));
      }
      close();
    }
    return true;
  }

  private SegmentSample open(Segment segment) {
    OpenSegment open = new OpenSegment(segment, files);
    try {
      StoredColumn column = open.column(job.column());
      int rowsAtOnce =
          (int) Math.min(Batch.TARGET_SIZE, 1 + READ_BYTES / (1 + column.textBytesPerRow()));
      return new SegmentSample(
          open,
          column,
          new RowSample(
              segment, fraction, (long) segment.file().footerChecksum() + nextSegment, rowsAtOnce),
          column instanceof CodedColumn coded
                  && CodeCounts.suit(coded, (long) (fraction * segment.rowCount()))
              ? new CodeCounts(coded)
              : null);
    } catch (RuntimeException | Error e) {
      open.close();
      throw e;
    }
  }

  private void read(SegmentSample from) {
    SelectionVector rows = from.sample().next();
    sampleRows += rows.size();
    if (rows.size() == 0) {
      return;
    } else if (from.codes() != null) {
      from.codes().add(rows);
      return;
    }
    Vector values = from.column().read(rows, type);
    chunk.add(values);
    chunkRows += values.size();
    chunkBytes += values.bytes();
    reserve();
  }

  private void sortChunk() {
    if (!chunk.isEmpty()) {
      Histogram part = Histogram.of(Vectors.concat(type, chunk), job.size().buckets());
      chunk.clear();
      chunkRows = 0;
      chunkBytes = 0;
      addPart(part);
    }
  }

  private void addPart(Histogram part) {
    parts.add(part);
    waitingBuckets += part.buckets().size();
    reserve();
  }

  /**
   * Sorting copies the chunk and ranks its rows, and merging copies the buckets. Both are bounded,
   * so this is the least that a gather can work with.
   */
  private void reserve() {
    memory.resizeAsFarAsFree(4 * chunkBytes + 2L * BUCKET_BYTES * waitingBuckets);
  }

  /** The more leaves a table has, the coarser each one's histogram can be. */
  ColumnHistogram finish(long leafCount) {
    Histogram all = Histogram.merge(parts);
    long buckets = Math.max(LEAST_BUCKETS, SHARED_BUCKETS / leafCount);
    boolean missedValues =
        fraction < 1 && !(all.isFrequency() && all.buckets().size() >= 0.9 * distinct);
    if (!missedValues
        && all.isFrequency()
        && all.buckets().size() <= FREQUENCY_ALLOWANCE * buckets) {
      buckets *= FREQUENCY_ALLOWANCE;
    }
    Histogram reduced = all.reducedTo((int) Math.min(job.size().buckets(), buckets));
    return new ColumnHistogram(
        job.size().buckets(),
        job.size().onlyIfSkewed(),
        job.percent(),
        sampleRows,
        PackedHistogram.of(missedValues ? reduced.withoutChanceRepeats() : reduced));
  }

  @Override
  public void close() {
    if (current != null) {
      current.open().close();
      current = null;
    }
  }
}
