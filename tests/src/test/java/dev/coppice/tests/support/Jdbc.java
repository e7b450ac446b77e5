package dev.coppice.tests.support;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Short ways to talk to a database. */
public final class Jdbc {
  private Jdbc() {}

  public static Connection open(Path directory) throws SQLException {
    return DriverManager.getConnection("jdbc:coppice:" + directory);
  }

  public static void execute(Connection connection, String... statements) throws SQLException {
    for (String sql : statements) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }
  }

  public static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  /** Each row as the text of its values, with bars between them. */
  public static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner(" | ");
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        String value = result.getString(column);
        row.add(value == null ? "NULL" : value.isEmpty() ? "''" : value);
      }
      rows.add(row.toString());
    }
    return rows;
  }

  /** The value of a query that gives one whole number. */
  public static long number(Connection connection, String sql) throws SQLException {
    return Long.parseLong(query(connection, sql).get(0));
  }

  /** A row of V$SYSSTAT. */
  public static long statistic(Connection connection, String name) throws SQLException {
    return number(connection, "SELECT value FROM v$sysstat WHERE name = '" + name + "'");
  }

  /** The partitions of a table that the connection's last statement read. */
  public static List<String> partitionsRead(Connection connection, String table)
      throws SQLException {
    return query(
        connection,
        "SELECT partition_name FROM v$sql_partitions WHERE table_name = '" + table + "'");
  }
}
