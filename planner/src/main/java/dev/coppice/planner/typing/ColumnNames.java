package dev.coppice.planner.typing;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import java.util.ArrayList;
import java.util.List;

/** Finds the columns that a statement lists. */
public final class ColumnNames {
  private ColumnNames() {}

  public static List<Integer> positionsIn(Table table, List<String> names) {
    List<Integer> positions = new ArrayList<>();
    for (String name : names) {
      int position = positionIn(table.name(), table.columns(), name);
      if (positions.contains(position)) {
        throw new CoppiceException(
            ErrorCode.DUPLICATE_COLUMN,
            "the statement names column %s twice; list it once".formatted(name));
      }
      positions.add(position);
    }
    return List.copyOf(positions);
  }

  public static int positionIn(String table, List<Column> columns, String name) {
    List<String> names = columns.stream().map(Column::name).toList();
    if (!names.contains(name)) {
      throw new CoppiceException(
          ErrorCode.NO_SUCH_COLUMN,
          "no column %s in %s%s".formatted(name, table, NameSuggestions.suggestion(name, names)));
    }
    return names.indexOf(name);
  }
}
