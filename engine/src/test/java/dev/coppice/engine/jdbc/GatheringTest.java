package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DBMS_STATS through callable statements, and beside other connections. */
class GatheringTest extends JdbcFixture {
  private static final String GATHER = "CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'f')";
  private static final String STALENESS =
      "SELECT partition_name, stale_stats FROM user_tab_statistics WHERE object_type = 'PARTITION' ORDER BY 1";

  @BeforeEach
  void create() throws SQLException {
    createFacts();
  }

  @Test
  void callsTakeBindsByNumberAndByName() throws SQLException {
    try (CallableStatement call =
        connection.prepareCall("{call dbms_stats.gather_table_stats(?, ?, ?, degree => ?)}")) {
      call.setNull(1, Types.VARCHAR);
      call.setString(2, "f");
      call.setString(3, "p2");
      call.setInt(4, 2);
      assertThat(call.execute()).isFalse();
      assertFails("HY010", () -> call.registerOutParameter(1, Types.VARCHAR));
    }
    assertThat(query(STALENESS)).containsExactly("P1|null", "P2|NO", "P3|null");
    try (CallableStatement call =
        connection.prepareCall(
            "BEGIN dbms_stats.delete_table_stats(USER, :t); dbms_stats.gather_table_stats(USER, :t, :part); END;")) {
      call.setString("t", "f");
      call.setString("part", "p3");
      assertFails("07009", () -> call.setString("other", "x"));
      call.executeUpdate();
    }
    assertThat(query(STALENESS)).containsExactly("P1|null", "P2|null", "P3|NO");
  }

  @Test
  void aFunctionReturnsThroughTheFirstParameter() throws SQLException {
    try (CallableStatement call =
        connection.prepareCall("{? = call DBMS_STATS.GET_PREFS(?, USER, 'f')}")) {
      call.registerOutParameter(1, Types.VARCHAR);
      call.setString(2, "stale_percent");
      assertFails("HY010", () -> call.getString(1));
      assertThat(call.execute()).isFalse();
      assertThat(call.getString(1)).isEqualTo("10");
      run("CALL DBMS_STATS.SET_TABLE_PREFS(USER, 'f', 'STALE_PERCENT', '3')");
      call.executeUpdate();
      assertThat(call.getInt(1)).isEqualTo(3);
      assertThat(call.wasNull()).isFalse();
    }
  }

  @Test
  void errorsHaveOraclesNumbers() {
    Map.of("'g'", 20000, "'f', degree => -1", 20001, "'f', degre => 1", 6550)
        .forEach(
            (arguments, number) ->
                assertThatThrownBy(
                        () -> run("EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, " + arguments + ")"))
                    .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getErrorCode()).isEqualTo(number)));
  }

  @Test
  void aLeafThatChangesMeanwhileIsJustStale() throws SQLException {
    try (Connection other = connect("")) {
      run("BEGIN", GATHER);
      run(
          other,
          "UPDATE f SET v = 0 WHERE k < 5",
          "ALTER TABLE f TRUNCATE PARTITION p3",
          "CREATE INDEX i ON f (v)");
      run("COMMIT");
    }
    assertThat(query(STALENESS)).containsExactly("P1|YES", "P2|NO", "P3|null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP TABLE f",
        "ALTER TABLE f DROP COLUMN v",
        "ALTER TABLE f RENAME TO g",
        "DELETE FROM f"
      })
  void nothingConflictsWithAGatherInEitherOrder(String change) throws SQLException {
    try (Connection other = connect("");
        Connection late = connect("")) {
      run(other, "BEGIN", change);
      run(late, "BEGIN", GATHER);
      run(GATHER);
      run(other, "COMMIT");
      run(late, "COMMIT");
    }
    connection.close();
    connection = connect("");
    assertThat(
            query("SELECT COUNT(*) FROM user_tab_col_statistics WHERE num_buckets NOT IN (1, 30)"))
        .containsExactly("0");
  }

  @Test
  void aCheckpointKeepsHistogramsAndPreferences() throws SQLException {
    run(
        GATHER,
        "CALL DBMS_STATS.SET_TABLE_PREFS(USER, 'f', 'DEGREE', 3)",
        "BACKUP TO '" + scratch.resolve("copy") + "'");
    try (Connection copy = DriverManager.getConnection("jdbc:coppice:" + scratch.resolve("copy"))) {
      assertThat(
              query(
                  copy,
                  "SELECT histogram, num_buckets, DBMS_STATS.GET_PREFS('DEGREE', USER, 'f') FROM user_tab_columns"))
          .containsExactly("FREQUENCY|30|3", "FREQUENCY|30|3");
    }
  }

  @Test
  void aCancelledGatherLeavesNothing() throws Exception {
    run(
        "INSERT INTO f SELECT MOD(n, 30), MOD(n * 7919, 1000003) FROM generate_series(1, 1000000) AS g(n)");
    String slow = "dbms_stats.gather_table_stats(USER, 'f', estimate_percent => 100);";
    run("CALL DBMS_STATS.SET_TABLE_PREFS(USER, 'f', 'INCREMENTAL', 'FALSE')");
    try (CallableStatement call = connection.prepareCall("BEGIN " + slow.repeat(2000) + " END;")) {
      call.setQueryTimeout(1);
      assertFails("HYT00", call::execute);
    }
    assertThat(query(STALENESS)).containsExactly("P1|null", "P2|null", "P3|null");
  }
}
