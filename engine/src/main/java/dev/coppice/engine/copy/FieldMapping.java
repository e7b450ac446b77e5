package dev.coppice.engine.copy;

import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.Values;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Which field of a file goes to which column of the table, as the file's first row decides.
 *
 * @param columns for each field, the position of its column
 */
record FieldMapping(List<Integer> columns, boolean hasHeader) {
  private static final int UNKNOWN = -1;

  /**
   * Judges the first row.
   *
   * @param listed the columns that the statement lists, if it does. Otherwise a header may name any
   *     of the table's, and a file without one must have them all.
   */
  static FieldMapping of(
      List<String> firstRow, CsvOptions.Header header, Table table, List<Integer> listed) {
    List<Integer> expected =
        listed.isEmpty() ? IntStream.range(0, table.columns().size()).boxed().toList() : listed;
    List<Integer> named =
        firstRow.stream().map(field -> columnNamed(field, table, expected)).toList();
    String names =
        expected.stream()
            .map(column -> table.columns().get(column).name())
            .collect(Collectors.joining(", "));
    if (header != CsvOptions.Header.ABSENT && !named.contains(UNKNOWN)) {
      requireDistinct(named, table);
      if (named.size() < listed.size()) {
        throw fault(
            "the header names %s of the %s columns that the statement lists (%s)"
                .formatted(named.size(), listed.size(), names));
      }
      return new FieldMapping(named, true);
    }
    // A header with a misspelt name must not be loaded as data, nor be passed over while it shows
    // another order.
    boolean anyNamed = named.stream().anyMatch(column -> column != UNKNOWN);
    boolean inOrder =
        named.size() == expected.size()
            && IntStream.range(0, named.size())
                .allMatch(
                    field ->
                        named.get(field) == UNKNOWN
                            || named.get(field).equals(expected.get(field)));
    if (anyNamed
        && (header == CsvOptions.Header.BY_NAMES
            || (header == CsvOptions.Header.PRESENT && !inOrder))) {
      throw fault(
          "the row looks like a header, but %s is not one of the columns (%s); rename it, %s"
              .formatted(
                  Values.toSql(firstRow.get(named.indexOf(UNKNOWN))),
                  names,
                  inOrder
                      ? "or give HEADER TRUE to skip the row or HEADER FALSE to load it"
                      : "or give HEADER FALSE if the row is data"));
    }
    if (firstRow.size() != expected.size()) {
      throw fault(
          "expected %s field%s (%s), but found %s; if the fields are separated by something else, set DELIMITER, as in (DELIMITER ';')"
              .formatted(expected.size(), expected.size() == 1 ? "" : "s", names, firstRow.size()));
    }
    return new FieldMapping(expected, header == CsvOptions.Header.PRESENT);
  }

  /** The exact name wins over one that differs in case or in the blanks around it. */
  private static int columnNamed(String field, Table table, List<Integer> candidates) {
    int found = UNKNOWN;
    for (int column : candidates) {
      String name = table.columns().get(column).name();
      if (name.equals(field)) {
        return column;
      }
      if (found == UNKNOWN && name.equalsIgnoreCase(field.strip())) {
        found = column;
      }
    }
    return found;
  }

  private static void requireDistinct(List<Integer> named, Table table) {
    for (int column : named) {
      if (Collections.frequency(named, column) > 1) {
        throw fault(
            "the header names column %s twice".formatted(table.columns().get(column).name()));
      }
    }
  }

  private static CoppiceException fault(String message) {
    return new CoppiceException(ErrorCode.BAD_INPUT_FILE, message);
  }
}
