package dev.coppice.tests.concurrent;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.concurrent.Family.Row;
import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Interleaves random transactions, and holds every outcome against a model: a commit fails exactly
 * if another has changed one of its rows, or if the two together would break a constraint. Run more
 * with {@code -Dseeds=500}.
 */
class WritersPropertyTest {
  private static final int STEPS = 120;
  private static final String DONE = "done";
  private static final String KEY = "a + 4 * CAST(SUBSTR(b, 2) AS INTEGER)";

  @TempDir Path directory;
  private final List<Writer> writers = new ArrayList<>();
  private final List<String> history = new ArrayList<>();
  private Family committed = new Family(Set.of());
  private int filler = Write.KEYS;
  private int commitsPastOthers;
  private Dice dice;
  private String onDelete;

  static IntStream seeds() {
    return Dice.seeds(6);
  }

  @AfterEach
  void close() throws SQLException {
    for (Writer writer : writers) {
      writer.connection.close();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onlyRowsAndKeysThatOverlapConflict(int seed) throws SQLException {
    dice = new Dice(seed);
    onDelete = List.of("NO ACTION", "CASCADE", "SET NULL").get(seed % 3);
    for (int count = 0; count < 4; count++) {
      writers.add(new Writer(Jdbc.open(directory)));
    }
    Writer alone = writers.get(0);
    createTables(alone.connection, seed % 2 == 0);

    for (int step = 0; step < STEPS; step++) {
      if (dice.percent(20)) {
        alone.churn();
      } else {
        dice.oneOf(writers.subList(1, writers.size())).step();
      }
    }

    assertRows(alone.connection);
    assertThat(query(alone.connection, "SELECT * FROM totals"))
        .containsExactlyInAnyOrderElementsOf(
            query(
                alone.connection,
                "SELECT /*+ NO_REWRITE */ p.n, SUM(c.n) FROM children c JOIN parents p ON c.a = p.a AND c.b = p.b GROUP BY p.n"));
    assertThat(commitsPastOthers).isPositive();
    execute(alone.connection, "CHECK DATABASE");
  }

  private void createTables(Connection connection, boolean partitioned) throws SQLException {
    execute(
        connection,
        "CREATE TABLE parents (a INT, b VARCHAR(9), n INT, PRIMARY KEY (a, b))"
            + (partitioned ? " PARTITION BY HASH (a) PARTITIONS 2" : ""),
        """
        CREATE TABLE children (id INT PRIMARY KEY, a INT, b VARCHAR(9), boss INT REFERENCES children,
          tag INT UNIQUE, n INT, FOREIGN KEY (a, b) REFERENCES parents ON DELETE %s)"""
                .formatted(onDelete)
            + (partitioned
                ? " PARTITION BY RANGE (n) INTERVAL (8) (PARTITION p VALUES LESS THAN (8))"
                : ""),
        "CREATE MATERIALIZED VIEW totals REFRESH ON %s AS SELECT p.n, SUM(c.n) AS total FROM children c JOIN parents p ON c.a = p.a AND c.b = p.b GROUP BY p.n"
            .formatted(dice.oneOf("COMMIT", "DEMAND")));
  }

  private void assertRows(Connection connection) throws SQLException {
    assertThat(query(connection, "SELECT " + KEY + ", n FROM parents"))
        .as(() -> String.join("\n", history))
        .containsExactlyInAnyOrderElementsOf(committed.texts(false));
    assertThat(query(connection, "SELECT id, " + KEY + ", boss, tag, n FROM children"))
        .as(() -> String.join("\n", history))
        .containsExactlyInAnyOrderElementsOf(committed.texts(true));
  }

  private final class Writer {
    final Connection connection;
    Family began;
    Family view;
    Family atSavepoint;

    Writer(Connection connection) {
      this.connection = connection;
    }

    void step() throws SQLException {
      if (began == null) {
        expect("BEGIN", DONE);
        began = committed;
        view = committed;
        view = run(Write.draw(dice, onDelete), view);
      } else if (dice.percent(35)) {
        commit();
      } else if (dice.percent(10)) {
        expect("SAVEPOINT s", DONE);
        atSavepoint = view;
      } else if (atSavepoint != null && dice.percent(30)) {
        expect("ROLLBACK TO s", DONE);
        view = atSavepoint;
      } else {
        view = run(Write.draw(dice, onDelete), view);
      }
    }

    private void commit() throws SQLException {
      Family joined = committed.joinedWith(began, view);
      boolean fits = joined != null && joined.obeysConstraints();
      expect("COMMIT", fits ? DONE : "40");
      if (fits) {
        commitsPastOthers += began.equals(committed) ? 0 : 1;
        committed = joined;
      }
      began = null;
      atSavepoint = null;
      assertRows(connection);
    }

    /** Commits a change, and then enough rows for segments to be merged under the others. */
    void churn() {
      committed = run(Write.draw(dice, onDelete), committed);
      boolean children = dice.percent(50);
      for (int count = dice.between(0, 5); count > 0; count--) {
        int key = filler++;
        committed =
            run(
                children
                    ? new Write(
                        "INSERT INTO children (id, n) VALUES (%s, 1)".formatted(key),
                        model -> model.add(Row.ofChild(key, null, null, null, 1)))
                    : new Write(
                        "INSERT INTO parents VALUES (%s, 1)".formatted(Write.columnsOf(key)),
                        model -> model.add(Row.ofParent(key, 1))),
                committed);
      }
    }

    private Family run(Write write, Family before) {
      Family after = before.copy();
      write.effect().accept(after);
      boolean sound = after.obeysConstraints();
      expect(write.sql(), sound ? DONE : "23");
      return sound ? after : before;
    }

    /** A failure is given as the class of its SQLState. */
    private void expect(String sql, String outcome) {
      history.add(writers.indexOf(this) + ": " + sql);
      String found = DONE;
      try {
        execute(connection, sql);
      } catch (SQLException e) {
        history.add("   " + e.getMessage());
        found = e.getSQLState().substring(0, 2);
      }
      assertThat(found).as(() -> String.join("\n", history)).isEqualTo(outcome);
    }
  }
}
