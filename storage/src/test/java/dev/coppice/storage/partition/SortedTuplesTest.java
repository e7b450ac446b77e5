package dev.coppice.storage.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SortedTuplesTest {
  @Test
  void longsAreRankedHoweverTheLimitsAreSpread() {
    for (int seed = 0; seed < 500; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int leastShift = random.nextInt(8) * 8;
      int shifts = 1 + random.nextInt(64 - leastShift);
      LongSupplier draw = () -> random.nextLong() >> (leastShift + random.nextInt(shifts));
      long[] limits =
          LongStream.generate(draw).limit(1 + random.nextInt(200)).distinct().sorted().toArray();
      long[] keys = LongStream.generate(draw).limit(1 + random.nextInt(300)).toArray();
      keys[0] = limits[random.nextInt(limits.length)];
      boolean[] nulls = new boolean[keys.length];
      nulls[random.nextInt(keys.length)] = true;
      int[] expected = new int[keys.length];
      Arrays.setAll(
          expected,
          row -> (int) Arrays.stream(limits).filter(at -> nulls[row] || at <= keys[row]).count());
      SortedTuples tuples = new SortedTuples(Arrays.stream(limits).mapToObj(List::of).toList());
      assertThat(tuples.ranks(List.of(new LongVector(DataType.BIGINT, keys, keys.length, nulls))))
          .as("seed %s", seed)
          .isEqualTo(expected);
    }
  }
}
