package dev.coppice.engine.aggregate;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import java.util.List;

/** One run of an {@link Aggregate}. Each thread groups its own rows, and the groups are merged. */
public final class Aggregation {
  private Aggregation() {}

  public static Flow aggregate(Aggregate aggregate, Flow input, Runner runner) {
    List<GroupTable> tables =
        runner.drain(input, () -> new GroupTable(aggregate, input.layout(), runner.memory()));
    GroupTable all = tables.get(0);
    for (GroupTable other : tables.subList(1, tables.size())) {
      runner.checkCancelled();
      all.absorb(other);
    }
    Layout results =
        new Layout(
            aggregate.calls().stream().map(AggregateCall::output).toList(), all.resultTypes());
    return Flow.of(input.layout().select(aggregate.keys()).plus(results), all.result());
  }
}
