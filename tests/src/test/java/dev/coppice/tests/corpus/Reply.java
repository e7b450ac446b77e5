package dev.coppice.tests.corpus;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What an engine made of a statement.
 *
 * @param rows in which numbers and truth values are BigDecimal
 * @param error null if it succeeded
 */
record Reply(List<List<Object>> rows, SQLException error) {
  private static final int TIME_OUT_SECONDS = 30;
  private static final double TOLERANCE = 1e-9;

  static Reply of(Connection connection, String sql) {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(TIME_OUT_SECONDS);
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        int columns = result.getMetaData().getColumnCount();
        while (result.next()) {
          List<Object> row = new ArrayList<>();
          for (int column = 1; column <= columns; column++) {
            row.add(plain(result.getObject(column)));
          }
          rows.add(row);
        }
      }
      return new Reply(rows, null);
    } catch (SQLException error) {
      return new Reply(List.of(), error);
    }
  }

  private static Object plain(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? new BigDecimal(number.toString())
        : value;
  }

  boolean failed() {
    return error != null;
  }

  boolean failedWith(String sqlState) {
    return failed() && String.valueOf(error.getSQLState()).startsWith(sqlState);
  }

  boolean failedSaying(String words) {
    return failed() && error.getMessage().contains(words);
  }

  /** Numbers may differ a little, as DuckDB's quotients are DOUBLE. */
  boolean hasRowsOf(Reply other, boolean ordered) {
    if (failed() || other.failed() || rows.size() != other.rows.size()) {
      return false;
    }
    List<List<Object>> unused = new ArrayList<>(other.rows);
    for (List<Object> row : rows) {
      OptionalInt match =
          IntStream.range(0, ordered ? 1 : unused.size())
              .filter(candidate -> alike(row, unused.get(candidate)))
              .findFirst();
      if (match.isEmpty()) {
        return false;
      }
      unused.remove(match.getAsInt());
    }
    return true;
  }

  /** Whether each row is like one of the other's, however often. */
  boolean hasOnlyRowsOf(Reply other) {
    return !failed()
        && rows.stream().allMatch(row -> other.rows.stream().anyMatch(each -> alike(row, each)));
  }

  boolean isDistinct() {
    return rows.stream().distinct().count() == rows.size();
  }

  private static boolean alike(List<Object> row, List<Object> other) {
    return row.size() == other.size()
        && IntStream.range(0, row.size())
            .allMatch(column -> near(row.get(column), other.get(column)));
  }

  private static boolean near(Object value, Object other) {
    if (value instanceof BigDecimal one && other instanceof BigDecimal two) {
      return one.subtract(two).abs().doubleValue()
          <= TOLERANCE * Math.max(1, two.abs().doubleValue());
    }
    return Objects.equals(value, other);
  }

  @Override
  public String toString() {
    return failed()
        ? error.getSQLState() + " " + error.getMessage().lines().findFirst().orElse("")
        : rows.size() + " rows " + rows.subList(0, Math.min(rows.size(), 4));
  }
}
