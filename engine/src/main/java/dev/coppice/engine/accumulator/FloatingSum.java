package dev.coppice.engine.accumulator;

import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.kernel.number.Int128;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * SUM of a floating NUMBER. A group's total is exact until its end, so the order of the rows makes
 * no difference: it is a 128-bit count at the finest scale so far, and whatever outgrew that.
 */
final class FloatingSum implements AlgebraicAccumulator {
  private long[] highs = new long[0];
  private long[] lows = new long[0];
  private long[] scales = new long[0];
  private boolean[] seen = new boolean[0];
  private final Map<Integer, BigDecimal> outgrown = new HashMap<>();

  private final Int128 total = new Int128();
  private final Int128 term = new Int128();

  @Override
  public DataType type() {
    return DataType.NUMBER;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    fit(groups);
    WideVector values = WideVector.of(arguments.get(0));
    int[] ids = groups.ids();
    for (int row = 0; row < ids.length; row++) {
      addTerm(ids[row], term.load(values, row));
    }
  }

  private void addTerm(int group, int termScale) {
    long termHigh = term.high();
    long termLow = term.low();
    int scale = Math.max(termScale, (int) scales[group]);
    total.set(highs[group], lows[group], false);
    total.shift(scale - (int) scales[group]).add(term.shift(scale - termScale));
    if (total.overflowed()) {
      outgrown.put(group, totalOf(group));
      total.set(termHigh, termLow, false);
      scale = termScale;
    }
    highs[group] = total.high();
    lows[group] = total.low();
    scales[group] = scale;
    seen[group] = true;
  }

  private BigDecimal totalOf(int group) {
    total.set(highs[group], lows[group], false);
    BigDecimal count = total.toBigDecimal((int) scales[group]);
    return outgrown.isEmpty() ? count : count.add(outgrown.getOrDefault(group, BigDecimal.ZERO));
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    fit(groups);
    FloatingSum theirs = (FloatingSum) other;
    for (int at = 0; at < sources.length; at++) {
      int source = sources[at];
      if (source < theirs.seen.length && theirs.seen[source]) {
        term.set(theirs.highs[source], theirs.lows[source], false);
        addTerm(groups.ids()[at], (int) theirs.scales[source]);
        BigDecimal more = theirs.outgrown.get(source);
        if (more != null) {
          outgrown.merge(groups.ids()[at], more, BigDecimal::add);
        }
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    fit(GroupIds.none(groupCount));
    boolean[] nulls = GroupIds.unseen(seen, groupCount);
    return ExactArithmetic.collect(DataType.NUMBER, groupCount, nulls, this::totalOf);
  }

  @Override
  public long bytes() {
    return 25L * seen.length + 150L * outgrown.size();
  }

  private void fit(GroupIds groups) {
    highs = groups.fit(highs);
    lows = groups.fit(lows);
    scales = groups.fit(scales);
    seen = groups.fit(seen);
  }
}
