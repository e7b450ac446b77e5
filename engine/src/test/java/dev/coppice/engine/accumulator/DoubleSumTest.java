package dev.coppice.engine.accumulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DoubleSumTest {
  private final Random random = new Random(7);

  @Test
  void isTheExactSumRoundedOnceHoweverTheRowsAreSplit() {
    for (int round = 0; round < 1500; round++) {
      int least = random.nextInt(2080) - 1074;
      int span = Math.min(1010 - least, 1 << random.nextInt(12));
      double[] values = new double[1 + random.nextInt(40)];
      for (int at = 0; at < values.length; at++) {
        // Powers of two make ties, and opposites leave only what rounding would have lost.
        double fraction = random.nextBoolean() ? 1 : random.nextDouble() - 0.5;
        values[at] =
            at > 0 && random.nextInt(3) == 0
                ? -values[random.nextInt(at)]
                : Math.scalb(fraction, least + random.nextInt(span));
      }
      BigDecimal exact =
          Arrays.stream(values).mapToObj(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
      assertSum(Double.parseDouble(exact.toString()), values);
    }
  }

  @Test
  void onlyTheTotalMustBeInRange() {
    double most = Double.MAX_VALUE;
    assertSum(most, most, most, most, -most, -most);
    assertSum(Double.MIN_VALUE, -most, -most, Double.MIN_VALUE, most, most);
    assertSum(Double.NEGATIVE_INFINITY, most, most, Double.NEGATIVE_INFINITY, 1);
    assertSum(Double.NaN, Double.POSITIVE_INFINITY, 1, Double.NEGATIVE_INFINITY);
  }

  private void assertSum(double expected, double... values) {
    List<Vector> rows = List.of(new DoubleVector(values, values.length, null));
    GroupIds parts = new GroupIds(random.ints(values.length, 0, 3).toArray(), 3);
    Accumulator whole = new DoubleSum();
    whole.add(new GroupIds(new int[values.length], 1), rows);

    Accumulator split = new DoubleSum();
    split.add(parts, rows);
    Accumulator merged = new DoubleSum();
    merged.merge(new GroupIds(new int[3], 1), split, new int[] {2, 0, 1});

    Accumulator stored = PartialDoubleSum.writing();
    stored.add(parts, rows);
    Accumulator read = PartialDoubleSum.reading();
    read.add(new GroupIds(new int[3], 1), List.of(stored.result(3)));

    for (Accumulator sum : List.of(whole, merged, read)) {
      assertThat(Double.valueOf(((DoubleVector) sum.result(1)).values()[0]))
          .as(() -> Arrays.toString(values))
          .isEqualTo(Double.valueOf(expected));
    }
  }
}
