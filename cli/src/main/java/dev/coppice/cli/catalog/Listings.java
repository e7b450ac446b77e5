package dev.coppice.cli.catalog;

import dev.coppice.cli.output.DisplayText;
import dev.coppice.cli.output.TextRows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The results of DESCRIBE, .tables, .indexes and .partitions.
 *
 * @param forPeople whether sizes are in round units, with bars. Programs get bytes, and NULL for no
 *     number.
 */
public record Listings(Connection connection, boolean forPeople) {
  private static final int BAR_CELLS = 24;
  private static final Set<String> NUMBERS = Set.of("ROWS", "BYTES", "SIZE", "PARTITIONS");

  private static final String TABLES =
      """
      SELECT c.table_name, c.table_type, COALESCE(t.num_rows, m.num_rows), COALESCE(t.bytes, m.bytes), p.partition_count
      FROM user_tab_comments c
      LEFT JOIN user_tables t ON t.table_name = c.table_name
      LEFT JOIN user_mviews m ON m.mview_name = c.table_name
      LEFT JOIN user_part_tables p ON p.table_name = c.table_name
      WHERE UPPER(c.table_name) LIKE UPPER(?) ORDER BY 1""";

  private static final String INDEXES =
      """
      SELECT i.table_name, i.index_name, i.index_type, i.uniqueness,
        LISTAGG(c.column_name, ', ') WITHIN GROUP (ORDER BY c.column_position), i.bytes
      FROM user_indexes i JOIN user_ind_columns c ON c.index_name = i.index_name
      WHERE ? IN ('', i.table_name)
      GROUP BY i.table_name, i.index_name, i.index_type, i.uniqueness, i.bytes ORDER BY 1, 2""";

  private static final String PARTITIONS =
      """
      SELECT partition_name, high_value, num_rows, bytes FROM user_tab_partitions
      WHERE table_name = ? ORDER BY partition_position""";

  /** Those of the current schema whose names are like a pattern, in any case. */
  public TextRows tables(String pattern) throws SQLException {
    return listing(
        List.of("NAME", "TYPE", "ROWS", "BYTES", "PARTITIONS"),
        query(TABLES, pattern.replace('*', '%')));
  }

  /** Those of a table or, if the name is empty, of all in the current schema. */
  public TextRows indexes(String table) throws SQLException {
    return listing(
        List.of("TABLE", "INDEX", "TYPE", "UNIQUENESS", "COLUMNS", "BYTES"),
        table.isEmpty() ? query(INDEXES, "") : queryAbout(existing(table), INDEXES));
  }

  public TextRows partitions(String typed) throws SQLException {
    TableName table = existing(typed);
    List<List<String>> rows = queryAbout(table, PARTITIONS);
    if (rows.isEmpty()) {
      throw new SQLException(table.name() + " has no partitions");
    }
    List<String> labels = new ArrayList<>(List.of("PARTITION", "HIGH_VALUE", "ROWS", "BYTES"));
    if (forPeople) {
      ToLongFunction<List<String>> bytes = row -> Long.parseLong(row.get(labels.indexOf("BYTES")));
      double largest = Math.max(1, rows.stream().mapToLong(bytes).max().orElseThrow());
      rows.forEach(row -> row.add(DisplayText.bar(bytes.applyAsLong(row) / largest, BAR_CELLS)));
      labels.add("");
    }
    return listing(labels, rows);
  }

  public TextRows columns(String typed) throws SQLException {
    TableName table = parse(typed);
    Map<String, List<String>> declared = new HashMap<>();
    try (ResultSet column = new CatalogNames(connection).describe(table)) {
      while (column.next()) {
        declared.put(
            column.getString("COLUMN_NAME"),
            List.of(
                "NO".equals(column.getString("IS_NULLABLE")) ? "NOT NULL" : "",
                Objects.toString(column.getString("COLUMN_DEF"), ""),
                Objects.toString(column.getString("REMARKS"), "")));
      }
    }
    List<List<String>> rows = new ArrayList<>();
    for (List<String> column : namesAndTypes(table)) {
      List<String> row = new ArrayList<>(column);
      row.addAll(declared.getOrDefault(column.get(0), List.of("", "", "")));
      rows.add(row);
    }
    return listing(List.of("COLUMN", "TYPE", "NULL?", "DEFAULT", "COMMENT"), rows);
  }

  /** Planning a query finds dictionary views too, and suggests a name if there is no such table. */
  private List<List<String>> namesAndTypes(TableName table) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("SELECT * FROM " + table.sql())) {
      ResultSetMetaData columns = query.getMetaData();
      List<List<String>> rows = new ArrayList<>();
      for (int column = 1; column <= columns.getColumnCount(); column++) {
        rows.add(List.of(columns.getColumnLabel(column), typeOf(columns, column)));
      }
      return rows;
    } catch (SQLException e) {
      // The place is in a text that the user never saw.
      String message = String.valueOf(e.getMessage()).replaceFirst("^line \\d+:\\d+: ", "");
      throw new SQLException(message, e.getSQLState(), e.getErrorCode(), e);
    }
  }

  private static String typeOf(ResultSetMetaData columns, int column) throws SQLException {
    int size = columns.getPrecision(column);
    return columns.getColumnTypeName(column)
        + switch (columns.getColumnType(column)) {
          case Types.DECIMAL -> "(" + size + "," + columns.getScale(column) + ")";
          case Types.CHAR, Types.VARCHAR -> size == Integer.MAX_VALUE ? "" : "(" + size + ")";
          default -> "";
        };
  }

  private static TableName parse(String typed) throws SQLException {
    return TableName.parse(typed)
        .orElseThrow(() -> new SQLException("expected the name of a table, not " + typed));
  }

  private TableName existing(String typed) throws SQLException {
    TableName table = parse(typed);
    namesAndTypes(table);
    return table;
  }

  /** The dictionary views show the current schema alone. */
  private List<List<String>> queryAbout(TableName table, String sql) throws SQLException {
    if (table.schema() == null) {
      return query(sql, table.name());
    }
    String current = connection.getSchema();
    connection.setSchema(table.schema());
    try {
      return query(sql, table.name());
    } finally {
      connection.setSchema(current);
    }
  }

  /** NULL comes as the empty text. */
  private List<List<String>> query(String sql, String argument) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, argument);
      ResultSet result = statement.executeQuery();
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(Objects.toString(result.getString(column), ""));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  private TextRows listing(List<String> labels, List<List<String>> rows) throws SQLException {
    List<List<@Nullable String>> shown = new ArrayList<>();
    for (List<String> row : rows) {
      List<@Nullable String> cells = new ArrayList<>();
      for (int column = 0; column < labels.size(); column++) {
        cells.add(cell(labels.get(column), row.get(column)));
      }
      shown.add(cells);
    }
    return TextRows.of(
        labels.stream().map(each -> forPeople && each.equals("BYTES") ? "SIZE" : each).toList(),
        NUMBERS,
        shown);
  }

  private @Nullable String cell(String label, String value) {
    if (value.isEmpty()) {
      return forPeople ? "" : null;
    } else if (!forPeople || !NUMBERS.contains(label)) {
      return value;
    }
    long number = Long.parseLong(value);
    return label.equals("BYTES") ? size(number) : String.format(Locale.ROOT, "%,d", number);
  }

  private static String size(long bytes) {
    if (bytes < 1_000) {
      return bytes + " B";
    }
    int thousands = (int) Math.log10((double) bytes) / 3;
    return String.format(
        Locale.ROOT,
        "%.1f %sB",
        bytes / Math.pow(1_000, thousands),
        "kMGTPE".charAt(thousands - 1));
  }
}
