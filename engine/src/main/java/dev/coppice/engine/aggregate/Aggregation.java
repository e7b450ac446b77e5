package dev.coppice.engine.aggregate;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.pipeline.Stage;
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
import java.util.stream.Stream;

/** Runs GROUP BY. Each thread groups its own rows, and the groups are merged. */
public final class Aggregation {
  private Aggregation() {}

  public static Flow aggregate(Aggregate aggregate, Flow input, Runner runner) {
    GroupTable groups = group(aggregate.keys(), aggregate.calls(), input, runner);
    List<DataType> types =
        Stream.concat(
                input.layout().select(aggregate.keys()).types().stream(),
                groups.resultTypes().stream())
            .toList();
    return Flow.of(new Layout(aggregate.outputs(), types), groups.keys().plus(groups.results()));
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
    List<GroupTable> tables =
        runner.drain(input, () -> new GroupTable(keys, calls, input.layout(), runner.memory()));
    GroupTable all = tables.get(0);
    for (GroupTable other : tables.subList(1, tables.size())) {
      runner.checkCancelled();
      all.absorb(other, Rows.range(0, keys.size()));
      other.release();
    }
    return all;
  }
}
