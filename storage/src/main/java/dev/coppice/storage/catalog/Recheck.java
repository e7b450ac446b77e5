package dev.coppice.storage.catalog;

import java.util.List;

/**
 * A check of rows that a transaction must make before it commits, because of what others have
 * committed since it checked its own. A table here may hold only the rows that matter.
 */
public sealed interface Recheck {

  /** These rows of the table must obey the constraint. */
  record Rows(Table table, Constraint constraint, List<Segment> rows) implements Recheck {}

  /** These rows of the table must have a value in the column. */
  record NotNull(Table table, int column, List<Segment> rows) implements Recheck {}

  /** No child may refer to a key that has gone with these rows of the parent. */
  record Children(Reference reference, List<Segment> lost) implements Recheck {}
}
