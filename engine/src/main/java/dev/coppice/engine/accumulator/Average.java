package dev.coppice.engine.accumulator;

import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** AVG: a sum and a count. */
public final class Average implements AlgebraicAccumulator {
  private final DataType type;
  private final Accumulator sum;
  private final Count count = new Count();

  public Average(DataType argument, DataType type) {
    this.type = type;
    DataType total = type.kind() == TypeKind.DAYS ? type : DataType.widestDecimal(argument.scale());
    this.sum = argument.kind() == TypeKind.DOUBLE ? new DoubleSum() : ExactSum.of(argument, total);
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    sum.add(groups, arguments);
    count.add(groups, arguments);
  }

  @Override
  public void addPartials(GroupIds groups, Vector partials, long[] counts) {
    ((AlgebraicAccumulator) sum).addPartials(groups, partials, counts);
    count.addPartials(groups, partials, counts);
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    sum.merge(groups, ((Average) other).sum, sources);
    count.merge(groups, ((Average) other).count, sources);
  }

  @Override
  public Vector result(int groupCount) {
    Vector sums = sum.result(groupCount);
    LongVector counts = count.result(groupCount);
    if (sums instanceof DoubleVector doubles) {
      double[] means = new double[groupCount];
      Arrays.setAll(means, group -> doubles.values()[group] / counts.values()[group]);
      return new DoubleVector(means, groupCount, sums.nulls());
    }
    return ExactArithmetic.divide(sums, counts, type);
  }

  @Override
  public long bytes() {
    return sum.bytes() + count.bytes();
  }
}
