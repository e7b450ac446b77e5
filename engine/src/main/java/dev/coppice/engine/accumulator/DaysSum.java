package dev.coppice.engine.accumulator;

import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;

/** SUM of differences of timestamps. It adds microseconds, as three rounded thirds are no day. */
final class DaysSum implements AlgebraicAccumulator {
  private static final DataType MICROS = DataType.widestDecimal(0);

  private final ExactSum micros = new ExactSum(MICROS);

  @Override
  public DataType type() {
    return DataType.DAYS;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    micros.add(groups, List.of(microsOf(arguments.get(0))));
  }

  /** The sums are of microseconds. */
  @Override
  public void addPartials(GroupIds groups, Vector partials, long[] counts) {
    micros.add(groups, List.of(partials));
  }

  private static Vector microsOf(Vector days) {
    if (!(days instanceof LongVector longs) || days.type().scale() != DataType.DAYS.scale()) {
      return ExactArithmetic.multiply(days, Days.microsPerDay(days.size()), MICROS);
    }
    // 10^8 units are 864 microseconds, which spares the product its 128 bits.
    long[] counts = new long[days.size()];
    for (int row = 0; row < counts.length; row++) {
      long units = longs.values()[row];
      long rest = units % 100_000_000 * 864;
      counts[row] = units / 100_000_000 * 864 + Rounding.NEAREST.divide(rest, 100_000_000);
    }
    return new LongVector(MICROS, counts, counts.length, null);
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    micros.merge(groups, ((DaysSum) other).micros, sources);
  }

  @Override
  public Vector result(int groupCount) {
    return ExactArithmetic.divide(micros.result(groupCount), Days.microsPerDay(groupCount), type());
  }

  @Override
  public long bytes() {
    return micros.bytes();
  }
}
