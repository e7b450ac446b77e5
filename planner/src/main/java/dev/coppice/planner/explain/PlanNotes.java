package dev.coppice.planner.explain;

import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.MonotonicFunctions;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Gathers the last section of EXPLAIN. */
record PlanNotes(
    Snapshot snapshot,
    FunctionLibrary functions,
    PredicateText text,
    RuntimeFilterSources runtimeFilters) {
  /** The nodes are the query's, in the order in which they are listed. */
  List<String> of(QueryPlan query, Collection<Plan> nodes) {
    List<Scan> scans = nodes.stream().filter(Scan.class::isInstance).map(Scan.class::cast).toList();
    List<String> notes = new ArrayList<>();
    if (scans.stream()
        .flatMap(scan -> scan.restrictions().stream())
        .anyMatch(each -> each instanceof Restriction.ByJoin && each.index() != null)) {
      notes.add("star transformation used for this statement");
    }
    notes.addAll(ViewNotes.of(query.root(), snapshot));
    notes.addAll(query.notes());
    notes.addAll(PruningNotes.of(query, snapshot, text, new MonotonicFunctions(functions)));
    for (Scan scan : scans) {
      notes.addAll(ScanPartitionRange.hashNotes(scan, scan.tableIn(snapshot), runtimeFilters));
    }
    return List.copyOf(notes);
  }
}
