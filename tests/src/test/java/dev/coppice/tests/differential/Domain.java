package dev.coppice.tests.differential;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;

/**
 * Values that compare with each other, numbered in order. The column types of a domain differ, and
 * the coarse ones hold only the even positions, so that a literal or a dimension's key often falls
 * between two values of the column that it is compared with.
 */
enum Domain {
  DENSE_NUMBERS,
  SPARSE_NUMBERS,
  WIDE_NUMBERS,
  TIMES,
  TEXTS;

  /** In order of code point, which for the last two is not their order in UTF-16. */
  private static final List<String> ALPHABET = List.of("A", "a", "é", "～", "😀");

  /** A column type, and the distance between the positions that it can hold. */
  record ColumnType(String sql, int step) {
    int roundDown(int position) {
      return position - Math.floorMod(position, step);
    }

    String duckDbSql() {
      return sql.equals("NUMBER") ? "DECIMAL(38,10)" : sql;
    }
  }

  List<ColumnType> types() {
    return switch (this) {
      case DENSE_NUMBERS ->
          types(
              List.of("SMALLINT", "INTEGER", "BIGINT", "DECIMAL(8,0)"),
              "DECIMAL(9,1)",
              "DECIMAL(12,3)",
              "NUMBER",
              "DOUBLE");
      case SPARSE_NUMBERS -> types(List.of("BIGINT"), "DECIMAL(20,1)", "NUMBER", "DOUBLE");
      case WIDE_NUMBERS -> types(List.of("DECIMAL(27,0)"), "DECIMAL(30,2)", "NUMBER");
      case TIMES -> types(List.of("DATE"), "TIMESTAMP");
      case TEXTS -> types(List.of(), "VARCHAR(6)", "TEXT");
    };
  }

  private static List<ColumnType> types(List<String> coarse, String... fine) {
    return Stream.concat(
            coarse.stream().map(sql -> new ColumnType(sql, 2)),
            Stream.of(fine).map(sql -> new ColumnType(sql, 1)))
        .toList();
  }

  /** The value at a position from -100 to 15,000. */
  Object valueAt(int position) {
    return switch (this) {
      case DENSE_NUMBERS -> halves(position, "1");
      case SPARSE_NUMBERS -> halves(position, "1000000007");
      case WIDE_NUMBERS -> halves(position, "100000000000000000001");
      case TIMES -> {
        LocalDate day = LocalDate.of(1969, 12, 20).plusDays(Math.floorDiv(position, 2));
        yield position % 2 == 0 ? day : day.atTime(13, 45, 1, 1_000);
      }
      case TEXTS -> word(position + 100);
    };
  }

  private static BigDecimal halves(int position, String unit) {
    return new BigDecimal(unit)
        .multiply(BigDecimal.valueOf(position - 20L))
        .divide(BigDecimal.valueOf(2));
  }

  private static String word(int number) {
    StringBuilder word = new StringBuilder();
    for (int weight = 3_125; weight > 0; weight /= 5) {
      word.append(ALPHABET.get(number / weight % 5));
    }
    return word.toString();
  }

  /** A value as a CSV file holds it. */
  static String text(Object value) {
    return value instanceof LocalDateTime ? value.toString().replace('T', ' ') : value.toString();
  }

  static String literal(Object value) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof Number) {
      return text(value);
    }
    String prefix =
        value instanceof LocalDate ? "DATE " : value instanceof LocalDateTime ? "TIMESTAMP " : "";
    return prefix + "'" + text(value) + "'";
  }
}
