package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** COUNT. */
public final class Count implements AlgebraicAccumulator {
  private long[] counts = new long[0];

  @Override
  public DataType type() {
    return DataType.BIGINT;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    counts = groups.fit(counts);
    if (groups.isSingle()) {
      counts[0] += groups.size();
    } else if (groups.isArranged()) {
      for (int group = 0; group < groups.groupCount(); group++) {
        counts[group] += groups.startOf(group + 1) - groups.startOf(group);
      }
    } else {
      for (int group : groups.ids()) {
        counts[group]++;
      }
    }
  }

  @Override
  public Partial partial() {
    return Partial.NONE;
  }

  @Override
  public void addPartials(GroupIds groups, Vector partials, long[] rows) {
    counts = groups.fit(counts);
    for (int at = 0; at < groups.size(); at++) {
      counts[groups.ids()[at]] += rows[at];
    }
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    counts = groups.fit(counts);
    long[] theirs = ((Count) other).counts;
    for (int at = 0; at < sources.length; at++) {
      counts[groups.ids()[at]] += sources[at] < theirs.length ? theirs[sources[at]] : 0;
    }
  }

  @Override
  public LongVector result(int groupCount) {
    return new LongVector(DataType.BIGINT, Arrays.copyOf(counts, groupCount), groupCount, null);
  }

  @Override
  public long bytes() {
    return 8L * counts.length;
  }
}
