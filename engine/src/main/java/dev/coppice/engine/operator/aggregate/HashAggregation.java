package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Plan;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;

/** Runs GROUP BY. Each thread groups its own rows, and the groups are merged. */
public final class HashAggregation {
  /** One thread merges so many hashed groups sooner than all would, bucket by bucket. */
  private static final int FEW_GROUPS = 1 << 16;

  private HashAggregation() {}

  public static Pipeline aggregate(Plan.Grouping node, Projection input, PipelineRunner runner) {
    if (node.calls().stream().anyMatch(TwoLevelAggregation::suits)) {
      return TwoLevelAggregation.aggregate(node, input.pipeline(), runner);
    } else if (node instanceof Aggregate && node.calls().isEmpty()) {
      return aggregate(node.keys(), List.of(), input.pipeline(), runner);
    }
    AggregationSpec grouping = new AggregationSpec(node.keys(), node.calls(), input.layout());
    return results(node, input.layout(), group(grouping, input, runner), runner);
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

  /** A node's rows, from the groups of all its keys that several threads have made. */
  static Pipeline results(
      Plan.Grouping node, BatchLayout input, List<LocalAggregation> locals, PipelineRunner runner) {
    return node instanceof GroupingSets sets
        ? GroupingSetAggregation.rollUp(sets, input, locals, runner)
        : results(new AggregationSpec(node.keys(), node.calls(), input), locals, runner);
  }

  static Pipeline results(
      AggregationSpec grouping, List<LocalAggregation> locals, PipelineRunner runner) {
    return needsBuckets(grouping, locals, List.of(), runner)
        ? byBuckets(grouping, locals, List.of(), new int[0], runner)
        : new Pipeline(
            layoutOf(grouping, locals),
            BucketMerge.stageOf(merged(locals.stream().map(LocalAggregation::table).toList())));
  }

  private static BatchLayout layoutOf(AggregationSpec grouping, List<LocalAggregation> locals) {
    List<Variable> outputs = grouping.calls().stream().map(AggregateCall::output).toList();
    BatchLayout results = new BatchLayout(outputs, locals.get(0).table().resultTypes());
    return grouping.input().select(grouping.keys()).plus(results);
  }

  static List<LocalAggregation> group(
      AggregationSpec grouping, Pipeline input, PipelineRunner runner) {
    return runner.drain(input, () -> new LocalAggregation(grouping, 0, runner.memory()));
  }

  private static List<LocalAggregation> group(
      AggregationSpec grouping, Projection input, PipelineRunner runner) {
    boolean isShort = input.input().stages().stream().mapToInt(Stage::morselCount).sum() == 1;
    List<FusedAggregation> sinks =
        runner.drain(
            input.input(),
            () ->
                new FusedAggregation(
                    grouping,
                    input,
                    new LocalAggregation(grouping, 0, runner.memory()).alone(isShort)));
    return sinks.stream().map(FusedAggregation::finish).toList();
  }

  /**
   * The keys and results of all groups, which are merged bucket by bucket as they are read.
   *
   * @param finer tables of more keys, whose groups count too
   * @param keysThere where the grouping's keys are among theirs
   */
  static Pipeline byBuckets(
      AggregationSpec grouping,
      List<LocalAggregation> locals,
      List<GroupTable> finer,
      int[] keysThere,
      PipelineRunner runner) {
    List<BucketMerge.Groups> groups =
        new ArrayList<>(
            runner.inParallel(
                locals, each -> new BucketMerge.Groups(each.table(), each.table().keys(), 0)));
    for (GroupTable each : finer) {
      groups.add(new BucketMerge.Groups(each, each.keys().select(keysThere), 0));
    }
    List<RowBuckets> rows = locals.stream().map(LocalAggregation::partitionedRows).toList();
    return new Pipeline(
        layoutOf(grouping, locals),
        new BucketMerge(grouping, groups, rows, 0, runner.memory()).stage());
  }

  /** Whether the groups are too many to be merged into one table. */
  static boolean needsBuckets(
      AggregationSpec grouping,
      List<LocalAggregation> locals,
      List<GroupTable> finer,
      PipelineRunner runner) {
    List<GroupTable> tables = locals.stream().map(LocalAggregation::table).toList();
    long finerBytes = finer.stream().mapToLong(GroupTable::bytes).sum();
    long otherBytes = tables.stream().skip(1).mapToLong(GroupTable::bytes).sum();
    return !grouping.keys().isEmpty()
        && (locals.stream().anyMatch(LocalAggregation::hasPartitionedRows)
            || finerBytes + otherBytes > runner.memory().room()
            || tables.stream().filter(each -> each.isHashed() && each.size() > FEW_GROUPS).count()
                > 1);
  }

  /** Merges tables into the first. */
  static GroupTable merged(List<GroupTable> tables) {
    GroupTable all = tables.get(0);
    for (GroupTable other : tables.subList(1, tables.size())) {
      YieldPoint.pass();
      all.absorb(other, RowNumbers.range(0, other.keyCount()));
      other.release();
    }
    return all;
  }
}
