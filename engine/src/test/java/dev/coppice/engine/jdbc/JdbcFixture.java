package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh database for each test, with one connection open. */
abstract class JdbcFixture {
  @TempDir Path scratch;
  Connection connection;

  @BeforeEach
  void open() throws SQLException {
    connection = connect("");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection("jdbc:coppice:" + scratch.resolve("db") + properties);
  }

  void run(String... statements) throws SQLException {
    run(connection, statements);
  }

  static void run(Connection on, String... statements) throws SQLException {
    try (Statement statement = on.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Creates F with the keys 0 to 29, ten in each of its three partitions. */
  void createFacts() throws SQLException {
    run(
        """
        CREATE TABLE f (k INTEGER, v INTEGER) PARTITION BY RANGE (k) (
          PARTITION p1 VALUES LESS THAN (10),
          PARTITION p2 VALUES LESS THAN (20),
          PARTITION p3 VALUES LESS THAN (30))
        """,
        "INSERT INTO f SELECT n, n FROM generate_series(0, 29) AS g(n)");
  }

  List<String> query(String sql) throws SQLException {
    return query(connection, sql);
  }

  static List<String> query(Connection on, String sql) throws SQLException {
    try (Statement statement = on.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  /** Each row as its values between bars: those with the given labels, or else all. */
  static List<String> rows(ResultSet results, String... labels) throws SQLException {
    try (results) {
      List<String> rows = new ArrayList<>();
      int count = labels.length > 0 ? labels.length : results.getMetaData().getColumnCount();
      while (results.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 0; i < count; i++) {
          row.add(labels.length > 0 ? results.getString(labels[i]) : results.getString(i + 1));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  static AbstractThrowableAssert<?, ? extends Throwable> assertFails(
      String sqlState, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            SQLException.class,
            e -> assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo(sqlState));
  }
}
