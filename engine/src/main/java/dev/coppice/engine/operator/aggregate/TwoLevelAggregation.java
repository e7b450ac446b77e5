package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.MaterializedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Plan;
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
  private record Arguments(List<Variable> values, @Nullable Variable filter) {
    /** The keys, any filter and the values, each column once. */
    List<Variable> after(List<Variable> keys) {
      List<Variable> first = filter == null ? keys : Plans.concat(keys, List.of(filter));
      return Plans.distinct(Plans.concat(first, values));
    }
  }

  private TwoLevelAggregation() {}

  /** Calls that sort their rows, or convert text that may then be equal, find their own repeats. */
  static boolean suits(AggregateCall call) {
    return call.distinct()
        && !call.function().is(FunctionTrait.SORTS_ARGUMENT)
        && !call.function().is(FunctionTrait.SORTS_ROWS)
        && (call.function() == StandardFunction.COUNT
            || call.arguments().stream().noneMatch(each -> each.type().isText()));
  }

  static Pipeline aggregate(Plan.Grouping node, Pipeline input, PipelineRunner runner) {
    Map<Arguments, List<AggregateCall>> byArguments = new LinkedHashMap<>();
    List<AggregateCall> others = new ArrayList<>();
    for (AggregateCall call : node.calls()) {
      if (suits(call)) {
        Arguments arguments = new Arguments(call.arguments(), call.filter());
        byArguments.computeIfAbsent(arguments, any -> new ArrayList<>()).add(withRepeats(call));
      } else {
        others.add(call);
      }
    }
    List<Part> parts = new ArrayList<>();
    byArguments.forEach(
        (arguments, calls) ->
            parts.add(new DistinctPart(node.with(node.input(), calls), arguments, input, runner)));
    if (!others.isEmpty()) {
      parts.add(new PlainPart(node.with(node.input(), others), input.layout(), runner.memory()));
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
      return united(node, results, runner);
    }
  }

  private static AggregateCall withRepeats(AggregateCall call) {
    return new AggregateCall(
        call.output(), call.function(), call.arguments(), false, call.filter(), call.order());
  }

  /** Each call's column is NULL but in the row from its own part, which MAX picks. */
  private static Pipeline united(Plan.Grouping node, List<Pipeline> parts, PipelineRunner runner) {
    List<DataType> types = new ArrayList<>();
    for (Variable column : node.outputs()) {
      parts.stream()
          .filter(part -> part.layout().contains(column))
          .limit(1)
          .forEach(part -> types.add(part.layout().typeOf(column)));
    }
    BatchLayout all = new BatchLayout(node.outputs(), types);
    List<Stage> stages = new ArrayList<>();
    for (Pipeline part : parts) {
      stages.addAll(part.map(all, () -> batch -> padded(batch, part.layout(), all)).stages());
    }
    List<AggregateCall> picks =
        node.calls().stream()
            .map(
                call ->
                    AggregateCall.of(call.output(), StandardFunction.MAX, List.of(call.output())))
            .toList();
    List<Variable> keys = all.variables().subList(0, types.size() - picks.size());
    return HashAggregation.aggregate(keys, picks, new Pipeline(all, stages), runner);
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
    private final Plan.Grouping node;
    private final BatchLayout input;
    private final MemoryAccount memory;
    private final List<LocalAggregation> locals = new ArrayList<>();

    PlainPart(Plan.Grouping node, BatchLayout input, MemoryAccount memory) {
      this.node = node;
      this.input = input;
      this.memory = memory;
    }

    @Override
    public Sink newSink() {
      AggregationSpec grouping = new AggregationSpec(node.keys(), node.calls(), input);
      locals.add(new LocalAggregation(grouping, 0, memory));
      return locals.get(locals.size() - 1);
    }

    @Override
    public Pipeline results(PipelineRunner runner) {
      return HashAggregation.results(node, input, locals, runner);
    }
  }

  private static final class DistinctPart implements Part {
    private final Plan.Grouping node;
    private final Arguments arguments;
    private final MemoryAccount memory;
    private final DistinctRows rows;

    private final int[] positions;

    private final int firstArgument;
    private final int filterPosition;

    DistinctPart(Plan.Grouping node, Arguments arguments, Pipeline input, PipelineRunner runner) {
      Variable filter = arguments.filter;
      List<Variable> columns = arguments.after(node.keys());
      this.node = node;
      this.arguments = arguments;
      this.memory = runner.memory().part();
      this.rows = new DistinctRows(input.layout().select(columns), input, runner.using(memory));
      this.positions = input.layout().positionsOf(columns);
      this.firstArgument = new Arguments(List.of(), filter).after(node.keys()).size();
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
      List<Vector> columns = new ArrayList<>(batch.select(positions).columns());
      boolean[] rejected = ((LongVector) batch.column(filterPosition)).notTrue();
      columns
          .subList(firstArgument, columns.size())
          .replaceAll(
              each -> each.withNulls(RowNumbers.eitherNull(rejected, each.nulls(), batch.size())));
      return new Batch(columns, batch.size());
    }

    @Override
    public Pipeline results(PipelineRunner runner) {
      try (memory) {
        if (!(node instanceof GroupingSets sets)) {
          return HashAggregation.aggregate(node.keys(), node.calls(), rows.results(), runner);
        }
        Pipeline finest =
            MaterializedRows.of(rows.results(), runner, memory, GroupTable.PURPOSE).pipeline();
        return GroupingSetAggregation.ofEachSet(
            sets, finest.layout(), at -> resultsOfSet(sets.sets().get(at), finest, runner));
      }
    }

    private Pipeline resultsOfSet(List<Variable> set, Pipeline finest, PipelineRunner runner) {
      List<Variable> columns = arguments.after(set);
      try (MemoryAccount own = memory.part()) {
        Pipeline distinct =
            columns.size() == positions.length
                ? finest
                : HashAggregation.aggregate(columns, List.of(), finest, runner.using(own));
        return HashAggregation.aggregate(set, node.calls(), distinct, runner);
      }
    }
  }
}
