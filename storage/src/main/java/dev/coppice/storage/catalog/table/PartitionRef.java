package dev.coppice.storage.catalog.table;

import dev.coppice.storage.partition.PartitionKeys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a statement picks a partition or a subpartition: by name, or as the one that takes a key.
 *
 * @param key empty with a name; for a subpartition, the values of both levels' columns
 */
public record PartitionRef(
    boolean subpartition, @Nullable String name, List<@Nullable Object> key) {
  public static PartitionRef named(String name) {
    return new PartitionRef(false, name, List.of());
  }

  /** As messages put it. */
  @Override
  public String toString() {
    return (subpartition ? "subpartition " : "partition ")
        + (name == null ? "for " + PartitionKeys.toSql(key) : name);
  }
}
