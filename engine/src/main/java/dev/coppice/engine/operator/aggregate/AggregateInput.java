package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.AlgebraicAccumulator;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.accumulator.ordered.OrderedRows;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.function.AggregateOverload;
import dev.coppice.engine.function.AggregateOverload.Setup;
import dev.coppice.engine.function.Functions;
import dev.coppice.engine.kernel.Conversion;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.SumVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gives an aggregate call's accumulator the rows that count for it, in the types it takes. */
final class AggregateInput {
  private final AggregateOverload form;

  /** The arguments, then any keys that order them, and then any filter. */
  private final List<Variable> columns;

  private final int[] positions;
  private final boolean isFiltered;
  private final List<UnaryOperator<Vector>> casts = new ArrayList<>();
  private final Accumulator accumulator;

  AggregateInput(AggregateCall call, BatchLayout input, MemoryAccount memory) {
    boolean sortsArgument = call.function().is(FunctionTrait.SORTS_ARGUMENT);
    List<Variable> columns = new ArrayList<>(call.arguments());
    if (sortsArgument || call.function().is(FunctionTrait.SORTS_ROWS)) {
      call.order().forEach(key -> columns.add(key.column()));
    }
    isFiltered = call.filter() != null;
    this.columns = Stream.concat(columns.stream(), Stream.ofNullable(call.filter())).toList();
    positions = input.positionsOf(this.columns);
    List<DataType> given =
        (sortsArgument ? columns : call.arguments()).stream().map(Variable::type).toList();
    form = Functions.BUILT_IN.resolveAggregate(call.function(), given);
    List<DataType> types = new ArrayList<>(input.select(columns).types());
    for (DataType wanted : form.operandTypes(given)) {
      int at = casts.size();
      Conversion cast = new Conversion(given.get(at), wanted, null);
      DataType working =
          wanted.equals(given.get(at)) ? types.get(at) : cast.workingType(types.get(at));
      types.set(at, working);
      casts.add(values -> cast.applyToArgument(values, working));
    }

    List<Sort.Key> keys =
        sortsArgument && call.order().isEmpty()
            ? List.of(new Sort.Key(columns.get(columns.size() - 1), false, false))
            : call.order();
    OrderedRows.Order order = rows -> sort(rows, keys, input);
    boolean descending = !keys.isEmpty() && keys.get(0).descending();
    Setup setup =
        new Setup(
            types, given.size(), call.output().type(), call.distinct(), order, descending, memory);
    Accumulator function = form.accumulators().apply(setup);
    accumulator = call.distinct() ? new DistinctAggregate(function, types, memory) : function;
  }

  /** The keys are the last columns of the rows. */
  private static int[] sort(Batch rows, List<Sort.Key> keys, BatchLayout input) {
    BatchLayout layout = input.select(keys.stream().map(Sort.Key::column).toList());
    Batch columns = rows.select(RowNumbers.range(rows.columns().size() - keys.size(), keys.size()));
    return new RowOrder(keys, layout).sort(columns);
  }

  Accumulator accumulator() {
    return accumulator;
  }

  List<Variable> columns() {
    return columns;
  }

  /** Takes rows that have all the columns of the input. */
  void add(Batch batch, GroupIds groups) {
    addColumns(batch.select(positions), groups);
  }

  /** Takes rows of just its {@link #columns}. */
  void addColumns(Batch own, GroupIds groups) {
    if (positions.length == 1 && own.column(0) instanceof SumVector summed) {
      ((AlgebraicAccumulator) accumulator)
          .addPartials(new GroupIds(new int[1], 1), summed.sum(), new long[] {summed.size()});
      return;
    }
    int last = positions.length - 1;
    Batch columns = isFiltered ? new Batch(own.columns().subList(0, last), own.size()) : own;
    boolean[] skipped = isFiltered ? ((LongVector) own.column(last)).notTrue() : null;
    for (int at = 0; at < casts.size(); at++) {
      if (form.skipsNullsAt(at)) {
        skipped = RowNumbers.eitherNull(skipped, columns.column(at).nulls(), own.size());
      }
    }
    if (skipped == null) {
      accumulator.add(groups, cast(columns));
      return;
    }
    int[] rows = RowNumbers.where(skipped, false, own.size());
    if (rows.length > 0) {
      accumulator.add(groups.take(rows), cast(columns.take(rows, rows.length)));
    }
  }

  private List<Vector> cast(Batch rows) {
    List<Vector> columns = new ArrayList<>(rows.columns());
    for (int at = 0; at < casts.size(); at++) {
      columns.set(at, casts.get(at).apply(columns.get(at)));
    }
    return columns;
  }
}
