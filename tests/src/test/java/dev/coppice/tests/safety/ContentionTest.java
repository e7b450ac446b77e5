package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Writers that really run at once, in threads and in processes. */
@Timeout(300)
class ContentionTest {
  private static final String EVENTS =
      "CREATE TABLE events (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, v BIGINT)";

  @TempDir Path directory;

  @Test
  void twoProcessesLoseNothingAndBreakNoConstraint() throws Exception {
    try (Connection connection = Jdbc.open(directory)) {
      execute(
          connection,
          EVENTS,
          "CREATE TABLE counter AS SELECT 0 AS n",
          "CREATE TABLE claims (id INT PRIMARY KEY)",
          "CREATE TABLE topics (id INT PRIMARY KEY)",
          "CREATE TABLE notes (topic INT REFERENCES topics ON DELETE CASCADE)",
          "INSERT INTO topics SELECT n FROM generate_series(0, 99) AS g(n)");
      int claims;
      try (Child other = new Child(Contender.class, directory, "")) {
        assertThat(other.nextLine()).isEqualTo("ready");
        other.send("");
        claims = Contender.run(directory) + Integer.parseInt(other.nextLine());
      }

      long writes = 2 * Contender.THREADS * Contender.ROUNDS;
      assertThat(number(connection, "SELECT n FROM counter")).isEqualTo(writes);
      assertThat(number(connection, "SELECT COUNT(DISTINCT id) FROM events")).isEqualTo(writes);
      assertThat(number(connection, "SELECT COUNT(*) FROM claims"))
          .isEqualTo(Contender.ROUNDS)
          .isEqualTo(claims);
      assertThat(query(connection, "SELECT DISTINCT topic FROM notes"))
          .containsExactly(String.valueOf(Contender.ROUNDS - 1));
    }
  }

  @Test
  void longStatementsAndATrickleOfInsertsAllSucceed() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    try (Connection connection = Jdbc.open(directory);
        Connection other = Jdbc.open(directory)) {
      execute(connection, EVENTS);
      FutureTask<Long> trickle =
          new FutureTask<>(
              () -> {
                long rows = 0;
                for (; !done.get(); rows++) {
                  execute(other, "INSERT INTO events (v) VALUES (1)");
                }
                return rows;
              });
      new Thread(trickle).start();
      try {
        execute(
            connection,
            "INSERT INTO events (v) SELECT n FROM generate_series(1, 100000) AS g(n)",
            "CREATE INDEX by_v ON events (v)",
            "ALTER INDEX by_v REBUILD",
            "UPDATE events SET v = v + 1",
            "ALTER TABLE events ADD UNIQUE (id, v)",
            "ALTER TABLE events MOVE",
            "ALTER TABLE events ADD note VARCHAR(9)");
      } finally {
        done.set(true);
      }

      long rows = 100000 + trickle.get();
      assertThat(number(connection, "SELECT COUNT(DISTINCT id) FROM events")).isEqualTo(rows);
      execute(connection, "CHECK DATABASE");
    }
  }

  @Test
  void aStatementThatRunsAgainHoldsUpOnlyItsTablesAndTheWaitCanTimeOut() throws SQLException {
    try (Connection connection = Jdbc.open(directory);
        Statement statement = connection.createStatement();
        Store store = Store.open(directory, false)) {
      execute(connection, EVENTS, "CREATE TABLE others (n INT)");
      Transaction lost = store.begin();
      lost.apply(Change.truncate("EVENTS"));
      lost.close();

      Transaction again = lost.again();
      try (again) {
        execute(connection, "INSERT INTO others VALUES (1)");
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.execute("INSERT INTO events (v) VALUES (1)"))
            .isInstanceOf(SQLTimeoutException.class);
      }

      execute(connection, "INSERT INTO events (v) VALUES (2)");
      assertThat(query(connection, "SELECT v FROM events")).containsExactly("2");
    }
  }
}
