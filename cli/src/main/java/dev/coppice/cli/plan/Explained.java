package dev.coppice.cli.plan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What EXPLAIN ANALYZE FORMAT JSON gives. The names are those of its fields. */
public record Explained(List<Step> steps, List<Scan> scans, List<String> notes) {
  /** A text that does not apply to the step is empty. */
  public record Step(
      String id,
      String parent,
      String operation,
      String options,
      String object,
      String alias,
      String partitionStart,
      String partitionStop,
      String access,
      String filter,
      @Nullable Long estimatedRows,
      @Nullable Long starts,
      @Nullable Long rows,
      @Nullable Long nanos) {
    public Step {
      parent = requireNonNullElse(parent, "");
      options = requireNonNullElse(options, "");
      object = requireNonNullElse(object, "");
      alias = requireNonNullElse(alias, "");
      partitionStart = requireNonNullElse(partitionStart, "");
      partitionStop = requireNonNullElse(partitionStop, "");
      access = requireNonNullElse(access, "");
      filter = requireNonNullElse(filter, "");
    }
  }

  /** A scan of a partitioned table. */
  public record Scan(String step, String table, boolean composite, List<Partition> partitions) {}

  /** One that was skipped has no count of rows read. */
  public record Partition(String name, long rows, @Nullable Long rowsRead) {}

  static Explained parse(String json) throws IOException {
    return JSON.std.beanFrom(Explained.class, json);
  }
}
