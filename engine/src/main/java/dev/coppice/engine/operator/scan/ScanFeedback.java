package dev.coppice.engine.operator.scan;

import dev.coppice.engine.operator.sort.SortOperator;
import dev.coppice.engine.operator.sort.Threshold;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.scan.ScanOrder;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the sorts and aggregates of one run tell the scans below them, before those are opened. */
public final class ScanFeedback {
  private final Map<Variable, Threshold> thresholds = new HashMap<>();
  private final IdentityHashMap<Scan, AggregateShortcuts> aggregates = new IdentityHashMap<>();

  /** The threshold for a sort of which at most so many rows will be read. */
  public Threshold thresholdFor(Sort sort, long rowsNeeded) {
    Threshold threshold = SortOperator.thresholdFor(sort.keys());
    if (!sort.keys().isEmpty()) {
      Variable key = sort.keys().get(0).column();
      thresholds.compute(
          key, (same, old) -> SortOperator.isTopN(sort.keys(), rowsNeeded) ? threshold : null);
    }
    return threshold;
  }

  public AggregateShortcuts shortcutsFor(Aggregate aggregate) {
    AggregateShortcuts shortcuts = new AggregateShortcuts(aggregate);
    if (aggregate.findsOnlyExtremes()) {
      thresholds.putAll(shortcuts.thresholds());
    }
    if (aggregate.input() instanceof Scan scan && shortcuts.suitsZoneMaps(scan)) {
      aggregates.put(scan, shortcuts);
    }
    return shortcuts;
  }

  @Nullable Threshold thresholdOf(ScanOrder order) {
    return thresholds.get(order.wanted());
  }

  /** Those of an aggregate right above the scan, if zone maps may answer it. */
  @Nullable AggregateShortcuts takeShortcutsOf(Scan scan) {
    return aggregates.remove(scan);
  }
}
