package dev.coppice.engine.operator;

import dev.coppice.engine.operator.join.HashJoin;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.engine.operator.join.SpilledJoin;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.spill.MaterializedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.storage.core.error.CoppiceException;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Opens a join: reads its build side, and then opens the probe side that its keys restrict. */
record JoinOperators(PipelineBuilder builder) {
  Pipeline open(Join planned, ColumnDemand wanted) {
    SourceOperators sources = builder.sources();
    PipelineRunner runner = builder.runner();
    KeptBuildSides kept = builder.kept();
    // Those who come to a kept build side later may need other columns.
    ColumnDemand demand = kept.keeps(planned) ? ColumnDemand.allOf(planned) : wanted;
    if (sources.streamsNoPartition(planned)) {
      return Pipeline.empty(demand.outputsOf(planned));
    }
    Join swapped = kept.swapped(planned, builder.profiler(), sources.snapshot());
    Join join = swapped == null ? planned : swapped;
    BuiltJoin built = kept.get(join);
    if (built != null) {
      return probe(join, demand, built);
    }
    ComputedJoinKeys texts =
        new ComputedJoinKeys(FailedBuild.withoutGuard(join), sources.compiler());
    MemoryAccount ofBuild = kept.accountFor(join, runner.memory()).part();
    MaterializedRows build;
    try (MemoryAccount part = runner.memory().part()) {
      Pipeline rows =
          swapped == null
              ? builder.using(part).open(join.right())
              : using(part).unfilteredProbe(planned);
      build = MaterializedRows.of(texts.build(rows), runner, ofBuild, "the build side of a join");
    } catch (CoppiceException failure) {
      if (!FailedBuild.canWait(join, failure)) {
        throw failure;
      }
      ofBuild.close();
      return FailedBuild.join(
          join, failure, unfilteredProbe(join), sources.compiler(), runner.memory());
    }
    BuildResources resources = new BuildResources(ofBuild, runner);
    built = BuiltJoin.of(texts, build, demand.outputsOf(join), sources.compiler(), resources);
    kept.offer(join, built);
    return probe(join, demand, built);
  }

  private Pipeline probeOnDisk(Join join, BuiltJoin built) {
    ComputedJoinKeys texts = built.texts();
    PipelineRunner runner = builder.runner();
    try (MemoryAccount part = runner.memory().part()) {
      Supplier<Pipeline> probe = () -> texts.probe(using(part).unfilteredProbe(join));
      return SpilledJoin.join(
          texts.join(), built.rows().pipeline(), probe, builder.sources().compiler(), runner);
    } finally {
      if (!builder.kept().keeps(join)) {
        built.memory().close();
      }
    }
  }

  private Pipeline probe(Join join, ColumnDemand demand, BuiltJoin built) {
    HashJoin hashJoin = built.hashed();
    if (hashJoin == null) {
      return probeOnDisk(join, built);
    }
    ComputedJoinKeys texts = built.texts();
    Set<Variable> summed = Set.of();
    if (hashJoin.isFinishedByScan()) {
      builder.profiler().noteFinishedByScan(join);
      summed = demand.summed();
    }
    ColumnDemand read = new ColumnDemand(texts.inputsFor(hashJoin.columnsRead()), summed);
    Pipeline probe;
    try {
      probe = openProbe(join.left(), read, hashJoin.runtimeFilters());
    } catch (CoppiceException failure) {
      // With nothing to join, no row needs what failed.
      if (built.rows().head().size() > 0
          || !join.kind().discardsUnmatchedLeft()
          || !FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
      return Pipeline.empty(demand.outputsOf(join));
    }
    // A kept table is made for one layout.
    return hashJoin.probe(
        texts.probe(
            builder.kept().keeps(join) ? probe.select(read.outputsOf(join.left())) : probe));
  }

  /** Opens a join's probe side, whose scans are given the build side's values. */
  private Pipeline openProbe(
      Plan probe, ColumnDemand demand, Map<Integer, RuntimeFilterValues> values) {
    builder.runtimeFilters().putAll(values);
    Pipeline pipeline = builder.open(probe, demand);
    builder.runtimeFilters().keySet().removeAll(values.keySet());
    return pipeline;
  }

  /** Opens a join's probe side with nothing ruled out. */
  private Pipeline unfilteredProbe(Join join) {
    return openProbe(
        join.left(), ColumnDemand.allOf(join.left()), SpilledJoin.runtimeFilters(join));
  }

  private JoinOperators using(MemoryAccount account) {
    return new JoinOperators(builder.using(account));
  }
}
