package dev.coppice.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Strategy;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random queries on random warehouses give DuckDB's answer under every {@link Strategy}, while
 * random changes are made to both. {@code -Dseeds=N} runs the seeds 1 to N, and {@code -Dseed=N}
 * just that one.
 */
@Tag("slow")
class StarQueryPropertyTest {
  private static final int DEFAULT_SEEDS = 15;
  private static final int QUERIES_PER_SEED = 25;
  private static final int QUERIES_BEFORE_CHANGES = 10;

  /** Every row, or near enough: each column of the facts is tied to the ids. */
  private static final String CHECKSUMS =
      """
      SELECT 0, COUNT(*), SUM(id), SUM(id * amount), SUM(MOD(id, 101) * quantity) FROM facts
      UNION ALL SELECT 1, COUNT(*), SUM(n * n), SUM(n), 0 FROM (SELECT MOD(SUM(id), 9973) AS n FROM facts GROUP BY k0) t
      UNION ALL SELECT 2, COUNT(*), SUM(n * n), SUM(n), 0 FROM (SELECT MOD(SUM(id), 9973) AS n FROM facts GROUP BY k1, k2) t""";

  @TempDir Path directory;

  /** What is being tried, for a failure's message. */
  private String doing;

  @TestFactory
  Stream<DynamicTest> coppiceAgreesWithDuckDb() {
    return Dice.seeds(DEFAULT_SEEDS)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> check(seed)));
  }

  private void check(int seed) throws IOException {
    Dice dice = new Dice(seed);
    doing = "loading";
    try (Connection coppice = DriverManager.getConnection("jdbc:coppice:");
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      Jdbc.execute(duckDb, "SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
      Warehouse warehouse = new Warehouse(dice, coppice, duckDb, directory.resolve("rows.csv"));
      fill(warehouse, seed, dice);
      if (seed % 3 == 0) {
        // The changes below make these histograms stale.
        Jdbc.execute(coppice, "CALL DBMS_STATS.GATHER_SCHEMA_STATS(USER)");
      }
      for (int i = 0; i < QUERIES_PER_SEED; i++) {
        if (i >= QUERIES_BEFORE_CHANGES && dice.percent(35)) {
          checkChange(dice, warehouse, coppice, duckDb);
        }
        checkQuery(dice, warehouse, coppice, duckDb);
      }
    } catch (SQLException | AssertionError failure) {
      String repeat =
          "mvn test -pl tests -am -Dsurefire.failIfNoSpecifiedTests=false -Dtest=StarQueryPropertyTest -Dseed="
              + seed;
      throw new AssertionError(
          "seed %s, %s%n%s%nRepeat it with: %s"
              .formatted(seed, doing, failure.getMessage(), repeat),
          failure);
    }
  }

  /** A segment has index files above 4,096 rows, and several morsels above 131,072. */
  private static void fill(Warehouse warehouse, int seed, Dice dice)
      throws IOException, SQLException {
    if (seed % 8 == 0) {
      warehouse.build(List.of(dice.between(280_000, 320_000), dice.between(9_000, 20_000), 40), 2);
    } else if (seed % 2 == 0) {
      warehouse.build(List.of(dice.between(25_000, 40_000), 50, dice.between(25_000, 40_000)), 6);
    } else {
      warehouse.build(
          List.of(dice.between(1, 60), dice.between(1, 3_000), dice.between(1, 60)), 12);
    }
  }

  private void checkQuery(Dice dice, Warehouse warehouse, Connection coppice, Connection duckDb)
      throws SQLException {
    Template query;
    List<String> expected;
    // Many random queries keep no row. Those prove little, so most are drawn again.
    do {
      query = new QueryBuilder(dice, warehouse.links()).build();
      doing = "on DuckDB:\n" + query.withLiterals();
      expected = answer(duckDb, query.withLiterals(), List.of(), query.ordered());
    } while (expected.stream().allMatch(row -> row.startsWith("0 | null")) && dice.percent(85));
    for (Strategy strategy : Strategy.values()) {
      String sql = prepare(query, strategy, warehouse, coppice);
      assertSameRows(answer(coppice, sql, query.binds(), query.ordered()), expected);
    }
  }

  private void checkChange(Dice dice, Warehouse warehouse, Connection coppice, Connection duckDb)
      throws SQLException {
    Template change = new ChangeBuilder(dice, warehouse.links()).build();
    doing = "on DuckDB:\n" + change.withLiterals();
    int expected = update(duckDb, change.withLiterals(), List.of());
    String sql = prepare(change, dice.oneOf(List.of(Strategy.values())), warehouse, coppice);
    assertThat(update(coppice, sql, change.binds())).as("rows changed").isEqualTo(expected);
    assertSameRows(
        answer(coppice, CHECKSUMS, List.of(), false), answer(duckDb, CHECKSUMS, List.of(), false));
  }

  private String prepare(
      Template statement, Strategy strategy, Warehouse warehouse, Connection coppice)
      throws SQLException {
    String sql = strategy.prepare(coppice, statement.withMarkers());
    doing =
        "%s:%n%s%nwith binds %s, on%n%s"
            .formatted(strategy, sql, statement.binds(), warehouse.definitions());
    return sql;
  }

  /** Names the first difference alone, as an answer may have many thousand rows. */
  private static void assertSameRows(List<String> actual, List<String> expected) {
    for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
      assertThat(actual.get(row)).as("row %s", row + 1).isEqualTo(expected.get(row));
    }
    assertThat(actual.size()).as("rows").isEqualTo(expected.size());
  }

  private static List<String> answer(
      Connection connection, String sql, List<Object> binds, boolean ordered) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, binds);
      ResultSet result = statement.executeQuery();
      while (result.next()) {
        StringJoiner row = new StringJoiner(" | ");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(cell(result, column));
        }
        rows.add(row.toString());
      }
    }
    return ordered ? rows : rows.stream().sorted().toList();
  }

  private static int update(Connection connection, String sql, List<Object> binds)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, binds);
      return statement.executeUpdate();
    }
  }

  private static void bind(PreparedStatement statement, List<Object> binds) throws SQLException {
    for (int i = 0; i < binds.size(); i++) {
      statement.setObject(i + 1, binds.get(i));
    }
  }

  private static String cell(ResultSet result, int column) throws SQLException {
    Object value =
        switch (result.getMetaData().getColumnType(column)) {
          case Types.DATE -> result.getObject(column, LocalDate.class);
          case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class);
          default -> result.getObject(column);
        };
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
