package dev.coppice.planner.statement;

import dev.coppice.storage.catalog.table.Constraint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constraint as a statement declares it.
 *
 * @param name null if one is to be made up
 */
public record ConstraintDefinition(@Nullable String name, Rule rule, boolean enforced) {
  /** What the rows must obey. */
  public sealed interface Rule {}

  /** PRIMARY KEY or UNIQUE. */
  public record Key(List<String> columns, boolean primary) implements Rule {}

  /** CHECK, with its condition as SQL text. */
  public record Check(String condition) implements Rule {}

  /**
   * FOREIGN KEY or REFERENCES.
   *
   * @param parentColumns empty for the parent's primary key
   */
  public record ForeignKey(
      List<String> columns, String parent, List<String> parentColumns, Constraint.OnDelete onDelete)
      implements Rule {}
}
