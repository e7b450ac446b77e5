package dev.coppice.planner.statement;

import dev.coppice.storage.catalog.table.Table;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE, DELETE or MERGE. Its plan has a row for each row that it changes or adds, with these
 * columns:
 *
 * <ol>
 *   <li>the id of the old row, which is NULL for an inserted one. A DELETE has no more.
 *   <li>whether a new row follows, as opposed to the old one being deleted
 *   <li>the table's columns in order, cast to their types
 * </ol>
 *
 * <p>Unless it {@linkplain #mayMoveRows may move rows}, an updated row has values only for the
 * columns that are set. The others are NULL or, if no clause inserts, left out.
 *
 * @param setColumns those that an update assigns to
 * @param deletesAll whether it is a DELETE with no condition, whose plan only counts the rows
 */
public record Modification(
    Verb verb,
    String table,
    @Nullable PartitionName partition,
    Set<String> setColumns,
    boolean deletesAll,
    Query query)
    implements Statement.RowSource {
  /** The statement's first word. */
  public enum Verb {
    UPDATE,
    DELETE,
    MERGE
  }

  /** Whether it sets a column that decides a row's partition. */
  public boolean mayMoveRows(Table target) {
    return !Collections.disjoint(setColumns, target.columnNames(target.partitionColumns()));
  }

  @Override
  public Kind kind() {
    return Kind.DML;
  }

  @Override
  public <R> R accept(RowSourceVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
