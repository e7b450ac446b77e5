package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs GROUP BY. Each thread groups its own rows, and the groups are merged. */
public final class HashAggregation {
  /** One thread merges so many hashed groups sooner than all would, bucket by bucket. */
  private static final int FEW_GROUPS = 1 << 16;

  private HashAggregation() {}

  public static Pipeline aggregate(Aggregate aggregate, Projection input, PipelineRunner runner) {
    if (aggregate.calls().stream().anyMatch(TwoLevelAggregation::suits)) {
      return TwoLevelAggregation.aggregate(aggregate, input.pipeline(), runner);
    } else if (aggregate.calls().isEmpty()) {
      return aggregate(aggregate.keys(), List.of(), input.pipeline(), runner);
    }
    AggregationSpec grouping =
        new AggregationSpec(aggregate.keys(), aggregate.calls(), input.layout());
    return results(grouping, group(grouping, input, runner), runner);
  }

  static Pipeline aggregate(
      List<Variable> keys, List<AggregateCall> calls, Pipeline input, PipelineRunner runner) {
    if (calls.isEmpty() && !keys.isEmpty()) {
      DistinctRows distinct = new DistinctRows(input.layout().select(keys), input, runner);
      runner.drain(input.select(keys), distinct::newSink);
      return distinct.results();
    }
    AggregationSpec grouping = new AggregationSpec(keys, calls, input.layout());
    return results(grouping, group(grouping, input, runner), runner);
  }

  /** The keys and results of the groups that several threads have made. */
  static Pipeline results(
      AggregationSpec grouping, List<LocalAggregation> locals, PipelineRunner runner) {
    List<Variable> outputs = grouping.calls().stream().map(AggregateCall::output).toList();
    BatchLayout results = new BatchLayout(outputs, locals.get(0).table().resultTypes());
    return new Pipeline(
        grouping.input().select(grouping.keys()).plus(results),
        finish(grouping, locals, List.of(), new int[0], runner));
  }

  /** Rolls each set up from the groups of all the keys, and from any rows not yet grouped. */
  public static Pipeline aggregate(GroupingSets sets, Projection input, PipelineRunner runner) {
    List<Variable> keys = sets.keys();
    BatchLayout rows = input.layout();
    List<LocalAggregation> finest =
        group(new AggregationSpec(keys, sets.calls(), rows), input, runner);
    List<GroupTable> tables = finest.stream().map(LocalAggregation::table).toList();
    List<DataType> keyTypes = rows.select(keys).types();
    List<DataType> types =
        Stream.of(keyTypes, List.of(DataType.INTEGER), tables.get(0).resultTypes())
            .flatMap(List::stream)
            .toList();
    BatchLayout layout = new BatchLayout(sets.outputs(), types);
    List<RowBuckets> partitionedRows =
        finest.stream().map(LocalAggregation::partitionedRows).toList();
    partitionedRows.forEach(RowBuckets::finish);
    boolean isComplete = finest.stream().noneMatch(LocalAggregation::hasPartitionedRows);
    int buckets = isComplete ? 0 : PartitionedBatch.BUCKETS;
    Pipeline rest =
        new Pipeline(rows, new Stage(buckets, () -> at -> RowBuckets.read(partitionedRows, at)));
    List<GroupTable> finer = isComplete ? List.of(merged(tables)) : tables;
    List<Stage> stages = new ArrayList<>();
    for (List<Variable> set : sets.sets()) {
      YieldPoint.pass();
      AggregationSpec grouping = new AggregationSpec(set, sets.calls(), rows);
      int[] keysThere = set.stream().mapToInt(keys::indexOf).toArray();
      long number = stages.size();
      Stage groups = finish(grouping, group(grouping, rest, runner), finer, keysThere, runner);
      stages.addAll(
          new Pipeline(layout, groups)
              .map(layout, () -> batch -> withAllKeys(batch, set, keys, keyTypes, number))
              .stages());
    }
    return new Pipeline(layout, stages);
  }

  /** The groups of one set, with NULL for the keys that it lacks, and its number. */
  private static Batch withAllKeys(
      Batch groups, List<Variable> set, List<Variable> keys, List<DataType> keyTypes, long number) {
    List<Vector> columns = new ArrayList<>();
    for (Variable key : keys) {
      columns.add(
          set.contains(key)
              ? groups.column(set.indexOf(key))
              : Vectors.repeat(keyTypes.get(columns.size()), null, groups.size()));
    }
    columns.add(Vectors.repeat(DataType.INTEGER, number, groups.size()));
    columns.addAll(groups.columns().subList(set.size(), groups.columns().size()));
    return new Batch(columns, groups.size());
  }

  private static List<LocalAggregation> group(
      AggregationSpec grouping, Pipeline input, PipelineRunner runner) {
    return runner.drain(input, () -> new LocalAggregation(grouping, 0, runner.memory()));
  }

  private static List<LocalAggregation> group(
      AggregationSpec grouping, Projection input, PipelineRunner runner) {
    List<FusedAggregation> sinks =
        runner.drain(
            input.input(),
            () ->
                new FusedAggregation(
                    grouping,
                    input,
                    new LocalAggregation(grouping, 0, runner.memory()),
                    runner.memory()));
    return sinks.stream().map(FusedAggregation::finish).toList();
  }

  /**
   * The keys and results of all groups.
   *
   * @param finer tables of more keys, whose groups count too
   * @param keysThere where the grouping's keys are among theirs
   */
  private static Stage finish(
      AggregationSpec grouping,
      List<LocalAggregation> locals,
      List<GroupTable> finer,
      int[] keysThere,
      PipelineRunner runner) {
    List<GroupTable> tables = locals.stream().map(LocalAggregation::table).toList();
    long finerBytes = finer.stream().mapToLong(GroupTable::bytes).sum();
    long otherBytes = tables.stream().skip(1).mapToLong(GroupTable::bytes).sum();
    boolean byBuckets =
        locals.stream().anyMatch(LocalAggregation::hasPartitionedRows)
            || finerBytes + otherBytes > runner.memory().room()
            || tables.stream().filter(each -> each.isHashed() && each.size() > FEW_GROUPS).count()
                > 1;
    if (byBuckets && !grouping.keys().isEmpty()) {
      List<BucketMerge.Groups> groups =
          new ArrayList<>(
              runner.inParallel(tables, each -> new BucketMerge.Groups(each, each.keys(), 0)));
      for (GroupTable each : finer) {
        groups.add(new BucketMerge.Groups(each, each.keys().select(keysThere), 0));
      }
      List<RowBuckets> rows = locals.stream().map(LocalAggregation::partitionedRows).toList();
      return new BucketMerge(grouping, groups, rows, 0, runner.memory()).stage();
    }
    GroupTable all = merged(tables);
    finer.forEach(each -> all.absorb(each, keysThere));
    return BucketMerge.stageOf(all);
  }

  private static GroupTable merged(List<GroupTable> tables) {
    GroupTable all = tables.get(0);
    for (GroupTable other : tables.subList(1, tables.size())) {
      YieldPoint.pass();
      all.absorb(other, RowNumbers.range(0, other.keyCount()));
      other.release();
    }
    return all;
  }
}
