package dev.coppice.bench.harness;

import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Runs the queries in several sessions at once. In a round, each client of one engine runs every
 * query in an order of its own. The engines take turns by rounds.
 *
 * @param texts makes, for each engine, what turns a query into the text of its next run
 */
public record ClientRunner(
    int clients,
    List<SuiteQuery> queries,
    Supplier<UnaryOperator<String>> texts,
    RunOptions options) {
  /** What one engine's clients got. */
  public record Service(double queriesPerSecond, double percentile95Millis) {}

  /** Returns Coppice's service and DuckDB's. */
  public List<Service> run(BenchDirectory workspace, Consumer<QueryOutcome> outcomes)
      throws SQLException {
    try (Side ours = new Side("Coppice");
        Side theirs = new Side("DuckDB")) {
      for (int client = 0; client < clients; client++) {
        ours.connections.add(workspace.connectToCoppice());
        theirs.connections.add(workspace.connectToDuckDb());
      }
      options.warmUp().repeat(List.of(ours::warmUp, theirs::warmUp));
      options.runs().repeat(List.of(ours::measure, theirs::measure));
      for (SuiteQuery query : queries) {
        outcomes.accept(
            ours.samples.against(
                theirs.samples, query, theirs.connections.get(0), options.timeOutSeconds()));
      }
      return List.of(ours.service(), theirs.service());
    }
  }

  private final class Side implements AutoCloseable {
    private final List<Connection> connections = new ArrayList<>();
    private final UnaryOperator<String> text = texts.get();
    private final Random orders = new Random(1);
    private final Samples samples;
    private long nanos;

    Side(String engine) {
      samples = new Samples(engine);
    }

    void warmUp() {
      round(new Samples(""));
    }

    void measure() {
      long start = System.nanoTime();
      round(samples);
      nanos += System.nanoTime() - start;
    }

    private void round(Samples into) {
      List<CompletableFuture<?>> running = new ArrayList<>();
      for (Connection connection : connections) {
        List<SuiteQuery> order = new ArrayList<>(queries);
        Collections.shuffle(order, orders);
        Runnable client =
            () -> {
              for (SuiteQuery query : order) {
                String sql = text.apply(query.sql());
                into.add(query, Sample.of(connection, sql, options.timeOutSeconds()));
              }
            };
        running.add(CompletableFuture.runAsync(client, task -> new Thread(task).start()));
      }
      running.forEach(CompletableFuture::join);
    }

    Service service() {
      return new Service(samples.count() * 1e9 / nanos, samples.percentile(95));
    }

    @Override
    public void close() throws SQLException {
      for (Connection connection : connections) {
        connection.close();
      }
    }
  }
}
