package dev.coppice.planner.resolve;

import dev.coppice.storage.catalog.table.Column;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rows that the engine supplies in a {@code SystemScan}. A user's table hides one of these. */
public interface SystemTables {
  /** The columns of a view such as {@code USER_TABLES}, if there is one of this name. */
  Optional<List<Column>> view(String name);

  /** The names to suggest for one that is misspelt. */
  default Set<String> viewNames() {
    return Set.of();
  }

  /**
   * The columns of a table function such as {@code DBMS_XPLAN.DISPLAY}, if there is one of this
   * name. It checks its own arguments when it runs.
   */
  Optional<List<Column>> function(String name);
}
