package dev.coppice.engine.accumulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApproximateDistinctTest {
  private static final int ROWS = 250;
  private static final int BATCHES = 2000;

  /** A full sketch skips most hashes, and the short lists that are merged skip none. */
  @ParameterizedTest
  @ValueSource(longs = {1, 1000, 1L << 32})
  void skippingHashesChangesNoEstimate(long step) {
    GroupIds oneGroup = new GroupIds(new int[ROWS], 1);
    Accumulator whole = new ApproximateDistinct();
    Accumulator merged = new ApproximateDistinct();
    for (long first = 0; first < ROWS * BATCHES; first += ROWS) {
      long[] values = LongStream.range(first, first + ROWS).map(n -> n * step).toArray();
      List<Vector> batch = List.of(new LongVector(DataType.BIGINT, values, ROWS, null));
      whole.add(oneGroup, batch);
      Accumulator part = new ApproximateDistinct();
      part.add(oneGroup, batch);
      merged.merge(new GroupIds(new int[1], 1), part, new int[1]);
    }
    assertThat((Long) whole.result(1).get(0))
        .isEqualTo(merged.result(1).get(0))
        .isCloseTo(ROWS * BATCHES, withinPercentage(4));
  }
}
