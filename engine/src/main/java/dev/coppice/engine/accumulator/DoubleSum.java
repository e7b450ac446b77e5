package dev.coppice.engine.accumulator;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.DoubleVector;
import dev.coppice.storage.vector.Vector;
import java.util.List;

/** SUM of doubles, with Neumaier's compensation, so that the order of the rows hardly matters. */
public final class DoubleSum implements Accumulator {
  private double[] sums = new double[0];
  private double[] errors = new double[0];
  private boolean[] seen = new boolean[0];

  @Override
  public DataType type() {
    return DataType.DOUBLE;
  }

  @Override
  public void add(Groups groups, List<Vector> arguments) {
    fit(groups);
    int[] ids = groups.ids();
    double[] values = ((DoubleVector) arguments.get(0)).values();
    for (int row = 0; row < ids.length; row++) {
      add(ids[row], values[row]);
    }
  }

  private void add(int group, double value) {
    double before = sums[group];
    double after = before + value;
    if (Double.isFinite(after)) {
      errors[group] +=
          Math.abs(before) >= Math.abs(value) ? (before - after) + value : (value - after) + before;
    } else if (Double.isFinite(before) && Double.isFinite(value)) {
      throw new CoppiceException(
          ErrorCode.OVERFLOW, "numeric overflow: a SUM is too large for DOUBLE");
    }
    sums[group] = after;
    seen[group] = true;
  }

  @Override
  public void merge(Groups groups, Accumulator other, int[] sources) {
    fit(groups);
    DoubleSum theirs = (DoubleSum) other;
    for (int at = 0; at < sources.length; at++) {
      int source = sources[at];
      if (source < theirs.seen.length && theirs.seen[source]) {
        add(groups.ids()[at], theirs.sums[source]);
        errors[groups.ids()[at]] += theirs.errors[source];
      }
    }
  }

  @Override
  public DoubleVector result(int groupCount) {
    fit(Groups.none(groupCount));
    boolean[] nulls = new boolean[groupCount];
    for (int group = 0; group < groupCount; group++) {
      nulls[group] = !seen[group];
      sums[group] += errors[group];
    }
    return new DoubleVector(sums, groupCount, nulls);
  }

  @Override
  public long bytes() {
    return 17L * sums.length;
  }

  private void fit(Groups groups) {
    sums = groups.fit(sums);
    errors = groups.fit(errors);
    seen = groups.fit(seen);
  }
}
