package dev.coppice.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestInstance;

/** Loads the same tables into both engines, and compares their answers cell by cell. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AgreesWithDuckDb {
  private Connection coppice;
  private Connection duckDb;

  abstract String[] loadingStatements();

  /** A cell in the form in which it is compared. */
  abstract Object cell(ResultSet result, int column, boolean isDuckDb) throws SQLException;

  boolean areAlike(Object ours, Object theirs) {
    return Objects.equals(ours, theirs);
  }

  @BeforeAll
  void load() throws SQLException {
    coppice = DriverManager.getConnection("jdbc:coppice:");
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    String[] statements = loadingStatements();
    Jdbc.execute(coppice, statements);
    Jdbc.execute(duckDb, statements);
  }

  @AfterAll
  void close() throws SQLException {
    coppice.close();
    duckDb.close();
  }

  /** Puts each line into the query. Where DuckDB spells it otherwise, that follows an arrow. */
  Stream<DynamicTest> agree(String lines, String query) {
    return lines.lines().map(line -> DynamicTest.dynamicTest(line, () -> check(line, query)));
  }

  private void check(String line, String query) throws SQLException {
    String[] spellings = line.split(" => ", -1);
    List<Object> ours = cells(coppice, query.formatted(spellings[0]));
    List<Object> theirs = cells(duckDb, query.formatted(spellings[spellings.length - 1]));
    assertThat(ours.size()).as(line).isPositive().isEqualTo(theirs.size());
    for (int at = 0; at < ours.size(); at++) {
      if (!areAlike(ours.get(at), theirs.get(at))) {
        assertThat(ours.get(at)).as("%s, cell %s", line, at).isEqualTo(theirs.get(at));
      }
    }
  }

  private List<Object> cells(Connection connection, String sql) throws SQLException {
    List<Object> cells = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        for (int column = 1; column <= columns; column++) {
          cells.add(cell(result, column, connection.equals(duckDb)));
        }
      }
    }
    return cells;
  }
}
