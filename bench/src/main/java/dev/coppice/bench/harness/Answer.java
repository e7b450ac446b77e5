package dev.coppice.bench.harness;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All the rows of a result. */
public record Answer(List<Row> rows) implements Serializable {
  public static final Answer NONE = new Answer(List.of());

  /** Runs any statement. One that is not a query has no rows. */
  public static Answer fetch(Connection connection, String sql, int timeOutSeconds)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(timeOutSeconds);
      if (!statement.execute(sql)) {
        return NONE;
      }
      try (ResultSet result = statement.getResultSet()) {
        int columns = result.getMetaData().getColumnCount();
        List<Row> rows = new ArrayList<>();
        while (result.next()) {
          List<@Nullable Object> values = new ArrayList<>(columns);
          for (int column = 1; column <= columns; column++) {
            values.add(result.getObject(column));
          }
          rows.add(new Row(values));
        }
        return new Answer(rows);
      }
    }
  }

  public int size() {
    return rows.size();
  }

  /** Whether these are the expected rows in the expected order. */
  boolean matches(Answer expected) {
    return rows.size() == expected.rows.size()
        && IntStream.range(0, rows.size())
            .allMatch(row -> rows.get(row).matches(expected.rows.get(row)));
  }
}
