package dev.coppice.engine.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.file.ScratchFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PipelineRunnerTest {
  private static final BatchLayout NUMBERS =
      new BatchLayout(List.of(new Variable(0, "N", DataType.BIGINT)), List.of(DataType.BIGINT));

  private final MemoryBudget budget = new MemoryBudget(4 << 20);
  private final StatementControl control = OperatorFixture.newControl(8, budget);
  private final MemoryAccount memory = new MemoryAccount(control.memory(), ScratchFile::temporary);
  private final PipelineRunner runner = new PipelineRunner(control, memory, 8);
  private final AtomicLong made = new AtomicLong();

  private Pipeline numbers(long count) {
    return new Pipeline(
        NUMBERS,
        Stage.ofRows(
            count,
            (first, size) -> {
              made.addAndGet(size);
              return new Batch(
                  List.of(
                      new LongVector(
                          DataType.BIGINT,
                          LongStream.range(first, first + size).toArray(),
                          size,
                          null)),
                  size);
            }));
  }

  @Test
  void aCursorGivesTheRowsInOrder() {
    long expected = 0;
    try (BatchCursor cursor = runner.open(numbers(3_000_000))) {
      for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
        assertThat(batch.column(0).get(0)).isEqualTo(expected);
        expected += batch.size();
      }
    }
    assertThat(expected).isEqualTo(3_000_000);
  }

  @Test
  void aCursorThatIsNotReadHoldsNoWorkerAndMakesFewRows() {
    try (BatchCursor cursor = runner.open(numbers(Long.MAX_VALUE))) {
      assertThat(cursor.next()).isNotNull();
      long ahead = made.get();
      StatementControl second = OperatorFixture.newControl(8, budget);
      PipelineRunner other =
          new PipelineRunner(second, new MemoryAccount(second.memory(), ScratchFile::temporary), 8);
      other.drain(numbers(1_000_000), () -> (batch, morsel) -> {});
      assertThat(made.get() - ahead).isBetween(1_000_000L, 1_200_000L);
    }
  }

  @Test
  void aCursorRunsOnlyAFewMorselsAheadAtFirst() {
    Stage weightless =
        Stage.ofRows(
            1000L * Stage.MORSEL_ROWS,
            (first, size) -> {
              made.addAndGet(size);
              return new Batch(List.of(), size);
            });
    try (BatchCursor rows = runner.open(new Pipeline(NUMBERS.select(List.of()), weightless))) {
      assertThat(rows.next()).isNotNull();
      // Meanwhile the cursor's tasks go as far as they may.
      runner.inParallel(IntStream.range(0, 100_000).boxed().toList(), String::valueOf);
    }
    assertThat(made.get()).isLessThanOrEqualTo(2L * runner.threads() * Stage.MORSEL_ROWS);
  }

  @Test
  void cancellingStopsEveryTask() {
    assertThatThrownBy(
            () -> runner.drain(numbers(Long.MAX_VALUE), () -> (batch, morsel) -> control.cancel()))
        .hasMessageContaining("cancelled");
  }
}
