package dev.coppice.engine.operator.aggregate;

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
import java.util.List;
import java.util.function.Function;

/** Runs ROLLUP, CUBE and GROUPING SETS, one set after another. */
final class GroupingSetAggregation {
  private GroupingSetAggregation() {}

  /** Rolls each set up from the groups of all the keys, and from any rows not yet grouped. */
  static Pipeline rollUp(
      GroupingSets sets, BatchLayout rows, List<LocalAggregation> finest, PipelineRunner runner) {
    List<GroupTable> tables = finest.stream().map(LocalAggregation::table).toList();
    List<RowBuckets> partitionedRows =
        finest.stream().map(LocalAggregation::partitionedRows).toList();
    partitionedRows.forEach(RowBuckets::finish);
    boolean isComplete = finest.stream().noneMatch(LocalAggregation::hasPartitionedRows);
    int buckets = isComplete ? 0 : PartitionedBatch.BUCKETS;
    Pipeline rest =
        new Pipeline(rows, new Stage(buckets, () -> at -> RowBuckets.read(partitionedRows, at)));
    List<GroupTable> finer = isComplete ? List.of(HashAggregation.merged(tables)) : tables;
    return ofEachSet(
        sets,
        rows,
        set -> {
          AggregationSpec grouping = new AggregationSpec(set, sets.calls(), rows);
          List<LocalAggregation> locals = HashAggregation.group(grouping, rest, runner);
          int[] keysThere = set.stream().mapToInt(sets.keys()::indexOf).toArray();
          return HashAggregation.results(grouping, locals, finer, keysThere, runner);
        });
  }

  /** The groups of all sets, given the keys and results of each. */
  static Pipeline ofEachSet(
      GroupingSets sets, BatchLayout rows, Function<List<Variable>, Pipeline> groupsOfSet) {
    BatchLayout keys = rows.select(sets.keys());
    BatchLayout layout = BatchLayout.EMPTY;
    List<Stage> stages = new ArrayList<>();
    for (int at = 0; at < sets.sets().size(); at++) {
      YieldPoint.pass();
      List<Variable> set = sets.sets().get(at);
      long number = at;
      Pipeline groups = groupsOfSet.apply(set);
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
