package dev.coppice.planner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A CLUSTERING clause. What it leaves out is empty or null.
 *
 * @param fact the table that its joins start with
 */
public record ClusteringDefinition(
    @Nullable String fact,
    List<Dimension> dimensions,
    boolean interleaved,
    List<List<Attribute>> groups,
    @Nullable Boolean onLoad,
    @Nullable Boolean onMovement,
    @Nullable Boolean zoneMaps) {

  /** A joined table, and the pairs of columns that are equal. */
  public record Dimension(String table, List<List<Attribute>> equalities) {}

  /** A column, with as much of its table's name as is given. */
  public record Attribute(@Nullable String schema, @Nullable String table, String column) {}
}
