package dev.coppice.engine.runtime.pipeline;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.StatementMemory;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a plan node, computed when they are read.
 *
 * <p>An operator that streams, such as a filter or a join's probe, makes a new pipeline by wrapping
 * the readers of its input's. One that must see all its input, such as a sort, has a {@link
 * PipelineRunner} drain the pipeline and then offers its result as another. Stages run one after
 * the other, so a stage may depend on all before it having ended, as the unmatched rows of a right
 * join do.
 */
public record Pipeline(BatchLayout layout, List<Stage> stages) {
  public Pipeline(BatchLayout layout, Stage stage) {
    this(layout, List.of(stage));
  }

  /** The rows of one large batch, in small ones. */
  public static Pipeline of(List<Variable> columns, Batch rows) {
    return new Pipeline(new BatchLayout(columns, rows.types()), Stage.of(rows));
  }

  public static Pipeline empty(List<Variable> columns) {
    return new Pipeline(BatchLayout.ofNoRows(columns), List.of());
  }

  /** Turns each batch into another. Each thread gets an operator of its own. */
  public Pipeline map(BatchLayout result, Supplier<UnaryOperator<Batch>> operators) {
    return wrap(result, operators, BatchStream::map);
  }

  /** Turns each batch into any number of others. Each thread gets an operator of its own. */
  public Pipeline expand(BatchLayout result, Supplier<Function<Batch, BatchStream>> operators) {
    return wrap(result, operators, BatchStream::flatMap);
  }

  /** The given columns, in that order. */
  public Pipeline select(List<Variable> columns) {
    int[] positions = layout.positionsOf(columns);
    return columns.equals(layout.variables())
        ? this
        : map(layout.select(columns), () -> batch -> batch.select(positions));
  }

  /** These rows, and then those of another stage. */
  public Pipeline then(Stage stage) {
    return new Pipeline(layout, Stream.concat(stages.stream(), Stream.of(stage)).toList());
  }

  /** All the rows as one stream. The readers are never closed, so they must read no table. */
  public BatchStream onOneThread() {
    return BatchStream.concat(stages.size(), at -> stages.get(at).onOneThread());
  }

  /**
   * The same rows, counted; and timed too, if there is a timer to add the nanoseconds to. The
   * statement is told what their readers hold.
   */
  public Pipeline observe(@Nullable LongAdder timer, LongAdder rows, StatementMemory memory) {
    return readBy(layout, stage -> new ObservedReader(stage.readers().get(), timer, rows, memory));
  }

  /** Applies an operator to the stream of every morsel. */
  private <T> Pipeline wrap(
      BatchLayout result, Supplier<T> operators, BiFunction<BatchStream, T, BatchStream> apply) {
    return readBy(
        result,
        stage -> {
          T operator = operators.get();
          MorselReader input = stage.readers().get();
          return MorselReader.of(morsel -> apply.apply(input.read(morsel), operator), input::close);
        });
  }

  /** The same stages, with other readers. */
  private Pipeline readBy(BatchLayout result, Function<Stage, MorselReader> readers) {
    List<Stage> changed = new ArrayList<>();
    stages.forEach(
        stage ->
            changed.add(new Stage(stage.morselCount(), () -> readers.apply(stage), stage.waves())));
    return new Pipeline(result, changed);
  }
}
