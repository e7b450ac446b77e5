package dev.coppice.tests.embedding;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A web application, which {@link Container} loads anew for each deployment. */
public final class Application {
  /** A static field is the worst place for what was not closed: only the loader's end frees it. */
  private static final List<ResultSet> UNCLOSED = new ArrayList<>();

  private static final ThreadLocal<Object> REQUEST = new InheritableThreadLocal<>();

  private Application() {}

  /** Does work of many kinds, and returns the states of the statements that failed. */
  public static List<String> serve(Connection connection, Path files) throws SQLException {
    REQUEST.set(Application.class);
    List<String> failures = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      for (String sql : script(files)) {
        try {
          statement.execute(sql);
        } catch (SQLException e) {
          failures.add(e.getSQLState());
        }
      }
      PreparedStatement insert =
          connection.prepareStatement("INSERT INTO t (n) VALUES (?)", new String[] {"n"});
      insert.setInt(1, 1);
      insert.addBatch();
      insert.executeBatch();
      UNCLOSED.add(insert.getGeneratedKeys());
      UNCLOSED.add(connection.getMetaData().getColumns(null, null, null, null));
      keepAResult(connection);
      statement.setQueryTimeout(1);
      statement.execute("SELECT MAX(MOD(n, 7)) FROM generate_series(1, 1000000000000000) AS g(n)");
    } catch (SQLException e) {
      failures.add(e.getSQLState());
    } finally {
      REQUEST.remove();
    }
    return failures;
  }

  public static void keepAResult(Connection connection) throws SQLException {
    UNCLOSED.add(connection.createStatement().executeQuery("SELECT * FROM t"));
  }

  private static List<String> script(Path files) {
    return List.of(
        "CREATE TABLE t (n INTEGER CHECK (n > 0), s VARCHAR DEFAULT 'x') PARTITION BY HASH (n) PARTITIONS 2",
        "INSERT INTO t SELECT n, MOD(n, 1000) || 'x' FROM generate_series(1, 140000) AS g(n)",
        "CREATE BITMAP INDEX i ON t (s) LOCAL",
        "CREATE MATERIALIZED VIEW m ENABLE QUERY REWRITE AS SELECT s, COUNT(*) AS c FROM t GROUP BY s",
        "MERGE INTO t USING (SELECT 5 AS n) u ON (t.n = u.n) WHEN MATCHED THEN UPDATE SET s = 'y'",
        "SELECT n, RANK() OVER (ORDER BY s, n) FROM t WHERE n IN (SELECT n + 1 FROM t) ORDER BY 2",
        "SELECT REGEXP_REPLACE(s, 'x', TO_CHAR(SYSDATE, 'Month')) FROM t WHERE n < 3",
        "EXPLAIN SELECT " + "(".repeat(60) + "SELECT COUNT(*) FROM m" + ")".repeat(60),
        "COPY (SELECT * FROM t WHERE n < 99) TO '" + files.resolve("t.parquet") + "'",
        "COPY t FROM '" + files.resolve("t.parquet") + "'",
        "COPY m TO '" + files.resolve("m.csv.gz") + "'",
        "SELECT * FROM '" + files.resolve("m.csv.gz") + "'",
        "CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'T')",
        "CHECK DATABASE",
        "SELECT FROM",
        "SELECT nothing FROM t",
        "SELECT 1 / (n - n) FROM t");
  }

  /** What a container does for an application. Only a class of the same loader may. */
  public static void deregisterDrivers() throws SQLException {
    // Asking loads this loader's copy of each driver on the class path, which then registers.
    DriverManager.getDrivers();
    for (Driver driver : DriverManager.drivers().toList()) {
      if (driver.getClass().getClassLoader().equals(Application.class.getClassLoader())) {
        DriverManager.deregisterDriver(driver);
      }
    }
  }
}
