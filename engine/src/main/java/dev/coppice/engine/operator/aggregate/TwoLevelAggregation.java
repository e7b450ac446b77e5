package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs DISTINCT aggregates as plain ones over the distinct combinations of keys and arguments, so
 * that both levels use all threads. One pass over the input serves every set of arguments, and the
 * other calls. Each of these parts has a row for every group, and a last grouping unites them.
 */
final class TwoLevelAggregation {
  /** What some DISTINCT calls have in common. */
  private record Arguments(List<Variable> values, @Nullable Variable filter) {}

  private TwoLevelAggregation() {}

  /** Calls that sort their rows, or convert text that may then be equal, find their own repeats. */
  static boolean suits(AggregateCall call) {
    return call.distinct()
        && !call.function().is(FunctionTrait.SORTS_ARGUMENT)
        && !call.function().is(FunctionTrait.SORTS_ROWS)
        && (call.function() == StandardFunction.COUNT
            || call.arguments().stream().noneMatch(each -> each.type().isText()));
  }

  static Pipeline aggregate(Aggregate aggregate, Pipeline input, PipelineRunner runner) {
    List<Variable> keys = aggregate.keys();
    Map<Arguments, List<AggregateCall>> byArguments = new LinkedHashMap<>();
    List<AggregateCall> others = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      if (suits(call)) {
        byArguments
            .computeIfAbsent(
                new Arguments(call.arguments(), call.filter()), any -> new ArrayList<>())
            .add(
                new AggregateCall(
                    call.output(),
                    call.function(),
                    call.arguments(),
                    false,
                    call.filter(),
                    List.of()));
      } else {
        others.add(call);
      }
    }
    List<Part> parts = new ArrayList<>();
    byArguments.forEach(
        (arguments, calls) -> parts.add(new DistinctPart(keys, arguments, calls, input, runner)));
    if (!others.isEmpty()) {
      parts.add(new PlainPart(new AggregationSpec(keys, others, input.layout()), runner));
    }
    runner.drain(
        input,
        () -> {
          List<Sink> sinks = parts.stream().map(Part::newSink).toList();
          return (batch, morsel) -> sinks.forEach(sink -> sink.accept(batch, morsel));
        });
    if (parts.size() == 1) {
      return parts.get(0).results(runner);
    }
    try (MemoryAccount ofParts = runner.memory().part()) {
      List<Pipeline> results =
          parts.stream().map(each -> each.results(runner.using(ofParts))).toList();
      return united(aggregate, results, runner);
    }
  }

  /** Each call's column is NULL but in the row from its own part, which MAX picks. */
  private static Pipeline united(Aggregate aggregate, List<Pipeline> parts, PipelineRunner runner) {
    List<DataType> types = new ArrayList<>();
    for (Variable column : aggregate.outputs()) {
      parts.stream()
          .filter(part -> part.layout().contains(column))
          .limit(1)
          .forEach(part -> types.add(part.layout().typeOf(column)));
    }
    BatchLayout all = new BatchLayout(aggregate.outputs(), types);
    List<Stage> stages = new ArrayList<>();
    for (Pipeline part : parts) {
      stages.addAll(part.map(all, () -> batch -> padded(batch, part.layout(), all)).stages());
    }
    List<AggregateCall> picks =
        aggregate.calls().stream()
            .map(
                call ->
                    AggregateCall.of(call.output(), StandardFunction.MAX, List.of(call.output())))
            .toList();
    return HashAggregation.aggregate(aggregate.keys(), picks, new Pipeline(all, stages), runner);
  }

  private static Batch padded(Batch batch, BatchLayout own, BatchLayout all) {
    List<Vector> columns = new ArrayList<>();
    for (Variable column : all.variables()) {
      columns.add(
          own.contains(column)
              ? batch.column(own.positionOf(column))
              : Vectors.repeat(all.typeOf(column), null, batch.size()));
    }
    return new Batch(columns, batch.size());
  }

  /** Some of the calls. */
  private interface Part {
    Sink newSink();

    /** The keys and those calls' results, once the sinks have had all rows. */
    Pipeline results(PipelineRunner runner);
  }

  private static final class PlainPart implements Part {
    private final AggregationSpec grouping;
    private final MemoryAccount memory;
    private final List<LocalAggregation> locals = new ArrayList<>();

    PlainPart(AggregationSpec grouping, PipelineRunner runner) {
      this.grouping = grouping;
      this.memory = runner.memory();
    }

    @Override
    public Sink newSink() {
      locals.add(new LocalAggregation(grouping, 0, memory));
      return locals.get(locals.size() - 1);
    }

    @Override
    public Pipeline results(PipelineRunner runner) {
      return HashAggregation.results(grouping, locals, runner);
    }
  }

  private static final class DistinctPart implements Part {
    private final List<Variable> keys;
    private final List<AggregateCall> calls;
    private final MemoryAccount memory;
    private final DistinctRows rows;

    /**
     * In the input: of the keys, then of any filter, and then of the arguments that are neither.
     */
    private final int[] positions;

    private final int firstArgument;
    private final int filterPosition;

    DistinctPart(
        List<Variable> keys,
        Arguments arguments,
        List<AggregateCall> calls,
        Pipeline input,
        PipelineRunner runner) {
      Variable filter = arguments.filter;
      List<Variable> kept =
          Plans.distinct(filter == null ? keys : Plans.concat(keys, List.of(filter)));
      List<Variable> columns = Plans.distinct(Plans.concat(kept, arguments.values));
      this.keys = keys;
      this.calls = calls;
      this.memory = runner.memory().part();
      this.rows = new DistinctRows(input.layout().select(columns), input, runner.using(memory));
      this.positions = input.layout().positionsOf(columns);
      this.firstArgument = kept.size();
      this.filterPosition = filter == null ? -1 : input.layout().positionOf(filter);
    }

    @Override
    public Sink newSink() {
      Sink sink = rows.newSink();
      return (batch, morsel) -> sink.accept(combinations(batch), morsel);
    }

    /** The rows that the filter rejects lose their arguments, but must still make their groups. */
    private Batch combinations(Batch batch) {
      if (filterPosition < 0) {
        return batch.select(positions);
      }
      LongVector truths = (LongVector) batch.column(filterPosition);
      long[] values = truths.values();
      boolean[] isFalse = new boolean[batch.size()];
      for (int row = 0; row < isFalse.length; row++) {
        isFalse[row] = values[row] == 0;
      }
      List<Vector> columns = new ArrayList<>(batch.select(positions).columns());
      boolean[] rejected = RowNumbers.eitherNull(isFalse, truths.nulls(), batch.size());
      columns
          .subList(firstArgument, columns.size())
          .replaceAll(
              each -> each.withNulls(RowNumbers.eitherNull(rejected, each.nulls(), batch.size())));
      return new Batch(columns, batch.size());
    }

    @Override
    public Pipeline results(PipelineRunner runner) {
      try (memory) {
        return HashAggregation.aggregate(keys, calls, rows.results(), runner);
      }
    }
  }
}
