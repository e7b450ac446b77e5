package dev.coppice.planner.explain;

import dev.coppice.planner.explain.Explanation.PartitionsRead;
import dev.coppice.planner.explain.Explanation.Step;
import dev.coppice.planner.plan.ExecutionProfile;
import dev.coppice.storage.catalog.table.Partition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.JsonBuilder;
import org.jspecify.annotations.Nullable;

/** Lays an explanation out as JSON, for programs. What does not apply to a step is left out. */
final class PlanJson {
  private PlanJson() {}

  static List<String> of(Explanation explanation) {
    Map<String, Object> plan = new LinkedHashMap<>();
    plan.put("steps", explanation.steps().stream().map(PlanJson::step).toList());
    plan.put("scans", explanation.partitionsRead().stream().map(PlanJson::scan).toList());
    plan.put("notes", explanation.notes());
    return new JsonBuilder().toJsonString(plan).lines().toList();
  }

  private static Map<String, Object> step(Step step) {
    Map<String, Object> fields = new LinkedHashMap<>();
    put(fields, "id", step.id());
    put(fields, "parent", step.parent());
    put(fields, "operation", step.operation());
    put(fields, "options", step.options());
    put(fields, "object", step.objectName());
    put(fields, "alias", step.objectAlias());
    put(fields, "estimatedRows", step.rows());
    put(fields, "partitionStart", step.partitionStart());
    put(fields, "partitionStop", step.partitionStop());
    put(fields, "access", step.accessPredicates());
    put(fields, "filter", step.filterPredicates());
    Explanation.Actual actual = step.actual();
    if (actual != null) {
      Duration time = actual.time();
      put(fields, "starts", actual.starts());
      put(fields, "rows", actual.rows());
      put(fields, "nanos", time == null ? null : time.toNanos());
    }
    return fields;
  }

  private static Map<String, Object> scan(PartitionsRead scan) {
    List<Map<String, Object>> partitions = new ArrayList<>();
    for (Partition partition : scan.all()) {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("name", partition.name());
      fields.put("rows", partition.rowCount());
      partitions.add(fields);
    }
    for (ExecutionProfile.PartitionCounts read : scan.read()) {
      partitions.get(read.position()).put("rowsRead", read.rowsRead());
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("step", scan.step());
    fields.put("table", scan.table());
    fields.put("composite", scan.composite());
    fields.put("partitions", partitions);
    return fields;
  }

  private static void put(Map<String, Object> fields, String name, @Nullable Object value) {
    if (value != null) {
      fields.put(name, value);
    }
  }
}
