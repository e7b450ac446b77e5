package dev.coppice.planner.statement;

import dev.coppice.storage.catalog.table.Identity;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement says about a column. Each part is null where it says nothing.
 *
 * @param defaultValue SQL text
 * @param constraints those written beside the column
 */
public record ColumnDefinition(
    String name,
    @Nullable DataType type,
    @Nullable Boolean nullable,
    @Nullable String defaultValue,
    @Nullable Numbering identity,
    List<ConstraintDefinition> constraints) {
  /** GENERATED ... AS IDENTITY. */
  public record Numbering(Identity.Generation generation, SequenceOptions options) {}
}
