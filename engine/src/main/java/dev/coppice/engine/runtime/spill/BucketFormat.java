package dev.coppice.engine.runtime.spill;

import static dev.coppice.engine.runtime.spill.PartitionedBatch.BUCKETS;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.util.ArrayList;
import java.util.List;

/**
 * How some rows are laid out as a piece of bytes for each bucket. A piece has its count of rows,
 * then each column as an array of numbers no wider than they need be, and then the bytes of texts.
 */
record BucketFormat(List<Column> columns) {
  enum Kind {
    LONG,
    WIDE,
    DOUBLE,
    /** Ids in a dictionary that stays in memory. */
    CODED_TEXT,
    /** Lengths, with the bytes further on. */
    PLAIN_TEXT
  }

  /** The width is that of one number, in bytes. */
  record Column(DataType type, Kind kind, int width, boolean hasNulls) {
    private int bytesPerRow() {
      return (kind == Kind.WIDE ? 2 * width : width) + (hasNulls ? 1 : 0);
    }
  }

  /**
   * The format that some batches need.
   *
   * @param dictionaries for each column; one takes on the texts if they are few
   * @param dictionaryBytes how large a dictionary may become
   */
  static BucketFormat of(
      List<DataType> types,
      List<Batch> batches,
      List<TextInterner> dictionaries,
      long dictionaryBytes) {
    List<Column> columns = new ArrayList<>();
    for (DataType type : types) {
      int at = columns.size();
      List<Vector> vectors = batches.stream().map(batch -> batch.column(at)).toList();
      boolean hasNulls = vectors.stream().anyMatch(each -> each.nulls() != null);
      if (vectors.get(0) instanceof TextVector) {
        boolean isCoded = areFew(vectors, dictionaryBytes - dictionaries.get(at).bytes());
        Kind kind = isCoded ? Kind.CODED_TEXT : Kind.PLAIN_TEXT;
        columns.add(new Column(type, kind, Integer.BYTES, hasNulls));
      } else if (vectors.get(0) instanceof DoubleVector) {
        columns.add(new Column(type, Kind.DOUBLE, Long.BYTES, hasNulls));
      } else if (vectors.stream().anyMatch(WideVector.class::isInstance)) {
        columns.add(new Column(type, Kind.WIDE, Long.BYTES, hasNulls));
      } else {
        columns.add(new Column(type, Kind.LONG, widthOf(vectors), hasNulls));
      }
    }
    return new BucketFormat(columns);
  }

  private static boolean areFew(List<Vector> texts, long room) {
    long rows = 0;
    long entries = 0;
    long bytes = 0;
    TextArray last = null;
    for (Vector each : texts) {
      TextArray own = ((TextVector) each).entries();
      rows += each.size();
      entries += own == last ? 0 : own.size();
      bytes += own == last ? 0 : own.byteCount() + 3L * Long.BYTES * own.size();
      last = own;
    }
    return entries <= rows / 4 && bytes <= room;
  }

  private static int widthOf(List<Vector> numbers) {
    int bits = 0;
    for (Vector each : numbers) {
      LongVector longs = (LongVector) each;
      boolean isUnknown = longs.bits() == LongVector.ALL_BITS && bits < Integer.SIZE;
      bits = Math.max(bits, (isUnknown ? longs.measured() : longs).bits());
    }
    return Integer.highestOneBit(Math.max(1, 2 * (bits / Byte.SIZE)));
  }

  /** How many bytes each bucket's piece takes. */
  long[] pieceBytes(Scatter.Places rows) {
    int perRow = columns.stream().mapToInt(Column::bytesPerRow).sum();
    long[] bytes = new long[BUCKETS];
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      long count = rows.countOf(bucket);
      bytes[bucket] = count == 0 ? 0 : Integer.BYTES + count * perRow;
    }
    for (int column = 0; column < columns.size(); column++) {
      if (columns.get(column).kind == Kind.PLAIN_TEXT) {
        rows.addTextBytes(column, bytes);
      }
    }
    return bytes;
  }
}
