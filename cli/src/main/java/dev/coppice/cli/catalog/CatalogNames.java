package dev.coppice.cli.catalog;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The names in a database, as its connection sees them now. */
public record CatalogNames(Connection connection) {

  public List<String> schemas() throws SQLException {
    return names(connection.getMetaData().getSchemas(), "TABLE_SCHEM");
  }

  /** The tables and views of the current schema. */
  public List<String> tables() throws SQLException {
    return tables(connection.getSchema());
  }

  public List<String> tables(String schema) throws SQLException {
    return names(
        connection.getMetaData().getTables(null, literally(schema), "%", null), "TABLE_NAME");
  }

  /** The columns of all tables and views of the current schema. */
  public List<String> columns() throws SQLException {
    return names(
        connection.getMetaData().getColumns(null, literally(connection.getSchema()), "%", "%"),
        "COLUMN_NAME");
  }

  public List<String> columns(TableName table) throws SQLException {
    return names(describe(table), "COLUMN_NAME");
  }

  public List<String> functions() throws SQLException {
    return names(connection.getMetaData().getFunctions(null, null, "%"), "FUNCTION_NAME");
  }

  ResultSet describe(TableName table) throws SQLException {
    String schema = table.schema() == null ? connection.getSchema() : table.schema();
    return connection
        .getMetaData()
        .getColumns(null, literally(schema), literally(table.name()), "%");
  }

  private static String literally(String name) {
    return name.replaceAll("[\\\\_%]", "\\\\$0");
  }

  private static List<String> names(ResultSet listing, String column) throws SQLException {
    try (listing) {
      Set<String> names = new LinkedHashSet<>();
      while (listing.next()) {
        names.add(listing.getString(column));
      }
      return List.copyOf(names);
    }
  }
}
