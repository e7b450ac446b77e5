package dev.coppice.storage.catalog.table;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog says of a table, apart from its partitions and their rows.
 *
 * @param version changes with what a writer must know: the order, names and types of the columns.
 *     Rows that were written without knowing of an index or a constraint are fitted to it as they
 *     commit.
 * @param partitioning null for a plain table
 * @param preferences for gathering statistics, by name
 * @param clustering null unless the table has ever had one
 */
public record TableDefinition(
    long id,
    String name,
    long version,
    List<Column> columns,
    @Nullable Partitioning partitioning,
    List<Index> indexes,
    List<Constraint> constraints,
    @Nullable String comment,
    Map<String, String> preferences,
    @Nullable Clustering clustering) {
  public TableDefinition {
    ProductLimit.COLUMNS.check(columns.size());
    columns = List.copyOf(columns);
    constraints = List.copyOf(constraints);
    preferences = Map.copyOf(preferences);
  }

  /** A plain table that has only columns so far. */
  public static TableDefinition of(long id, String name, List<Column> columns) {
    return new TableDefinition(
        id, name, 0, columns, null, List.of(), List.of(), null, Map.of(), null);
  }

  public TableDefinition withName(String next) {
    return new TableDefinition(
        id,
        next,
        version,
        columns,
        partitioning,
        indexes,
        constraints,
        comment,
        preferences,
        clustering);
  }

  public TableDefinition withVersion(long next) {
    return new TableDefinition(
        id,
        name,
        next,
        columns,
        partitioning,
        indexes,
        constraints,
        comment,
        preferences,
        clustering);
  }

  public TableDefinition withColumns(List<Column> next) {
    return new TableDefinition(
        id,
        name,
        version,
        next,
        partitioning,
        indexes,
        constraints,
        comment,
        preferences,
        clustering);
  }

  public TableDefinition withPartitioning(@Nullable Partitioning next) {
    return new TableDefinition(
        id, name, version, columns, next, indexes, constraints, comment, preferences, clustering);
  }

  public TableDefinition withIndexes(List<Index> next) {
    return new TableDefinition(
        id,
        name,
        version,
        columns,
        partitioning,
        next,
        constraints,
        comment,
        preferences,
        clustering);
  }

  public TableDefinition withConstraints(List<Constraint> next) {
    return new TableDefinition(
        id, name, version, columns, partitioning, indexes, next, comment, preferences, clustering);
  }

  public TableDefinition withComment(@Nullable String next) {
    return new TableDefinition(
        id,
        name,
        version,
        columns,
        partitioning,
        indexes,
        constraints,
        next,
        preferences,
        clustering);
  }

  public TableDefinition withPreferences(Map<String, String> next) {
    return new TableDefinition(
        id, name, version, columns, partitioning, indexes, constraints, comment, next, clustering);
  }

  public TableDefinition withClustering(@Nullable Clustering next) {
    return new TableDefinition(
        id, name, version, columns, partitioning, indexes, constraints, comment, preferences, next);
  }

  public void requireDistinctNames() {
    requireDistinct(columns.stream().map(Column::name), "column", ErrorCode.DUPLICATE_COLUMN);
    requireDistinct(constraints.stream().map(Constraint::name), "constraint", ErrorCode.NAME_TAKEN);
  }

  void requireDistinct(Stream<String> names, String kind, ErrorCode code) {
    Set<String> taken = new HashSet<>();
    for (String each : names.toList()) {
      if (!taken.add(each)) {
        throw new CoppiceException(
            code, "table %s names %s %s twice; rename one of them".formatted(name, kind, each));
      }
    }
  }
}
