package dev.coppice.cli.output;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result, with each value as the driver spells it. */
final class TextRows {
  enum Category {
    NUMBER,
    BOOLEAN,
    TEXT
  }

  private final ResultSet result;
  private final List<String> labels = new ArrayList<>();
  private final List<Category> categories = new ArrayList<>();

  TextRows(ResultSet result) throws SQLException {
    this.result = result;
    ResultSetMetaData columns = result.getMetaData();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      labels.add(columns.getColumnLabel(column));
      categories.add(
          switch (columns.getColumnType(column)) {
            case Types.SMALLINT,
                Types.INTEGER,
                Types.BIGINT,
                Types.DECIMAL,
                Types.NUMERIC,
                Types.DOUBLE ->
                Category.NUMBER;
            case Types.BOOLEAN -> Category.BOOLEAN;
            default -> Category.TEXT;
          });
    }
  }

  List<String> labels() {
    return labels;
  }

  Category categoryOf(int column) {
    return categories.get(column);
  }

  /** The next row, or null after the last. */
  @Nullable List<@Nullable String> next() throws SQLException {
    if (!result.next()) {
      return null;
    }
    List<@Nullable String> row = new ArrayList<>(labels.size());
    for (int column = 1; column <= labels.size(); column++) {
      row.add(result.getString(column));
    }
    return row;
  }
}
