package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.file.copy.FileOrder;
import dev.coppice.engine.operator.sort.SortOperator;
import dev.coppice.engine.operator.sort.Threshold;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.scan.ScanOrder;
import dev.coppice.storage.core.set.ValueSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
      // A sort above may have the same key.
      thresholds.remove(key);
      if (SortOperator.isTopN(sort.keys(), rowsNeeded)) {
        thresholds.put(key, threshold);
      }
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

  /** What a scan of files goes by: nothing, unless each of its orders has a threshold. */
  public List<FileOrder> ordersOf(FileScan scan, ExpressionCompiler compiler) {
    List<FileOrder> orders = new ArrayList<>();
    for (ScanOrder order : scan.orders()) {
      Threshold threshold = thresholdOf(order);
      if (threshold == null) {
        return List.of();
      }
      orders.add(
          new FileOrder(
              scan.positionOf(order.column()),
              order.descending(),
              threshold.nullsFirst(),
              threshold::tighten,
              morsel -> wantedIn(morsel, order, threshold, compiler)));
    }
    scan.orders().forEach(order -> requireNonNull(thresholdOf(order)).noteRead());
    return orders;
  }

  private static Optional<ValueSet> wantedIn(
      int morsel, ScanOrder order, Threshold threshold, ExpressionCompiler compiler) {
    return Optional.ofNullable(threshold.bound())
        .map(
            bound ->
                threshold.valuesBefore(
                    bound, morsel <= bound.lastMorsel(), order.value(), compiler));
  }

  /** Those of an aggregate right above the scan, if zone maps may answer it. */
  @Nullable AggregateShortcuts takeShortcutsOf(Scan scan) {
    return aggregates.remove(scan);
  }
}
