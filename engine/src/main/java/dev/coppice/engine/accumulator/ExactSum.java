package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigInteger;
import java.util.List;

/**
 * SUM of exact numbers. A group's total is {@code carries * 2^64 + sums}: the sum wraps around, and
 * the rare wrap is counted, so that a 128-bit total costs one addition for each row.
 */
public final class ExactSum implements AlgebraicAccumulator {
  private static final int OFTEN_WRAPPING_BITS = 58;

  private final DataType type;
  private long[] sums = new long[0];
  private long[] carries = new long[0];
  private boolean[] seen = new boolean[0];

  /** No group's sum is larger. */
  private double largest;

  private boolean isZeroForNoRows;

  ExactSum(DataType type) {
    this.type = type;
  }

  /** COUNT_IF. */
  public static Accumulator ofTruths() {
    ExactSum count = new ExactSum(DataType.BIGINT);
    count.isZeroForNoRows = true;
    return count;
  }

  /** The sum for arguments of a working type, and a result of a declared one. */
  public static Accumulator of(DataType argument, DataType declared) {
    if (declared.kind() == TypeKind.DAYS) {
      return new DaysSum();
    }
    DataType type = declared.narrowedToScale(argument.scale());
    return type.isFloating() ? new FloatingSum() : new ExactSum(type);
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    fit(groups);
    int[] ids = groups.ids();
    if (arguments.get(0) instanceof WideVector wide) {
      addWide(ids, wide.highs(), wide.lows());
      return;
    }
    LongVector longs = (LongVector) arguments.get(0);
    if (longs.bits() > OFTEN_WRAPPING_BITS) {
      longs = longs.measured();
      if (longs.bits() > OFTEN_WRAPPING_BITS) {
        addWide(ids, WideVector.of(longs).highs(), longs.values());
        return;
      }
    }
    largest += Math.scalb((double) ids.length, longs.bits());
    long[] values = longs.values();
    boolean inRegisters = (groups.isSingle() || groups.isArranged()) && totalFits(longs);
    if (inRegisters && groups.isSingle()) {
      add(0, total(values, ids.length));
    } else if (inRegisters) {
      for (int group = 0; group < groups.groupCount(); group++) {
        int from = groups.startOf(group);
        int to = groups.startOf(group + 1);
        if (from < to) {
          add(group, total(values, groups.rowsByGroup(), from, to));
        }
      }
    } else if (largest < 0x1p62) {
      addWithoutWrapping(ids, values, sums, seen);
    } else {
      for (int row = 0; row < ids.length; row++) {
        add(ids[row], values[row]);
      }
    }
  }

  /** With no branch on what it loads, the processor waits for many cache misses at once. */
  private static void addWithoutWrapping(int[] ids, long[] values, long[] sums, boolean[] seen) {
    for (int row = 0; row < ids.length; row++) {
      sums[ids[row]] += values[row];
      seen[ids[row]] = true;
    }
  }

  /** Such sums wrap too often for a branch. */
  private void addWide(int[] ids, long[] highs, long[] lows) {
    largest = Double.POSITIVE_INFINITY;
    for (int row = 0; row < ids.length; row++) {
      int group = ids[row];
      long low = lows[row];
      long before = sums[group];
      long after = before + low;
      long wrap = (((before ^ after) & (low ^ after)) >> 63) & (low >> 63 | 1);
      sums[group] = after;
      seen[group] = true;
      carry(group, highs[row] + (low >>> 63) + wrap);
    }
  }

  private static boolean totalFits(LongVector longs) {
    int room = LongVector.ALL_BITS - LongVector.bitsOf(longs.size());
    return longs.bits() <= room || longs.measured().bits() <= room;
  }

  /** Two totals, as one addition must wait for the last. */
  private static long total(long[] values, int count) {
    int half = count / 2;
    long first = count % 2 == 0 ? 0 : values[count - 1];
    long second = 0;
    for (int row = 0; row < half; row++) {
      first += values[row];
      second += values[half + row];
    }
    return first + second;
  }

  private static long total(long[] values, int[] rows, int from, int to) {
    long total = 0;
    for (int at = from; at < to; at++) {
      total += values[rows[at]];
    }
    return total;
  }

  private void add(int group, long value) {
    long before = sums[group];
    long after = before + value;
    sums[group] = after;
    seen[group] = true;
    if (((before ^ after) & (value ^ after)) < 0) {
      carry(group, Long.signum(value));
    }
  }

  private void carry(int group, long amount) {
    try {
      carries[group] = Math.addExact(carries[group], amount);
    } catch (ArithmeticException e) {
      throw overflow();
    }
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    fit(groups);
    ExactSum theirs = (ExactSum) other;
    largest += theirs.largest * Math.max(1, sources.length);
    for (int at = 0; at < sources.length; at++) {
      int source = sources[at];
      if (source < theirs.seen.length && theirs.seen[source]) {
        add(groups.ids()[at], theirs.sums[source]);
        carry(groups.ids()[at], theirs.carries[source]);
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    fit(GroupIds.none(groupCount));
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    boolean[] nulls = isZeroForNoRows ? null : GroupIds.unseen(seen, groupCount);
    for (int group = 0; group < groupCount; group++) {
      boolean wide = carries[group] != 0;
      carry(group, sums[group] >> 63);
      if (wide
          && (type.isInteger()
              || Decimals.toBigInteger(carries[group], sums[group]).abs().compareTo(limit) >= 0)) {
        throw overflow();
      }
    }
    return new WideVector(type, carries, sums, groupCount, nulls).narrowed();
  }

  @Override
  public long bytes() {
    return 17L * sums.length;
  }

  private void fit(GroupIds groups) {
    sums = groups.fit(sums);
    carries = groups.fit(carries);
    seen = groups.fit(seen);
  }

  private CoppiceException overflow() {
    return new CoppiceException(
        ErrorCode.OVERFLOW,
        "numeric overflow: a SUM has more than %s digits before the point; cast its argument to %s"
            .formatted(type.precision() - type.scale(), type.isInteger() ? "BIGINT" : "DOUBLE"));
  }
}
