package dev.coppice.engine.operator.aggregate;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Runs ROLLUP, CUBE and GROUPING SETS, from the finest set to the coarsest. A set is rolled up from
 * the smallest table that has all groups of a finer one. If none has, it comes from the groups of
 * all the keys, and from any rows not yet grouped.
 */
final class GroupingSetAggregation {
  /** All the groups of some keys, in one table. */
  private record Whole(List<Variable> keys, LocalAggregation groups) {}

  private final GroupingSets sets;
  private final BatchLayout rows;
  private final PipelineRunner runner;
  private final List<LocalAggregation> finest;
  private final boolean isComplete;
  private final List<Whole> wholes = new ArrayList<>();

  /** Whether some set will merge the finest groups only when its rows are read. */
  private boolean needsFinest;

  private GroupingSetAggregation(
      GroupingSets sets, BatchLayout rows, List<LocalAggregation> locals, PipelineRunner runner) {
    this.sets = sets;
    this.rows = rows;
    this.runner = runner;
    locals.forEach(each -> each.partitionedRows().finish());
    isComplete = locals.stream().noneMatch(LocalAggregation::hasPartitionedRows);
    finest = isComplete ? List.of(whole(sets.keys(), locals)) : locals;
  }

  static Pipeline rollUp(
      GroupingSets sets, BatchLayout rows, List<LocalAggregation> finest, PipelineRunner runner) {
    GroupingSetAggregation all = new GroupingSetAggregation(sets, rows, finest, runner);
    int ofAllKeys = sets.sets().indexOf(sets.keys());
    // Giving its results uses a table up, so that waits until no set needs it.
    Map<Integer, Supplier<Pipeline>> results = new HashMap<>();
    IntStream.range(0, sets.sets().size())
        .filter(at -> at != ofAllKeys)
        .boxed()
        .sorted(Comparator.comparingInt(at -> -sets.sets().get(at).size()))
        .forEach(at -> results.put(at, all.group(sets.sets().get(at))));
    if (ofAllKeys >= 0) {
      results.put(
          ofAllKeys,
          all.isComplete && all.needsFinest
              ? all.group(sets.keys())
              : all.resultsOf(sets.keys(), all.finest));
    }
    return ofEachSet(sets, rows, at -> requireNonNull(results.get(at)).get());
  }

  private Supplier<Pipeline> group(List<Variable> set) {
    YieldPoint.pass();
    AggregationSpec grouping = new AggregationSpec(set, sets.calls(), rows);
    Whole source =
        wholes.stream()
            .filter(each -> each.keys.containsAll(set) && !each.groups.table().isOverRoom())
            .min(Comparator.comparingInt(each -> each.groups.table().size()))
            .orElse(null);
    List<RowBuckets> partitioned = finest.stream().map(LocalAggregation::partitionedRows).toList();
    int buckets = source != null || isComplete ? 0 : PartitionedBatch.BUCKETS;
    Pipeline rest =
        new Pipeline(rows, new Stage(buckets, () -> at -> RowBuckets.read(partitioned, at)));
    List<LocalAggregation> locals = HashAggregation.group(grouping, rest, runner);
    List<GroupTable> finer =
        (source == null ? finest : List.of(source.groups))
            .stream().map(LocalAggregation::table).toList();
    int[] keysThere =
        set.stream().mapToInt((source == null ? sets.keys() : source.keys)::indexOf).toArray();
    if (source == null && HashAggregation.needsBuckets(grouping, locals, finer, runner)) {
      needsFinest = true;
      Pipeline results = HashAggregation.byBuckets(grouping, locals, finer, keysThere, runner);
      return () -> results;
    }
    LocalAggregation all = whole(set, locals);
    finer.forEach(each -> all.table().absorb(each, keysThere));
    return resultsOf(set, List.of(all));
  }

  private LocalAggregation whole(List<Variable> keys, List<LocalAggregation> locals) {
    HashAggregation.merged(locals.stream().map(LocalAggregation::table).toList());
    wholes.add(new Whole(keys, locals.get(0)));
    return locals.get(0);
  }

  private Supplier<Pipeline> resultsOf(List<Variable> set, List<LocalAggregation> locals) {
    return () ->
        HashAggregation.results(new AggregationSpec(set, sets.calls(), rows), locals, runner);
  }

  /** The groups of all sets, given the keys and results of each by its number. */
  static Pipeline ofEachSet(
      GroupingSets sets, BatchLayout rows, IntFunction<Pipeline> groupsOfSet) {
    BatchLayout keys = rows.select(sets.keys());
    BatchLayout layout = BatchLayout.EMPTY;
    List<Stage> stages = new ArrayList<>();
    for (int at = 0; at < sets.sets().size(); at++) {
      YieldPoint.pass();
      List<Variable> set = sets.sets().get(at);
      long number = at;
      Pipeline groups = groupsOfSet.apply(at);
      List<DataType> types = new ArrayList<>(keys.types());
      types.add(DataType.INTEGER);
      groups.layout().types().stream().skip(set.size()).forEach(types::add);
      layout = new BatchLayout(sets.outputs(), types);
      stages.addAll(
          groups.map(layout, () -> batch -> withAllKeys(batch, set, keys, number)).stages());
    }
    return new Pipeline(layout, stages);
  }

  /** The groups of one set, with NULL for the keys that it lacks, and its number. */
  private static Batch withAllKeys(
      Batch groups, List<Variable> set, BatchLayout keys, long number) {
    List<Vector> columns = new ArrayList<>();
    for (Variable key : keys.variables()) {
      columns.add(
          set.contains(key)
              ? groups.column(set.indexOf(key))
              : Vectors.repeat(keys.typeOf(key), null, groups.size()));
    }
    columns.add(Vectors.repeat(DataType.INTEGER, number, groups.size()));
    columns.addAll(groups.columns().subList(set.size(), groups.columns().size()));
    return new Batch(columns, groups.size());
  }
}
