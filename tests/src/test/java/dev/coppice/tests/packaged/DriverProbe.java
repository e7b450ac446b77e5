package dev.coppice.tests.packaged;

import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Loads, queries, fails and unmaps, and writes what it saw to a file. It prints nothing itself. */
final class DriverProbe {
  private DriverProbe() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Path directory = Path.of(arguments[0]);
    List<String> seen = new ArrayList<>();
    try (Connection connection = Jdbc.open(directory.resolve("db"))) {
      Jdbc.execute(
          connection,
          "CREATE TABLE t (k INTEGER, v BIGINT) PARTITION BY RANGE (k) (PARTITION low VALUES LESS THAN (5), PARTITION high VALUES LESS THAN (10))",
          "CREATE BITMAP INDEX t_k ON t (k) LOCAL",
          "INSERT INTO t SELECT MOD(n, 10), n FROM generate_series(1, 100000) AS g(n)");
      seen.addAll(
          Jdbc.query(
              connection,
              "SELECT COUNT(*), MAX(v) FROM t WHERE k IN (SELECT n FROM generate_series(7, 8) AS g(n))"));
      seen.addAll(whatNeedsClassesByName(connection, directory));
      try {
        Jdbc.execute(connection, "SELECT FROM WHERE");
      } catch (SQLException e) {
        seen.add(e.getSQLState());
      }
      Jdbc.execute(connection, "DROP TABLE t");
    }
    DriverManager.drivers().forEach(driver -> seen.add(driver.getClass().getName()));
    Files.write(directory.resolve("seen"), seen);
  }

  /**
   * Shading could break these unseen: RE2/J is read by reflection, Janino loads what a fused loop
   * names, and Jackson has its own classes for doubles on each JDK.
   */
  private static List<String> whatNeedsClassesByName(Connection connection, Path directory)
      throws IOException, SQLException {
    Path doubles =
        Files.writeString(directory.resolve("doubles.csv"), "x\n0.12345678901234567890\n");
    Jdbc.execute(connection, "ALTER SESSION SET fusion_enabled = FORCE");
    List<String> seen = new ArrayList<>();
    for (String query :
        List.of(
            "SELECT COUNT(*) FROM t WHERE REGEXP_LIKE('k' || v, '^K9+$', 'i')",
            "SELECT SUM(v * k + 1) FROM t WHERE v + k < 5",
            "SELECT CAST(x AS VARCHAR) FROM '%s' AS f(x DOUBLE)".formatted(doubles))) {
      seen.addAll(Jdbc.query(connection, query));
    }
    return seen;
  }
}
