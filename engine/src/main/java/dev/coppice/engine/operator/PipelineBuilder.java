package dev.coppice.engine.operator;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Selector;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.operator.aggregate.HashAggregation;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.engine.operator.scan.AggregateShortcuts;
import dev.coppice.engine.operator.scan.RowFetcher;
import dev.coppice.engine.operator.scan.TableScan;
import dev.coppice.engine.operator.sort.SortOperator;
import dev.coppice.engine.operator.sort.Threshold;
import dev.coppice.engine.operator.window.WindowOperator;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.engine.runtime.spill.MaterializedRows;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns each node of a plan into the pipeline of its rows, running what must be run first. It
 * recurses as deeply as the plan nests, and the deepest plan must fit a 1 MB stack, so it avoids
 * lambdas and large frames on the way down.
 *
 * @param runtimeFilters those of the joins whose probe sides are being opened, by id
 * @param kept the build sides that outlast the round or the partitions being opened
 */
record PipelineBuilder(
    SourceOperators sources,
    PipelineRunner runner,
    Profiler profiler,
    Map<Integer, RuntimeFilterValues> runtimeFilters,
    KeptBuildSides kept,
    Map<Plan, QueryPlan.PartitionWise> partitionWise) {
  private static final long ALL_ROWS = Long.MAX_VALUE;

  Pipeline open(Plan node) {
    return open(node, ALL_ROWS);
  }

  /** Opens a node of which at most so many rows will be read. */
  private Pipeline open(Plan node, long rowsNeeded) {
    YieldPoint.pass();
    return partitionWise.containsKey(node)
        ? open(node, ColumnDemand.allOf(node))
        : profiler.record(node, profiler.start(node), node.accept(new Opener(rowsNeeded, null)));
  }

  /** Opens a node, which may leave out what is not demanded. */
  Pipeline open(Plan node, ColumnDemand demand) {
    YieldPoint.pass();
    QueryPlan.PartitionWise part = partitionWise.get(node);
    return part == null
        ? openStep(node, demand)
        : new PartitionWiseOperator(node, part, demand, this).open();
  }

  /** Opens a node as it is, even the top of a partition-wise join or aggregate. */
  Pipeline openStep(Plan node, ColumnDemand demand) {
    return profiler.record(node, profiler.start(node), node.accept(new Opener(ALL_ROWS, demand)));
  }

  /** Chooses the operator for each kind of node. */
  private final class Opener implements PlanVisitor<Pipeline> {
    private final long rowsNeeded;

    /** Null if all columns are read. */
    private final @Nullable ColumnDemand demand;

    Opener(long rowsNeeded, @Nullable ColumnDemand demand) {
      this.rowsNeeded = rowsNeeded;
      this.demand = demand;
    }

    private ColumnDemand demandOf(Plan node) {
      return demand == null ? ColumnDemand.allOf(node) : demand;
    }

    @Override
    public Pipeline visitScan(Scan scan) {
      ColumnDemand read = demandOf(scan);
      return sources
          .table(scan, runtimeFilters, profiler.countersOf(scan))
          .pipeline(read.outputsOf(scan), read.summed(), runner.threads());
    }

    @Override
    public Pipeline visitSharedScan(SharedScan scan) {
      return sources.shared(scan);
    }

    @Override
    public Pipeline visitFileScan(FileScan scan) {
      return sources
          .files(scan, runtimeFilters, profiler.countersOf(scan), runner.control())
          .pipeline(demandOf(scan).outputsOf(scan), runner.threads());
    }

    @Override
    public Pipeline visitSystemScan(SystemScan scan) {
      return sources.system(scan);
    }

    @Override
    public Pipeline visitSeries(Series series) {
      return sources.series(series);
    }

    @Override
    public Pipeline visitValueRows(ValueRows values) {
      return sources.values(values);
    }

    @Override
    public Pipeline visitFilter(Filter filter) {
      Expression condition = sources.compiler().withoutPassedRechecks(filter.condition());
      if (filter.input() instanceof Scan scan && !condition.equals(Literal.TRUE)) {
        return filteredScan(scan, condition, demandOf(filter));
      }
      return demand != null && condition.equals(Literal.TRUE)
          ? open(filter.input(), demand)
          : filter(condition, open(filter.input()));
    }

    @Override
    public Pipeline visitProject(Project project) {
      return projection(project, open(project.input(), rowsNeeded)).pipeline();
    }

    @Override
    public Pipeline visitJoin(Join join) {
      return new JoinOperators(PipelineBuilder.this).open(join, demandOf(join));
    }

    @Override
    public Pipeline visitAggregate(Aggregate aggregate) {
      return aggregate.isTentative() ? tentative(aggregate) : aggregate(aggregate);
    }

    @Override
    public Pipeline visitGroupingSets(GroupingSets grouping) {
      try (MemoryAccount part = runner.memory().part()) {
        Projection rows =
            using(part).openToAggregate(grouping.input(), ColumnDemand.allOf(grouping.input()));
        return HashAggregation.aggregate(grouping, rows, runner);
      }
    }

    @Override
    public Pipeline visitWindow(Window window) {
      Expression limit = window.rankLimit();
      long ranks = limit == null ? ALL_ROWS : sources.wholeNumber(limit, "a rank").orElse(ALL_ROWS);
      return window.sharesPartitions()
          ? WindowOperator.compute(window, ranks, open(window.input()), sources.compiler(), runner)
          : consuming(
              window.input(),
              rows -> WindowOperator.compute(window, ranks, rows, sources.compiler(), runner));
    }

    @Override
    public Pipeline visitSort(Sort sort) {
      Threshold threshold = sources.feedback().thresholdFor(sort, rowsNeeded);
      return consuming(
          sort.input(),
          rows -> SortOperator.sort(sort.keys(), rows, rowsNeeded, threshold, runner));
    }

    @Override
    public Pipeline visitLimit(Limit limit) {
      long skip = rowCount(limit.offset(), "OFFSET", 0);
      long keep = limit.count() == null ? ALL_ROWS : rowCount(limit.count(), "LIMIT", ALL_ROWS);
      Pipeline rows =
          SequentialOperators.limit(
              open(limit.input(), keep > ALL_ROWS - skip ? ALL_ROWS : skip + keep),
              skip,
              keep,
              runner);
      for (Limit.Fetch fetch : limit.fetches()) {
        rows = RowFetcher.fetch(fetch, rows, sources.snapshot(), sources.files(), runner);
      }
      return rows;
    }

    @Override
    public Pipeline visitGenerate(Generate generate) {
      return SequentialOperators.generate(
          generate, open(generate.input(), rowsNeeded), sources.systemRows(), runner);
    }

    @Override
    public Pipeline visitUnion(Union union) {
      List<Pipeline> inputs =
          IntStream.range(0, union.inputs().size()).mapToObj(at -> branch(union, at)).toList();
      List<DataType> types = new ArrayList<>();
      for (Variable output : union.outputs()) {
        int at = types.size();
        int scale =
            inputs.stream().mapToInt(each -> each.layout().types().get(at).scale()).max().orElse(0);
        types.add(output.type().narrowedToScale(scale));
      }
      BatchLayout layout = new BatchLayout(union.outputs(), types);
      return new Pipeline(
          layout,
          inputs.stream().flatMap(input -> widened(input, layout).stages().stream()).toList());
    }

    @Override
    public Pipeline visitWith(With with) {
      return sharing(with.id(), rowsOf(with)).open(with.body(), rowsNeeded);
    }

    @Override
    public Pipeline visitRecursion(Recursion recursion) {
      return RecursiveUnion.run(recursion, memory -> roundsOf(recursion, memory), runner);
    }
  }

  private Pipeline aggregate(Aggregate aggregate) {
    ColumnDemand demand = ColumnDemand.of(aggregate);
    AggregateShortcuts shortcuts = sources.feedback().shortcutsFor(aggregate);
    try (MemoryAccount part = runner.memory().part()) {
      Projection rows = using(part).openToAggregate(aggregate.input(), demand);
      return shortcuts.completed(
          HashAggregation.aggregate(aggregate, shortcuts.bestRows(rows), runner));
    }
  }

  /** An aggregate computes the select list beneath it itself, so as to fuse the two. */
  private Projection openToAggregate(Plan node, ColumnDemand demand) {
    return node instanceof Project project
        ? projection(project, profiler.record(node, profiler.start(node), open(project.input())))
        : Projection.identity(open(node, demand), sources.compiler());
  }

  private Projection projection(Project project, Pipeline input) {
    return new Projection(input, project.outputs(), project.expressions(), sources.compiler());
  }

  /** All its groups are made before one is given out, so that it can still do without them. */
  private Pipeline tentative(Aggregate aggregate) {

    try {
      return stored(inner -> inner.aggregate(aggregate), runner.memory(), "GROUP BY").pipeline();
    } catch (CoppiceException failure) {
      if (failure.code() != ErrorCode.OVERFLOW) {
        throw failure;
      }
      return aggregate.ungrouped().accept(new Opener(ALL_ROWS, null));
    }
  }

  /** Opens a node for an operator that reads all its rows at once, and then frees what it held. */
  private <T> T consuming(Plan node, Function<Pipeline, T> operator) {
    try (MemoryAccount part = runner.memory().part()) {
      return operator.apply(using(part).open(node));
    }
  }

  /** Keeps all the rows of a pipeline in the given account, and frees what making them took. */
  private MaterializedRows stored(
      Function<PipelineBuilder, Pipeline> rows, MemoryAccount memory, String purpose) {
    try (MemoryAccount part = runner.memory().part()) {
      return MaterializedRows.of(rows.apply(using(part)), runner, memory, purpose);
    }
  }

  PipelineBuilder using(MemoryAccount account) {
    return new PipelineBuilder(
        sources, runner.using(account), profiler, runtimeFilters, kept, partitionWise);
  }

  private Pipeline filteredScan(Scan scan, Expression condition, ColumnDemand demand) {
    long start = profiler.start(scan);
    TableScan table = sources.table(scan, runtimeFilters, profiler.countersOf(scan));
    Expression rest = table.absorb(condition);
    ColumnDemand read = rest.equals(Literal.TRUE) ? demand : ColumnDemand.allOf(scan);
    Pipeline rows =
        profiler.record(
            scan, start, table.pipeline(read.outputsOf(scan), read.summed(), runner.threads()));
    return rest.equals(Literal.TRUE) ? rows : filter(rest, rows);
  }

  private Pipeline filter(Expression condition, Pipeline input) {
    return input.map(
        input.layout(),
        () -> {
          Selector selector = sources.compiler().selector(condition, input.layout());
          return batch -> {
            int[] rows = new int[batch.size()];
            int count = selector.select(batch, rows);
            return count == batch.size() ? batch : batch.filter(rows, count);
          };
        });
  }

  private RecursiveUnion.Rounds roundsOf(Recursion recursion, MemoryAccount memory) {
    KeptBuildSides sides = KeptBuildSides.of(recursion, memory);
    BatchLayout layout = BatchLayout.of(recursion.outputs());
    return (last, inner) -> {
      PipelineBuilder round =
          new PipelineBuilder(sources, inner, profiler, runtimeFilters, sides, partitionWise);
      return widened(
          last == null
              ? round.branch(recursion.union(), 0)
              : round.sharing(recursion.id(), () -> last).branch(recursion.union(), 1),
          layout);
    };
  }

  private long rowCount(Expression constant, String clause, long ifNull) {
    long count = sources.wholeNumber(constant, clause).orElse(ifNull);
    if (count < 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT, clause + " cannot be negative, but is " + count);
    }
    return count;
  }

  private Pipeline branch(Union union, int position) {
    return open(union.inputs().get(position)).select(union.columns().get(position));
  }

  private static Pipeline widened(Pipeline input, BatchLayout result) {
    return input.map(result, () -> batch -> Conversions.widen(batch, result.types()));
  }

  /** An error in their values waits until they are read. */
  private Supplier<MaterializedRows> rowsOf(With with) {
    try {
      Function<PipelineBuilder, Pipeline> definition =
          inner -> inner.open(with.definition()).select(with.columns());
      MaterializedRows rows = stored(definition, runner.memory(), "a WITH or a subquery");
      return () -> rows;
    } catch (CoppiceException failure) {
      if (!FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
      return () -> {
        throw failure;
      };
    }
  }

  /** The operators for nodes that may read these rows. */
  private PipelineBuilder sharing(int id, Supplier<MaterializedRows> rows) {
    return new PipelineBuilder(
        sources.sharing(id, rows), runner, profiler, runtimeFilters, kept, partitionWise);
  }
}
