package dev.coppice.storage.transaction.conflict;

import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Table;
import java.util.List;

/**
 * A check of rows that a transaction must make before it commits, because of what others have
 * committed since it checked its own. A table here may hold only the rows that matter.
 */
public sealed interface ConstraintRecheck {

  /** These rows of the table must obey the constraint. */
  record Rows(Table table, Constraint constraint, List<Segment> rows)
      implements ConstraintRecheck {}

  /** These rows of the table must have a value in the column. */
  record NotNull(Table table, int column, List<Segment> rows) implements ConstraintRecheck {}

  /** No child may refer to a key that has gone with these rows of the parent. */
  record Children(ForeignKeyReference reference, List<Segment> lost) implements ConstraintRecheck {}
}
