package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DatabaseMetaDataTest extends JdbcFixture {
  @Test
  void listsTablesColumnsAndIndexes() throws SQLException {
    run(
        "CREATE TABLE a_b (id NUMBER(8,2) NOT NULL, note VARCHAR2(20))",
        "CREATE TABLE axb (n INTEGER)",
        "CREATE BITMAP INDEX notes ON a_b (note)");
    DatabaseMetaData database = connection.getMetaData();
    assertThat(rows(database.getTables(null, "MAIN", "A_B", null), "TABLE_NAME"))
        .containsExactly("AXB", "A_B");
    assertThat(rows(database.getTables(null, "OTHER", "%", null))).isEmpty();
    assertThat(
            rows(
                database.getColumns(null, null, "A\\_B", "%"),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS",
                "IS_NULLABLE"))
        .containsExactly("ID|DECIMAL|8|2|NO", "NOTE|VARCHAR|20|null|YES");
    assertThat(
            rows(
                database.getIndexInfo(null, null, "A_B", false, false),
                "INDEX_NAME",
                "COLUMN_NAME"))
        .containsExactly("NOTES|NOTE");
  }

  @Test
  void everyListedTypeMakesAColumnOfThatType() throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    for (String type : rows(database.getTypeInfo(), "TYPE_NAME")) {
      run("CREATE TABLE t (c %s%s)".formatted(type, type.equals("DECIMAL") ? "(9,2)" : ""));
      assertThat(rows(database.getColumns(null, null, "T", null), "TYPE_NAME"))
          .containsExactly(type);
      run("DROP TABLE t");
    }
  }

  @Test
  void everyListAnswers() throws Exception {
    createFacts();
    for (Method method : DatabaseMetaData.class.getMethods()) {
      if (method.getReturnType() == ResultSet.class) {
        Object[] arguments =
            Stream.of(method.getParameterTypes())
                .map(Map.<Class<?>, Object>of(int.class, 0, boolean.class, false)::get)
                .toArray();
        try (ResultSet results = (ResultSet) method.invoke(connection.getMetaData(), arguments)) {
          assertThat(results.getMetaData().getColumnLabel(1))
              .as(method.getName())
              .matches("[A-Z_]+");
        }
      }
    }
  }
}
