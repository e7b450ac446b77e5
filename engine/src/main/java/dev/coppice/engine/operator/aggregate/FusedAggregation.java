package dev.coppice.engine.operator.aggregate;

import com.google.common.collect.Lists;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.Fusion;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Computes the select list beneath a GROUP BY, for one thread. Once many rows have come, and as
 * long as their groups are few, it skips that step: it finds each row's group from the codes of the
 * input columns, and adds up in fused loops. All other rows go on to a {@link LocalAggregation}.
 */
final class FusedAggregation implements Sink {
  /** The partial results of more would not stay in the processor's cache. */
  private static final int MOST_GROUPS = 1 << 16;

  private static final int CALLS_PER_LOOP = 8;

  private final AggregationSpec grouping;
  private final Projection projection;
  private final LocalAggregation local;
  private final Function<Batch, BatchStream> allColumns;
  private final List<Calls> calls = new ArrayList<>();
  private @Nullable GroupFinder finder;
  private long rowsToWait;

  /** Some of the calls, and the loop that adds them up if they have one. */
  private final class Calls {
    private final List<AggregateInput> inputs;
    private final @Nullable PartialsLoop loop;
    private final Function<Batch, BatchStream> columns;
    private final List<int[]> positions;

    Calls(List<Integer> numbers, boolean fused) {
      inputs = numbers.stream().map(local.table().inputs()::get).toList();
      List<Variable> read =
          inputs.stream().flatMap(each -> each.columns().stream()).distinct().toList();
      columns = projection.select(read).operator();
      positions =
          inputs.stream()
              .map(each -> each.columns().stream().mapToInt(read::indexOf).toArray())
              .toList();
      loop =
          fused
              ? new PartialsLoop(
                  Lists.transform(numbers, grouping.calls()::get),
                  inputs,
                  grouping,
                  projection,
                  local.table().memory())
              : null;
    }

    void add(Batch batch, GroupIds groups) {
      int[] left = loop == null ? null : loop.add(batch, groups);
      if (left == null) {
        addByKernels(batch, groups);
      } else if (left.length > 0) {
        addByKernels(batch.take(left, left.length), groups.take(left));
      }
    }

    private void addByKernels(Batch batch, GroupIds groups) {
      BatchStream slices = columns.apply(batch);
      int done = 0;
      for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
        GroupIds own = groups.slice(done, slice.size());
        if (inputs.size() > 2) {
          own.arrangeIfFew();
        }
        for (int at = 0; at < inputs.size(); at++) {
          inputs.get(at).addColumns(slice.select(positions.get(at)), own);
        }
        done += slice.size();
      }
    }
  }

  FusedAggregation(AggregationSpec grouping, Projection projection, LocalAggregation local) {
    this.grouping = grouping;
    this.projection = projection;
    this.local = local;
    this.allColumns = projection.operator();
    // Its loops do their own waiting.
    this.rowsToWait = Fusion.rowsToWait(projection.compiler().bindings()) / 4;
  }

  @Override
  public void accept(Batch batch, int morsel) {
    GroupTable table = local.table();
    if (rowsToWait <= 0
        && (table.size() > MOST_GROUPS || local.wantsAllRows() || table.isOverRoom())) {
      finish();
    }
    if (rowsToWait > 0) {
      rowsToWait -= batch.size();
      allColumns.apply(batch).forEach(rows -> local.accept(rows, morsel));
      return;
    }
    finder = finder == null ? start() : finder;
    GroupIds groups = finder.groupsOf(batch);
    for (Calls some : calls) {
      some.add(batch, groups);
    }
    table.reserve();
  }

  /** Hands all partial results over, and any further rows. */
  LocalAggregation finish() {
    for (Calls some : calls) {
      if (some.loop != null) {
        some.loop.close();
      }
    }
    local.table().reserve();
    calls.clear();
    finder = null;
    rowsToWait = Long.MAX_VALUE;
    return local;
  }

  private GroupFinder start() {
    List<Integer> fused = new ArrayList<>();
    List<Integer> others = new ArrayList<>();
    for (int at = 0; at < grouping.calls().size(); at++) {
      boolean suits =
          PartialsLoop.suits(
              grouping.calls().get(at), local.table().inputs().get(at), grouping, projection);
      (suits ? fused : others).add(at);
    }
    Lists.partition(fused, CALLS_PER_LOOP).forEach(some -> calls.add(new Calls(some, true)));
    if (!others.isEmpty()) {
      calls.add(new Calls(others, false));
    }
    return new GroupFinder(projection.select(grouping.keys()), local.table());
  }
}
