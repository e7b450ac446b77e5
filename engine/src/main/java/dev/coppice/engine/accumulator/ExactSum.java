package dev.coppice.engine.accumulator;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Decimals;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.WideVector;
import java.math.BigInteger;
import java.util.List;

/**
 * SUM of exact numbers. A group's total is {@code carries * 2^64 + sums}: the sum wraps around, and
 * the rare wrap is counted, so that a 128-bit total costs one addition for each row.
 */
public final class ExactSum implements Accumulator {
  private final DataType type;
  private long[] sums = new long[0];
  private long[] carries = new long[0];
  private boolean[] seen = new boolean[0];

  public ExactSum(DataType type) {
    this.type = type;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void add(Groups groups, List<Vector> arguments) {
    fit(groups);
    int[] ids = groups.ids();
    if (arguments.get(0) instanceof WideVector wide) {
      for (int row = 0; row < ids.length; row++) {
        add(ids[row], wide.lows()[row]);
        carry(ids[row], wide.highs()[row] + (wide.lows()[row] >>> 63));
      }
      return;
    }
    long[] values = ((LongVector) arguments.get(0)).values();
    if (groups.isSingle()) {
      addAll(values, ids.length);
    } else if (groups.isArranged()) {
      for (int group = 0; group < groups.groupCount(); group++) {
        addRows(
            group, values, groups.rowsByGroup(), groups.startOf(group), groups.startOf(group + 1));
      }
    } else {
      for (int row = 0; row < ids.length; row++) {
        add(ids[row], values[row]);
      }
    }
  }

  /** Totals the values' upper and lower halves apart, as neither total can overflow. */
  private void addAll(long[] values, int count) {
    long uppers = 0;
    long lowers = 0;
    for (int row = 0; row < count; row++) {
      uppers += values[row] >> 32;
      lowers += values[row] & 0xFFFF_FFFFL;
    }
    addHalves(0, uppers, lowers);
  }

  private void addRows(int group, long[] values, int[] rows, int from, int to) {
    long uppers = 0;
    long lowers = 0;
    for (int at = from; at < to; at++) {
      long value = values[rows[at]];
      uppers += value >> 32;
      lowers += value & 0xFFFF_FFFFL;
    }
    if (from < to) {
      addHalves(group, uppers, lowers);
    }
  }

  private void addHalves(int group, long uppers, long lowers) {
    add(group, lowers);
    add(group, uppers << 32);
    carry(group, (uppers >> 32) + ((uppers << 32) >>> 63));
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
  public void merge(Groups groups, Accumulator other, int[] sources) {
    fit(groups);
    ExactSum theirs = (ExactSum) other;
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
    fit(Groups.none(groupCount));
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    boolean[] nulls = new boolean[groupCount];
    for (int group = 0; group < groupCount; group++) {
      nulls[group] = !seen[group];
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

  private void fit(Groups groups) {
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
