package dev.coppice.bench.harness;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All the rows of a result.
 *
 * @param labels the names of its columns, in lower case
 */
record Answer(List<String> labels, List<List<@Nullable Object>> rows) {
  static Answer fetch(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<String> labels = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      labels.add(columns.getColumnLabel(column).toLowerCase(Locale.ROOT));
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    while (result.next()) {
      List<@Nullable Object> row = new ArrayList<>(labels.size());
      for (int column = 1; column <= labels.size(); column++) {
        row.add(result.getObject(column));
      }
      rows.add(row);
    }
    return new Answer(labels, rows);
  }

  /**
   * The first way in which this is not the expected answer. The rows must be the same, and their
   * sort columns must come in the same order; rows that tie may change places.
   */
  Optional<String> differenceFrom(Answer expected, List<String> sortColumns) {
    if (rows.size() != expected.rows.size()) {
      return Optional.of("%s rows, expected %s".formatted(rows.size(), expected.rows.size()));
    }
    List<Integer> keys = sortColumns.stream().map(expected.labels::indexOf).toList();
    return firstDifference("row", sortedRows(), expected.sortedRows())
        .or(() -> firstDifference("sort key", texts(keys), expected.texts(keys)));
  }

  private List<List<String>> sortedRows() {
    List<Integer> all = IntStream.range(0, labels.size()).boxed().toList();
    return texts(all).stream().sorted(Comparator.comparing(Object::toString)).toList();
  }

  private List<List<String>> texts(List<Integer> columns) {
    return rows.stream()
        .map(row -> columns.stream().map(column -> text(row.get(column))).toList())
        .toList();
  }

  /** The engines give a sum different Java types, so numbers are compared by value alone. */
  private static String text(@Nullable Object value) {
    if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    return value == null ? "NULL" : "'" + value + "'";
  }

  private static Optional<String> firstDifference(
      String what, List<List<String>> actual, List<List<String>> expected) {
    return IntStream.range(0, actual.size())
        .filter(row -> !actual.get(row).equals(expected.get(row)))
        .mapToObj(row -> "%s %s, expected %s".formatted(what, actual.get(row), expected.get(row)))
        .findFirst();
  }
}
