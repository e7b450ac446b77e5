package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** Reduces longs with an associative and commutative operator, for BIT_AND and the like. */
public final class LongFold implements Accumulator {
  private final DataType type;
  private final LongBinaryOperator operator;

  private long[] totals = new long[0];
  private boolean[] seen = new boolean[0];

  /** The result is NULL for a group of no rows. */
  public LongFold(DataType type, LongBinaryOperator operator) {
    this.type = type;
    this.operator = operator;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    fit(groups);
    int[] ids = groups.ids();
    long[] values = ((LongVector) arguments.get(0)).values();
    for (int row = 0; row < ids.length; row++) {
      add(ids[row], values[row]);
    }
  }

  private void add(int group, long value) {
    totals[group] = seen[group] ? operator.applyAsLong(totals[group], value) : value;
    seen[group] = true;
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    fit(groups);
    LongFold theirs = (LongFold) other;
    for (int at = 0; at < sources.length; at++) {
      if (sources[at] < theirs.seen.length && theirs.seen[sources[at]]) {
        add(groups.ids()[at], theirs.totals[sources[at]]);
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    fit(GroupIds.none(groupCount));
    boolean[] nulls = GroupIds.unseen(seen, groupCount);
    return new LongVector(type, totals, groupCount, nulls);
  }

  @Override
  public long bytes() {
    return 9L * totals.length;
  }

  private void fit(GroupIds groups) {
    totals = groups.fit(totals);
    seen = groups.fit(seen);
  }
}
