package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What EXPLAIN shows.
 *
 * @param steps each before its inputs, a join's build side first; a step's id is its position
 * @param partitionsRead one for each scan of a partitioned table, if the query ran
 */
public record Explanation(
    List<Step> steps, List<PartitionsRead> partitionsRead, List<String> notes) {
  /**
   * One row of PLAN_TABLE.
   *
   * @param parent null for the statement itself
   * @param operation such as {@code PARTITION RANGE}
   * @param options such as {@code SINGLE}
   * @param rows the estimate
   * @param accessPredicates the condition that finds rows, in an index or a hash table
   * @param filterPredicates the condition that discards rows
   * @param actual null unless the query ran
   */
  public record Step(
      int id,
      @Nullable Integer parent,
      int depth,
      String operation,
      @Nullable String options,
      @Nullable String objectName,
      @Nullable String objectAlias,
      @Nullable Long rows,
      @Nullable String partitionStart,
      @Nullable String partitionStop,
      @Nullable String accessPredicates,
      @Nullable String filterPredicates,
      @Nullable Actual actual) {}

  /**
   * What a step did. A figure that is not counted for such a step is null.
   *
   * @param time processor time in the step and those below it
   */
  public record Actual(long starts, @Nullable Long rows, @Nullable Duration time) {}

  /**
   * The partitions that one scan read.
   *
   * @param step the id of the table's step
   * @param all those that the table has
   * @param composite whether they are subpartitions
   */
  public record PartitionsRead(
      int step,
      String table,
      List<ExecutionProfile.PartitionCounts> read,
      List<PartitionSize> all,
      boolean composite) {}

  /** A partition of a table, or a folder of files. */
  public record PartitionSize(String name, long rowCount) {}

  /** The plan as it would run on this snapshot. */
  public static Explanation of(QueryPlan plan, Snapshot snapshot, FunctionLibrary functions) {
    return new PlanDescriber(plan, snapshot, null).describe(functions);
  }

  /** The plan beside what it did on this snapshot. */
  public static Explanation analyzed(
      QueryPlan plan, Snapshot snapshot, FunctionLibrary functions, ExecutionProfile profile) {
    return new PlanDescriber(plan, snapshot, profile).describe(functions);
  }

  /** The same plan as that of an INSERT, UPDATE, DELETE or MERGE on a table. */
  public Explanation ofChange(String verb, String table) {
    Step top = steps.get(0);
    PlanOperation statement =
        new PlanOperation(verb + " STATEMENT", null)
            .on(table, null)
            .withEstimate(requireNonNull(top.rows()))
            .withActual(top.actual());
    return new Explanation(
        Plans.concat(statement.numbered(), steps.subList(1, steps.size())), partitionsRead, notes);
  }

  /**
   * The same plan with the partitions that its run read, and notes on that run.
   *
   * @param nodes the scans and joins, by ascending id
   */
  Explanation withRun(Map<Integer, Plan> nodes, Snapshot snapshot, ExecutionProfile profile) {
    List<PartitionsRead> read = new ArrayList<>();
    List<String> more = new ArrayList<>();
    for (Map.Entry<Integer, Plan> node : nodes.entrySet()) {
      int id = node.getKey();
      if (node.getValue() instanceof Scan scan) {
        Table table = scan.tableIn(snapshot);
        ExecutionProfile.ScanCounts counts = profile.ofScan(scan);
        if (table.isPartitioned()) {
          read.add(
              new PartitionsRead(
                  id,
                  scan.table(),
                  counts.partitions(),
                  Lists.transform(
                      table.partitions(), each -> new PartitionSize(each.name(), each.rowCount())),
                  table.map().isComposite()));
        }
        if (profile.segmentsAnswered(scan) > 0) {
          more.add(
              "step %s answered %s segments from their zone maps"
                  .formatted(id, profile.segmentsAnswered(scan)));
        }
        if (scan.usesZoneMap(table)) {
          ExecutionProfile.BlockCounts blocks = profile.blocksOf(scan);
          more.add(
              "step %s skipped %s of %s blocks by their zone maps"
                  .formatted(id, blocks.skipped(), blocks.all()));
        }
        if (scan.offersIndexes()) {
          more.add(
              "step %s used bitmaps in %s of the %s segments that it read"
                  .formatted(id, counts.segmentsByBitmap(), counts.segmentsRead()));
        }
      } else if (node.getValue() instanceof FileScan scan) {
        ExecutionProfile.FileCounts counts = profile.ofFiles(scan);
        List<PartitionSize> folders =
            Lists.transform(
                scan.files().partitions(), each -> new PartitionSize(each.name(), each.rows()));
        if (!folders.isEmpty()) {
          read.add(
              new PartitionsRead(id, scan.files().name(), counts.partitions(), folders, false));
        }
        if (counts.rowGroups() > 0) {
          more.add(
              "step %s read %s rows in %s of %s row groups"
                  .formatted(id, counts.rowsRead(), counts.rowGroupsRead(), counts.rowGroups()));
        }
      } else if (profile.of(node.getValue()).finishedByScan()) {
        more.add("the join at step %s probed nothing: the scan's filter finished it".formatted(id));
      }
    }
    return new Explanation(steps, List.copyOf(read), Plans.concat(notes, more));
  }

  /** The table of steps, their predicates, the partitions read and the notes. */
  public List<String> lines() {
    return PlanText.of(this);
  }

  /** The lines of a JSON document that says the same, and names every partition. */
  public List<String> json() {
    return PlanJson.of(this);
  }
}
