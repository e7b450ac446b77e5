package dev.coppice.cli.output;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A result, with each value as the driver spells it. */
public final class TextRows {
  /** How a column's values are aligned and quoted. */
  enum Category {
    NUMBER,
    BOOLEAN,
    TEXT
  }

  private interface Source {
    @Nullable List<@Nullable String> next() throws SQLException;
  }

  private final List<String> labels;
  private final List<Category> categories;
  private final Source source;
  private final @Nullable List<@Nullable String> first;
  private boolean started;

  /** Fetches the first row, so that nothing is printed until most of the query's work is done. */
  private TextRows(List<String> labels, List<Category> categories, Source source)
      throws SQLException {
    this.labels = labels;
    this.categories = categories;
    this.source = source;
    first = source.next();
  }

  public static TextRows of(ResultSet result) throws SQLException {
    List<String> labels = new ArrayList<>();
    List<Category> categories = new ArrayList<>();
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
    return new TextRows(labels, categories, () -> nextOf(result, labels.size()));
  }

  /** Rows of the shell's own. A label in {@code numbers} names a column of them. */
  public static TextRows of(
      List<String> labels, Set<String> numbers, List<List<@Nullable String>> rows)
      throws SQLException {
    Iterator<List<@Nullable String>> rest = rows.iterator();
    return new TextRows(
        labels,
        labels.stream()
            .map(each -> numbers.contains(each) ? Category.NUMBER : Category.TEXT)
            .toList(),
        () -> rest.hasNext() ? rest.next() : null);
  }

  List<String> labels() {
    return labels;
  }

  Category categoryOf(int column) {
    return categories.get(column);
  }

  /** The next row, or null after the last. */
  @Nullable List<@Nullable String> next() throws SQLException {
    if (started) {
      return source.next();
    }
    started = true;
    return first;
  }

  private static @Nullable List<@Nullable String> nextOf(ResultSet result, int width)
      throws SQLException {
    if (!result.next()) {
      return null;
    }
    List<@Nullable String> row = new ArrayList<>(width);
    for (int column = 1; column <= width; column++) {
      row.add(result.getString(column));
    }
    return row;
  }
}
