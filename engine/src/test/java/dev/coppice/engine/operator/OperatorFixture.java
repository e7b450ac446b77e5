package dev.coppice.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.pipeline.BatchCursor;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.ScratchFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs operators on rows that a test gives as lists, and reads their output back as lists. */
public final class OperatorFixture implements AutoCloseable {
  public final MemoryBudget budget;
  public final StatementControl control;
  public final MemoryAccount memory;
  public final PipelineRunner runner;

  /** Every spill file that has been opened. */
  public final List<ScratchFile> files = Collections.synchronizedList(new ArrayList<>());

  private OperatorFixture(long memoryLimit) {
    budget = new MemoryBudget(memoryLimit);
    control = newControl(4, budget);
    memory = new MemoryAccount(control.memory(), this::newFile);
    runner = new PipelineRunner(control, memory, 4);
  }

  public static StatementControl newControl(int threads, MemoryBudget budget) {
    return new StatementControl(Scheduler.shared(), threads, budget, new DatabaseActivity());
  }

  public static OperatorFixture withAmpleMemory() {
    return new OperatorFixture(1L << 32);
  }

  /** Leaves each structure the least room, a quarter of a megabyte. */
  public static OperatorFixture withLittleMemory() {
    return new OperatorFixture(1 << 20);
  }

  private ScratchFile newFile() {
    ScratchFile file = ScratchFile.temporary();
    files.add(file);
    return file;
  }

  public boolean hasSpilled() {
    return control.memory().spilledBytes() > 0;
  }

  /** The rows in batches of the given size, each a morsel, so that all threads get some. */
  public static Pipeline source(List<Variable> columns, List<List<Object>> rows, int batchRows) {
    BatchLayout layout = BatchLayout.of(columns);
    List<Batch> batches =
        Lists.partition(rows, batchRows).stream()
            .map(some -> Batch.ofRows(layout.types(), some))
            .toList();
    return new Pipeline(
        layout, new Stage(batches.size(), () -> morsel -> BatchStream.of(batches.get(morsel))));
  }

  public List<List<Object>> rowsOf(Pipeline pipeline) {
    try (BatchCursor cursor = runner.open(pipeline)) {
      return rowsOf(cursor);
    }
  }

  public static List<List<Object>> rowsOf(BatchStream stream) {
    List<List<Object>> rows = new ArrayList<>();
    for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
      rows.addAll(rowsOf(batch));
    }
    return rows;
  }

  public static List<List<Object>> rowsOf(Batch batch) {
    return IntStream.range(0, batch.size())
        .mapToObj(row -> batch.columns().stream().map(column -> column.get(row)).toList())
        .toList();
  }

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** One time in ten NULL, or else a number below the bound. */
  public static Long numberOrNull(Random random, int bound) {
    return random.nextInt(10) == 0 ? null : Long.valueOf(random.nextInt(bound));
  }

  /** Fails if the operator has kept memory that closing its account does not give back. */
  @Override
  public void close() {
    memory.close();
    assertThat(budget.used()).isZero();
  }
}
