package dev.coppice.engine.runtime.spill;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.util.Arrays;

/**
 * The rows of a batch, by the bucket that their key hashes to. Equal keys of one working type go to
 * the same bucket, in whatever batch they come.
 */
public final class PartitionedBatch {
  public static final int BUCKETS = 256;

  /** Not the multiplier of the hash tables, whose slots a bucket's keys must still spread over. */
  private static final long SCRAMBLE = 0xD6E8_FEB8_6659_FD93L;

  private static final long NULL_WORD = 0x2545_F491_4F6C_DD1DL;

  private final int[] starts = new int[BUCKETS + 1];
  private final int[] rowsByBucket;

  /** The depth is how often the rows have been partitioned before; each hashes differently. */
  public PartitionedBatch(Batch keys, int depth) {
    long[] hashes = new long[keys.size()];
    Arrays.fill(hashes, depth * SCRAMBLE);
    for (Vector column : keys.columns()) {
      long[] words = wordsOf(column);
      boolean[] nulls = column.nulls();
      for (int row = 0; row < hashes.length; row++) {
        long mixed =
            (hashes[row] + (nulls != null && nulls[row] ? NULL_WORD : words[row])) * SCRAMBLE;
        hashes[row] = (mixed ^ mixed >>> 32) * SCRAMBLE;
      }
    }
    int[] buckets = new int[hashes.length];
    for (int row = 0; row < buckets.length; row++) {
      buckets[row] = (int) (hashes[row] >>> 56);
    }
    rowsByBucket = RowSorter.bySlot(buckets, starts);
  }

  /** The rows of one bucket, ascending. */
  public int[] rowsOf(int bucket) {
    return Arrays.copyOfRange(rowsByBucket, starts[bucket], starts[bucket + 1]);
  }

  /** A long for each row that is the same for equal values. */
  private static long[] wordsOf(Vector column) {
    if (column instanceof LongVector longs) {
      return longs.values();
    } else if (column instanceof WideVector wide) {
      long[] words = new long[column.size()];
      long[] lows = wide.lows();
      Arrays.setAll(words, row -> lows[row] + SCRAMBLE * (wide.highs()[row] ^ (lows[row] >> 63)));
      return words;
    } else if (column instanceof DoubleVector doubles) {
      long[] words = new long[column.size()];
      Arrays.setAll(words, row -> RowSorter.orderedBits(doubles.values()[row]));
      return words;
    }
    TextArray entries = ((TextVector) column).entries();
    int[] codes = ((TextVector) column).codes();
    boolean byEntry = entries.size() < column.size();
    long[] hashes = new long[byEntry ? entries.size() : column.size()];
    Arrays.setAll(hashes, at -> TextInterner.hash(entries, byEntry ? at : codes[at]));
    return byEntry ? RowNumbers.take(hashes, codes, column.size()) : hashes;
  }
}
