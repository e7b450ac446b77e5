package dev.coppice.tests.concurrent;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Leftovers;
import dev.coppice.tests.support.Merges;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Interleaves transactions that update many rows of large segments, and so only some columns, with
 * merges and index builds. A commit must fail exactly if another has changed one of its rows. Run
 * more with {@code -Dseeds=100}.
 */
class ColumnUpdatePropertyTest {
  private static final int ROWS = 8500;
  private static final int STEPS = 45;
  private static final List<String> COLUMNS = List.of("n", "d", "f", "s");

  /** One version of a row, with its values as text. */
  private record Row(Object version, List<String> values) {}

  @TempDir Path directory;
  private final List<String> history = new ArrayList<>();
  private Map<Integer, Row> committed = new TreeMap<>();
  private Dice dice;
  private int nextId = ROWS + 1;
  private boolean indexed;
  private int mostFiles;

  static IntStream seeds() {
    return Dice.seeds(2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onlyChangesOfTheSameRowsConflict(int seed) throws SQLException, IOException {
    dice = new Dice(seed);
    List<String> needed;
    try (Store store = Store.open(directory, false);
        Connection alone = Jdbc.open(directory);
        Connection one = Jdbc.open(directory);
        Connection other = Jdbc.open(directory)) {
      execute(
          alone,
          "CREATE TABLE t (id INT PRIMARY KEY, n BIGINT, d NUMBER, f DOUBLE, s VARCHAR(30), pad VARCHAR(9))",
          "INSERT INTO t (id) SELECT n FROM generate_series(1, %s) AS g(n)".formatted(ROWS));
      IntStream.rangeClosed(1, ROWS).forEach(id -> committed.put(id, blank()));
      List<Writer> writers = List.of(new Writer(one), new Writer(other));
      for (int step = 0; step < STEPS; step++) {
        if (dice.percent(25)) {
          interfere(store, alone);
        } else {
          dice.oneOf(writers).step();
        }
        for (Segment segment : segments(store)) {
          mostFiles = Math.max(mostFiles, segment.columnFiles().size());
        }
      }
      assertRows(alone, committed);
      execute(alone, "CHECK DATABASE");
      needed = segments(store).stream().flatMap(Segment::files).map(DataFile::name).toList();
    }
    assertThat(mostFiles).isBetween(2, 1 + COLUMNS.size());
    assertThat(Leftovers.dataFiles(directory)).containsExactlyInAnyOrderElementsOf(needed);
    try (Connection reopened = Jdbc.open(directory)) {
      assertRows(reopened, committed);
    }
  }

  private static List<Segment> segments(Store store) {
    try (Transaction look = store.begin()) {
      return look.snapshot().table("T").segments();
    }
  }

  private static Row blank() {
    return new Row(new Object(), Collections.nCopies(COLUMNS.size(), "NULL"));
  }

  private void interfere(Store store, Connection alone) throws SQLException {
    if (dice.percent(25)) {
      history.add("merge");
      Merges.mergeAll(store, "T");
    } else if (dice.percent(35)) {
      run(alone, indexed ? "DROP INDEX i" : "CREATE BITMAP INDEX i ON t (n)");
      indexed = !indexed;
    } else {
      committed = write(alone, committed);
    }
  }

  private void run(Connection connection, String sql) throws SQLException {
    history.add(connection.hashCode() + ": " + sql);
    execute(connection, sql);
  }

  private Map<Integer, Row> write(Connection connection, Map<Integer, Row> before)
      throws SQLException {
    Map<Integer, Row> after = new TreeMap<>(before);
    int modulus = dice.oneOf(List.of(8, 8, 16, 16, 1024));
    int rest = dice.between(0, 7);
    IntPredicate chosen = id -> id % modulus == rest;
    if (dice.percent(15)) {
      run(connection, "DELETE FROM t WHERE MOD(id, 64) = " + rest);
      after.keySet().removeIf(id -> id % 64 == rest);
      return after;
    }
    int column = dice.between(0, COLUMNS.size() - 1);
    int salt = dice.between(2, 15);
    String set =
        "SET %s = CASE WHEN MOD(t.id, %s) > 0 THEN %s END"
            .formatted(COLUMNS.get(column), salt + 1, sqlOf(column, salt));
    if (dice.percent(70)) {
      run(connection, "UPDATE t %s WHERE MOD(id, %s) = %s".formatted(set, modulus, rest));
    } else {
      run(
          connection,
          """
          MERGE INTO t USING (SELECT id FROM t WHERE MOD(id, %s) = %s UNION ALL VALUES (%s)) u
          ON t.id = u.id WHEN MATCHED THEN UPDATE %s WHEN NOT MATCHED THEN INSERT (id) VALUES (u.id)"""
              .formatted(modulus, rest, nextId, set));
    }
    after.replaceAll((id, row) -> chosen.test(id) ? updated(row, id, column, salt) : row);
    if (history.get(history.size() - 1).contains("MERGE")) {
      after.put(nextId++, blank());
    }
    return after;
  }

  private static String sqlOf(int column, int salt) {
    return switch (COLUMNS.get(column)) {
      case "n" -> "CAST(t.id - 4000 AS BIGINT) * " + BigInteger.TEN.pow(salt);
      case "d" -> "t.id + " + BigDecimal.ONE.movePointLeft(salt).toPlainString();
      case "f" -> "t.id + 0.5 * " + salt;
      default -> "'text ' || MOD(t.id, %s)".formatted(salt * salt * salt);
    };
  }

  private static Row updated(Row row, int id, int column, int salt) {
    Object value =
        switch (COLUMNS.get(column)) {
          case "n" -> BigInteger.TEN.pow(salt).multiply(BigInteger.valueOf(id - 4000));
          case "d" -> BigDecimal.ONE.movePointLeft(salt).add(BigDecimal.valueOf(id));
          case "f" -> 2 * id + salt;
          default -> "text " + id % (salt * salt * salt);
        };
    List<String> values = new ArrayList<>(row.values());
    values.set(column, id % (salt + 1) > 0 ? value.toString() : "NULL");
    return new Row(new Object(), values);
  }

  private void assertRows(Connection connection, Map<Integer, Row> model) throws SQLException {
    List<String> expected = new ArrayList<>();
    model.forEach((id, row) -> expected.add(id + " | " + String.join(" | ", row.values())));
    List<String> found =
        query(connection, "SELECT id, n, d, CAST(2 * f AS INT), s FROM t ORDER BY id");
    int differing = Arrays.mismatch(found.toArray(), expected.toArray());
    if (differing >= 0) {
      assertThat(found.stream().skip(differing).limit(3))
          .as(String.join("\n", history))
          .containsExactlyElementsOf(expected.stream().skip(differing).limit(3).toList());
    }
    assertThat(Jdbc.number(connection, "SELECT COUNT(*) FROM t WHERE n = 0"))
        .isEqualTo(model.values().stream().filter(row -> row.values().get(0).equals("0")).count());
  }

  private final class Writer {
    final Connection connection;
    Map<Integer, Row> began;
    Map<Integer, Row> view;
    Map<Integer, Row> atSavepoint;

    Writer(Connection connection) {
      this.connection = connection;
    }

    void step() throws SQLException {
      if (began == null) {
        run(connection, "BEGIN");
        began = committed;
        view = write(connection, began);
      } else if (dice.percent(35)) {
        commit();
      } else if (dice.percent(15)) {
        run(connection, atSavepoint == null ? "SAVEPOINT s" : "ROLLBACK TO s");
        atSavepoint = atSavepoint == null ? view : atSavepoint;
        view = atSavepoint;
      } else {
        view = write(connection, view);
      }
    }

    private void commit() throws SQLException {
      Map<Integer, Row> joined = new TreeMap<>(committed);
      boolean overlaps = false;
      for (int id = 1; id < nextId; id++) {
        if (!Objects.equals(began.get(id), view.get(id))) {
          overlaps |= !Objects.equals(began.get(id), committed.get(id));
          joined.compute(id, (key, old) -> view.get(key));
        }
      }
      String state = "";
      try {
        run(connection, "COMMIT");
        committed = joined;
      } catch (SQLException e) {
        history.add(e.getMessage());
        state = e.getSQLState();
      }
      assertThat(state).as(String.join("\n", history)).isEqualTo(overlaps ? "40001" : "");
      began = null;
      atSavepoint = null;
      assertRows(connection, committed);
    }
  }
}
