package dev.coppice.engine.accumulator;

import dev.coppice.engine.kernel.ExactArithmetic;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Values;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.util.List;

/** SUM of differences of timestamps. It adds microseconds, as three rounded thirds are no day. */
final class DaysSum implements Accumulator {
  private static final DataType MICROS = DataType.widestDecimal(0);

  private final ExactSum micros = new ExactSum(MICROS);

  @Override
  public DataType type() {
    return DataType.DAYS;
  }

  @Override
  public void add(Groups groups, List<Vector> arguments) {
    Vector days = arguments.get(0);
    micros.add(groups, List.of(ExactArithmetic.multiply(days, microsPerDay(days.size()), MICROS)));
  }

  @Override
  public void merge(Groups groups, Accumulator other, int[] sources) {
    micros.merge(groups, ((DaysSum) other).micros, sources);
  }

  @Override
  public Vector result(int groupCount) {
    return ExactArithmetic.divide(micros.result(groupCount), microsPerDay(groupCount), type());
  }

  @Override
  public long bytes() {
    return micros.bytes();
  }

  private static Vector microsPerDay(int size) {
    return Vectors.repeat(DataType.BIGINT, Values.MICROS_PER_DAY, size);
  }
}
