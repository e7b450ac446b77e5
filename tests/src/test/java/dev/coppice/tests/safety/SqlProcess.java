package dev.coppice.tests.safety;

import dev.coppice.tests.support.Jdbc;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Scanner;

/** A process that answers each line of SQL with a line: the rows, "done", or the failure. */
final class SqlProcess {
  private SqlProcess() {}

  public static void main(String[] arguments) throws SQLException {
    Scanner input = new Scanner(System.in, StandardCharsets.UTF_8);
    try (Connection connection = Sales.open(Path.of(arguments[0]), arguments[1])) {
      while (input.hasNextLine()) {
        try (Statement statement = connection.createStatement()) {
          System.out.println(
              statement.execute(input.nextLine())
                  ? String.join(", ", Jdbc.rows(statement.getResultSet()))
                  : "done");
        } catch (SQLException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
