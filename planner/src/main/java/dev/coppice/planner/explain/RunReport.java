package dev.coppice.planner.explain;

import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The parts of EXPLAIN ANALYZE below the table: the partitions read, and notes on the run.
 *
 * @param steps the scans and joins, by ascending id
 */
record RunReport(Map<Integer, Plan> steps, Snapshot snapshot, ExecutionProfile profile) {
  List<Explanation.PartitionsRead> partitionsRead() {
    List<Explanation.PartitionsRead> scans = new ArrayList<>();
    steps.forEach(
        (id, plan) -> {
          if (plan instanceof Scan scan && scan.tableIn(snapshot).isPartitioned()) {

            scans.add(
                new Explanation.PartitionsRead(
                    id,
                    scan.table(),
                    profile.ofScan(scan).partitions(),
                    scan.tableIn(snapshot).partitions(),
                    scan.tableIn(snapshot).map().isComposite()));
          }
        });
    return List.copyOf(scans);
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    steps.forEach(
        (id, plan) -> {
          if (plan instanceof Scan scan && scan.offersIndexes()) {
            ExecutionProfile.ScanCounts counts = profile.ofScan(scan);
            notes.add(
                "step %s used bitmaps in %s of the %s segments that it read"
                    .formatted(id, counts.segmentsByBitmap(), counts.segmentsRead()));
          } else if (plan instanceof Join && profile.of(plan).finishedByScan()) {
            notes.add(
                "the join at step %s probed nothing: the scan's filter finished it".formatted(id));
          }
        });
    return notes;
  }
}
