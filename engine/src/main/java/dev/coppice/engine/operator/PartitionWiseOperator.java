package dev.coppice.engine.operator;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.operator.join.HashJoin;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.engine.operator.scan.ScanFeedback;
import dev.coppice.engine.operator.scan.TableScan;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchCursor;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan.PartitionWise;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.core.type.DataType;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a partition-wise join or aggregate. A step takes a few {@link PartitionGroups}. It is a
 * morsel, for which one thread opens the plan anew and runs it alone. So a hash table has only the
 * keys of a few partitions, is merged with no other, and is freed before the next is built.
 */
final class PartitionWiseOperator {
  private final Plan top;
  private final PartitionWise part;
  private final ColumnDemand demand;
  private final PipelineBuilder outer;
  private final KeptBuildSides shared;

  /** Those of the joins above, which will be gone from the builder by the time that steps run. */
  private final Map<Integer, RuntimeFilterValues> runtimeFilters;

  private final IdentityHashMap<Scan, Map<Integer, DataType>> types = new IdentityHashMap<>();

  PartitionWiseOperator(Plan top, PartitionWise part, ColumnDemand demand, PipelineBuilder outer) {
    this.top = top;
    this.part = part;
    this.demand = new ColumnDemand(demand.read(), Set.of());
    this.outer = outer;
    shared = KeptBuildSides.of(part.sharedJoins(), outer.runner().memory());
    runtimeFilters = new HashMap<>(outer.runtimeFilters());
    part.scans().forEach(scan -> types.put(scan, new ConcurrentHashMap<>()));
  }

  Pipeline open() {
    Snapshot snapshot = outer.sources().snapshot();
    // Grouping all of a table's partitions would take longer than reading these few.
    if (part.joins().isEmpty()
        && PartitionGroups.areOneStep(
            part.leader().tableIn(snapshot),
            TableScan.leavesOf(part.leader(), snapshot, outer.sources().compiler()))) {
      return outer.openStep(top, demand);
    }
    // A run over no partitions builds the shared sides, and gives the layout.
    ScanFeedback feedback = outer.sources().feedback();
    BatchLayout layout = open(scan -> new BitSet(), outer.runner(), feedback).layout();
    forgetRun(top);
    Map<Integer, RuntimeFilterValues> known = new HashMap<>(runtimeFilters);
    boolean isDivisible = true;
    for (Join join : part.sharedJoins()) {
      BuiltJoin built = shared.get(join);
      HashJoin hashed = built == null ? null : built.hashed();
      if (hashed == null) {
        isDivisible = false;
      } else {
        known.putAll(hashed.runtimeFilters());
      }
    }
    part.scans()
        .forEach(scan -> outer.profiler().countersOf(scan).startWith(scan.tableIn(snapshot)));
    PartitionGroups groups =
        new PartitionGroups(
            top,
            part,
            snapshot,
            scan -> TableScan.leavesOf(scan, snapshot, known, outer.sources().compiler()));
    List<PositionRange> steps = groups.stepsFor(outer.runner().threads());
    return isDivisible && steps.size() > 1
        ? new Pipeline(layout, new Stage(steps.size(), () -> new Reader(groups, steps, layout)))
        : open(scan -> groups.leavesOf(scan, groups.all()), outer.runner(), feedback);
  }

  private void forgetRun(Plan node) {
    outer.profiler().forget(node);
    (part.aligns(node) ? node.inputs().stream() : node.inputs().stream().limit(1))
        .forEach(this::forgetRun);
  }

  private Pipeline open(
      Function<Scan, BitSet> leaves, PipelineRunner runner, ScanFeedback feedback) {
    IdentityHashMap<Scan, TableScan.Part> parts = new IdentityHashMap<>();
    types.forEach((scan, own) -> parts.put(scan, new TableScan.Part(leaves.apply(scan), own)));
    return new PipelineBuilder(
            outer.sources().keepingTo(parts, feedback),
            runner,
            new Profiler(outer.profiler(), runner),
            new HashMap<>(runtimeFilters),
            shared,
            outer.partitionWise())
        .openStep(top, demand)
        .select(demand.outputsOf(top));
  }

  private final class Reader implements MorselReader {
    private final PartitionGroups groups;
    private final List<PositionRange> steps;
    private final BatchLayout layout;
    private @Nullable MemoryAccount memory;
    private @Nullable BatchCursor rows;

    Reader(PartitionGroups groups, List<PositionRange> steps, BatchLayout layout) {
      this.groups = groups;
      this.steps = steps;
      this.layout = layout;
    }

    @Override
    public BatchStream read(int morsel) {
      close();
      memory = outer.runner().memory().part();
      PipelineRunner runner = outer.runner().inline(memory);
      PositionRange step = steps.get(morsel);
      rows = runner.open(open(scan -> groups.leavesOf(scan, step), runner, new ScanFeedback()));
      return rows.map(batch -> Conversions.widen(batch, layout.types()));
    }

    @Override
    public void close() {
      if (rows != null) {
        rows.close();
        rows = null;
      }
      if (memory != null) {
        memory.close();
      }
    }
  }
}
