package dev.coppice.engine.runtime.spill;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
    this(bucketsOf(keys, depth));
  }

  PartitionedBatch(int[] bucketOfRow) {
    rowsByBucket = RowSorter.bySlot(bucketOfRow, starts);
  }

  /** Each row's bucket. */
  public static int[] bucketsOf(Batch keys, int depth) {
    int[] hashes = new int[keys.size()];
    Arrays.fill(hashes, depth * (int) SCRAMBLE);
    for (Vector column : keys.columns()) {
      mix(wordsOf(column), column.nulls(), hashes);
    }
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] >>>= Integer.SIZE - Byte.SIZE;
    }
    return hashes;
  }

  private static void mix(long[] words, boolean @Nullable [] nulls, int[] hashes) {
    if (nulls == null) {
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = mix(hashes[row], words[row]);
      }
      return;
    }
    for (int row = 0; row < hashes.length; row++) {
      long isNull = -(nulls[row] ? 1 : 0);
      hashes[row] = mix(hashes[row], (words[row] & ~isNull) | (NULL_WORD & isNull));
    }
  }

  private static int mix(int hash, long word) {
    long mixed = (word + hash) * SCRAMBLE;
    return (int) (((mixed ^ mixed >>> 32) * SCRAMBLE) >>> 32);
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
    for (int at = 0; at < hashes.length; at++) {
      hashes[at] = entries.hash(byEntry ? at : codes[at]);
    }
    return byEntry ? RowNumbers.take(hashes, codes, column.size()) : hashes;
  }
}
