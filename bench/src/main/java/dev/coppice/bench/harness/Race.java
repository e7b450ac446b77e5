package dev.coppice.bench.harness;

import dev.coppice.bench.suite.Query;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Times queries on the two engines in turn, and compares the answers of every timed run. */
public final class Race {
  private static final int WARM_UP_PASSES = 5;

  private record Run(Answer answer, double millis) {}

  private final Workspace workspace;
  private final int runs;

  public Race(Workspace workspace, int runs) {
    this.workspace = workspace;
    this.runs = runs;
  }

  public void run(List<Query> queries, Consumer<Outcome> outcomes) throws SQLException {
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb()) {
      // Whole passes, so that the JIT has seen every query and cannot specialise for one.
      for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
        for (Query query : queries) {
          time(coppice, query);
          time(duckDb, query);
        }
      }
      for (Query query : queries) {
        outcomes.accept(measure(query, coppice, duckDb));
      }
    }
  }

  private Outcome measure(Query query, Connection coppice, Connection duckDb) throws SQLException {
    List<Run> ours = new ArrayList<>();
    List<Run> theirs = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      ours.add(time(coppice, query));
      theirs.add(time(duckDb, query));
    }
    Answer expected = theirs.get(0).answer();
    Optional<String> difference =
        ours.stream()
            .flatMap(run -> run.answer().differenceFrom(expected, query.sortColumns()).stream())
            .findFirst();
    return new Outcome(
        query.name(), expected.rows().size(), median(ours), median(theirs), difference);
  }

  private static Run time(Connection connection, Query query) throws SQLException {
    long start = System.nanoTime();
    Answer answer;
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query.sql())) {
      answer = Answer.fetch(result);
    }
    return new Run(answer, (System.nanoTime() - start) / 1e6);
  }

  private static double median(List<Run> runs) {
    double[] millis = runs.stream().mapToDouble(Run::millis).sorted().toArray();
    return (millis[(millis.length - 1) / 2] + millis[millis.length / 2]) / 2;
  }
}
