package dev.coppice.engine.accumulator;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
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
import org.jspecify.annotations.Nullable;

/**
 * APPROX_COUNT_DISTINCT. A group lists its values' hashes while they are few, and then keeps a
 * sketch of 4 KB with a standard error of 1.2%. Neither depends on the order of the rows.
 */
public final class ApproximateDistinct implements Accumulator {
  private static final int PRECISION = 12;
  private static final int MOST_LISTED = 256;
  private static final byte[] NO_REGISTERS = new byte[1 << PRECISION];
  private static final long[] NO_HASHES = new long[0];

  private final List<Counter> counters = new ArrayList<>();
  private long arrayBytes;

  /** For each group, the registers of its sketch. */
  private byte[][] registers = new byte[0][];

  private final class Counter {
    private static final int BYTES = 64;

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
    if (registers.length < counters.size()) {
      int known = registers.length;
      registers = Arrays.copyOf(registers, Math.max(counters.size(), 2 * known));
      Arrays.fill(registers, known, registers.length, NO_REGISTERS);
    }
    int[] ids = groups.ids();
    long[] hashes = hashesOf(arguments.get(0));
    int[] rows = new int[ids.length];
    int count = rowsThatCount(registers, ids, hashes, rows);
    for (int at = 0; at < count; at++) {
      int row = rows[at];
      Counter counter = counters.get(ids[row]);
      counter.add(hashes[row]);
      if (counter.sketch != null) {
        registers[ids[row]] = counter.sketch.getState();
      }
    }
  }

  /**
   * Lists the rows that may change their sketch, which are soon very few. The first bits of a hash
   * choose a register. Its upper six bits record the most zeros that have led the rest of any hash,
   * and it ignores a hash that has over two zeros less.
   */
  private static int rowsThatCount(byte[][] registers, int[] ids, long[] hashes, int[] rows) {
    int count = 0;
    for (int row = 0; row < ids.length; row++) {
      int register = registers[ids[row]][(int) (hashes[row] >>> -PRECISION)] & 0xFF;
      int mostZeros = (register >>> 2) - (PRECISION - 1);
      rows[count] = row;
      count += (mostZeros - 3 - Long.numberOfLeadingZeros(hashes[row] << PRECISION)) >>> 31;
    }
    return count;
  }

  /** A number has one hash, whether its batch is of longs or of 128 bits. */
  private static long[] hashesOf(Vector values) {
    long[] hashes = new long[values.size()];
    if (values instanceof LongVector longs) {
      long[] numbers = longs.values();
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = hash(numbers[row]);
      }
    } else if (values instanceof WideVector wide) {
      long[] lows = wide.lows();
      Arrays.setAll(hashes, row -> hash(lows[row] + mix(wide.highs()[row] ^ (lows[row] >> 63))));
    } else if (values instanceof DoubleVector doubles) {
      double[] numbers = doubles.values();
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = hash(RowSorter.orderedBits(numbers[row]));
      }
    } else {
      TextArray entries = ((TextVector) values).entries();
      int[] codes = ((TextVector) values).codes();
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = entries.hash(codes[row]);
      }
    }
    return hashes;
  }

  /** Different longs have different hashes, so a few are counted exactly. */
  private static long hash(long value) {
    return mix((value + 1) * 0x9E3779B97F4A7C15L);
  }

  /** SplitMix64's permutation of the longs, which keeps 0. */
  private static long mix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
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
