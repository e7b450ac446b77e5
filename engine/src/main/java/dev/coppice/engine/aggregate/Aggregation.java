package dev.coppice.engine.aggregate;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.pipeline.Stage;
import dev.coppice.engine.spill.RowBuckets;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs GROUP BY. Each thread groups its own rows, and the groups are merged. */
public final class Aggregation {
  /** One thread merges so many hashed groups sooner than all would, bucket by bucket. */
  private static final int FEW_GROUPS = 1 << 16;

  private Aggregation() {}

  public static Flow aggregate(Aggregate aggregate, Flow input, Runner runner) {
    Layout rows = input.layout();
    Supplier<GroupTable> newTable =
        () -> new GroupTable(aggregate.keys(), aggregate.calls(), rows, runner.memory());
    List<Grouper> groupers =
        runner.drain(
            input,
            () ->
                new Grouper(
                    newTable.get(),
                    new RowBuckets(
                        rows.types(),
                        rows.positionsOf(aggregate.keys()),
                        runner.memory().reserveFor("a GROUP BY"))));
    List<GroupTable> tables = groupers.stream().map(Grouper::table).toList();
    List<DataType> types = new ArrayList<>(rows.select(aggregate.keys()).types());
    types.addAll(tables.get(0).resultTypes());
    Layout layout = new Layout(aggregate.outputs(), types);
    if (groupers.stream().anyMatch(Grouper::hasSetAside)
        || tables.stream().filter(each -> each.isHashed() && each.size() > FEW_GROUPS).count()
            > 1) {
      return new Flow(layout, new BucketMerge(groupers, newTable, runner).stage());
    }
    GroupTable groups = merged(tables, aggregate.keys().size(), runner);
    return Flow.of(layout, groups.keys().plus(groups.results()));
  }

  public static Flow aggregate(GroupingSets grouping, Flow input, Runner runner) {
    List<Variable> keys = grouping.keys();
    GroupTable finest = group(keys, grouping.calls(), input, runner);
    List<DataType> keyTypes = input.layout().select(keys).types();
    List<DataType> types =
        Stream.of(keyTypes, List.of(DataType.INTEGER), finest.resultTypes())
            .flatMap(List::stream)
            .toList();
    Layout layout = new Layout(grouping.outputs(), types);

    List<Stage> stages = new ArrayList<>();
    for (List<Variable> set : grouping.sets()) {
      runner.checkCancelled();
      GroupTable rolledUp = new GroupTable(set, grouping.calls(), input.layout(), runner.memory());
      rolledUp.absorb(finest, set.stream().mapToInt(keys::indexOf).toArray());
      Batch present = rolledUp.keys();
      List<Vector> columns = new ArrayList<>();
      for (Variable key : keys) {
        columns.add(
            set.contains(key)
                ? present.column(set.indexOf(key))
                : Vectors.repeat(keyTypes.get(columns.size()), null, present.size()));
      }
      columns.add(Vectors.repeat(DataType.INTEGER, (long) stages.size(), present.size()));
      stages.addAll(
          Flow.of(layout, new Batch(columns, present.size()).plus(rolledUp.results())).stages());
    }
    finest.release();
    return new Flow(layout, stages);
  }

  private static GroupTable group(
      List<Variable> keys, List<AggregateCall> calls, Flow input, Runner runner) {
    return merged(
        runner.drain(input, () -> new GroupTable(keys, calls, input.layout(), runner.memory())),
        keys.size(),
        runner);
  }

  private static GroupTable merged(List<GroupTable> tables, int keyCount, Runner runner) {
    GroupTable all = tables.get(0);
    for (GroupTable other : tables.subList(1, tables.size())) {
      runner.checkCancelled();
      all.absorb(other, Rows.range(0, keyCount));
      other.release();
    }
    return all;
  }
}
