package dev.coppice.engine.command;

import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/** Finds the columns that a statement lists. */
final class ColumnNames {
  private ColumnNames() {}

  static List<Integer> positionsIn(Table table, List<String> names) {
    List<Integer> positions = new ArrayList<>();
    for (String name : names) {
      int position = positionIn(table.name(), table.columns(), name);
      if (positions.contains(position)) {
        throw new CoppiceException(
            ErrorCode.DUPLICATE_COLUMN,
            "column %s of table %s is listed twice; list it once".formatted(name, table.name()));
      }
      positions.add(position);
    }
    return List.copyOf(positions);
  }

  static int positionIn(String table, List<Column> columns, String name) {
    List<String> names = columns.stream().map(Column::name).toList();
    if (!names.contains(name)) {
      throw new CoppiceException(
          ErrorCode.NO_SUCH_COLUMN,
          "table %s has no column %s; it has %s".formatted(table, name, String.join(", ", names)));
    }
    return names.indexOf(name);
  }
}
