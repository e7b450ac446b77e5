package dev.coppice.engine.accumulator;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * APPROX_COUNT_DISTINCT. A group lists its values' hashes while they are few, and then keeps a
 * sketch of 4 KB with a standard error of 1.2%. Neither depends on the order of the rows.
 */
public final class ApproximateDistinct implements Accumulator {
  private static final Hasher64 HASHER = Hashing.komihash5_0();
  private static final int PRECISION = 12;
  private static final int MOST_LISTED = 256;
  private static final long[] NO_HASHES = new long[0];

  private final List<Counter> counters = new ArrayList<>();
  private long arrayBytes;

  private final class Counter {
    private static final int BYTES = 56;

    /** In ascending order. */
    private long[] hashes = NO_HASHES;

    private int listed;
    private @Nullable UltraLogLog sketch;

    void add(long hash) {
      if (sketch != null) {
        sketch.add(hash);
        return;
      }
      int at = ~Arrays.binarySearch(hashes, 0, listed, hash);
      if (at >= 0 && listed == MOST_LISTED) {
        sketch().add(hash);
      } else if (at >= 0) {
        if (listed == hashes.length) {
          resize(Math.max(2, 2 * listed));
        }
        System.arraycopy(hashes, at, hashes, at + 1, listed++ - at);
        hashes[at] = hash;
      }
    }

    void add(Counter other) {
      if (other.sketch != null) {
        sketch().add(other.sketch);
      }
      for (int at = 0; at < other.listed; at++) {
        add(other.hashes[at]);
      }
    }

    long count() {
      return sketch == null ? listed : Math.round(sketch.getDistinctCountEstimate());
    }

    private UltraLogLog sketch() {
      if (sketch == null) {
        sketch = UltraLogLog.create(PRECISION);
        arrayBytes += 1 << PRECISION;
        while (listed > 0) {
          sketch.add(hashes[--listed]);
        }
        resize(0);
      }
      return sketch;
    }

    private void resize(int length) {
      arrayBytes += 8L * (length - hashes.length);
      hashes = Arrays.copyOf(hashes, length);
    }
  }

  @Override
  public DataType type() {
    return DataType.BIGINT;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    groups.fit(counters, Counter::new);
    int[] ids = groups.ids();
    IntToLongFunction hashes = hashesOf(arguments.get(0));
    for (int row = 0; row < ids.length; row++) {
      counters.get(ids[row]).add(hashes.applyAsLong(row));
    }
  }

  /** A number has one hash, whether its batch is of longs or of 128 bits. */
  private static IntToLongFunction hashesOf(Vector values) {
    if (values instanceof LongVector longs) {
      return row -> HASHER.hashLongLongToLong(longs.values()[row] >> 63, longs.values()[row]);
    } else if (values instanceof WideVector wide) {
      return row -> HASHER.hashLongLongToLong(wide.highs()[row], wide.lows()[row]);
    } else if (values instanceof DoubleVector doubles) {
      return row -> HASHER.hashLongToLong(RowSorter.orderedBits(doubles.values()[row]));
    }
    TextArray entries = ((TextVector) values).entries();
    int[] codes = ((TextVector) values).codes();
    return row ->
        HASHER.hashBytesToLong(
            entries.bytes(), entries.start(codes[row]), entries.length(codes[row]));
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    groups.fit(counters, Counter::new);
    List<Counter> theirs = ((ApproximateDistinct) other).counters;
    for (int at = 0; at < sources.length; at++) {
      if (sources[at] < theirs.size()) {
        counters.get(groups.ids()[at]).add(theirs.get(sources[at]));
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    GroupIds.none(groupCount).fit(counters, Counter::new);
    return new LongVector(
        type(), counters.stream().mapToLong(Counter::count).toArray(), groupCount, null);
  }

  @Override
  public long bytes() {
    return arrayBytes + (long) Counter.BYTES * counters.size();
  }
}
