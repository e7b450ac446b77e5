package dev.coppice.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rule by which long texts are computed a few rows at a time. */
class BatchSlicerTest {
  private static final Batch IDS =
      new Batch(
          List.of(new LongVector(DataType.BIGINT, LongStream.range(0, 2000).toArray(), 2000, null)),
          2000);

  /** Returns the ids, unless it is given more rows than that. */
  private static Evaluator takingAtMost(int rows) {
    return Evaluators.of(
        DataType.BIGINT,
        batch -> {
          if (batch.size() > rows) {
            throw ProductLimit.BATCH_TEXT_BYTES.exceeded();
          }
          return batch.column(0);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100, 2000})
  void aSliceThatPassesTheLimitIsTriedWithFewerRows(int mostRows) {
    Vector ids = BatchSlicer.sliced(takingAtMost(mostRows)).evaluate(IDS);
    assertThat(((LongVector) ids).values()).isEqualTo(LongStream.range(0, 2000).toArray());
  }

  @Test
  void oneRowThatPassesTheLimitFails() {
    assertThatThrownBy(() -> BatchSlicer.sliced(takingAtMost(0)).evaluate(IDS))
        .hasMessage(ProductLimit.BATCH_TEXT_BYTES.exceeded().getMessage());
  }

  @Test
  void returnedTextsComeInSlicesOfAboutAMegabyte() {
    Evaluator texts =
        Evaluators.of(
            DataType.TEXT,
            batch ->
                Vectors.of(DataType.TEXT, Collections.nCopies(batch.size(), "x".repeat(10_000))));
    BatchSlicer slicer = new BatchSlicer(List.of(texts), true);
    int trial = slicer.next(IDS, 0).size();
    assertThat(trial).isLessThan(20);
    assertThat(slicer.next(IDS, trial).bytes()).isBetween(1L << 19, 1L << 21);
  }
}
