package dev.coppice.bench.spark;

import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.Repetitions;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One query over Coppice's tables, and over Parquet in two forms of which the faster counts. */
final class SparkQuery {
  private final SuiteQuery query;
  private final List<Supplier<List<Row>>> forms;
  private final Set<List<String>> answers = new HashSet<>();

  SparkQuery(SuiteQuery query, SparkSession onCoppice, SparkSession onParquet) {
    this.query = query;
    forms =
        List.of(
            () -> onCoppice.sql(query.sql()).collectAsList(),
            () -> onParquet.sql(query.sql()).collectAsList(),
            () -> onParquet.sql(ParquetCopy.pruning(query.sql())).collectAsList());
  }

  List<Stopwatch.Work> works() {
    return forms.stream()
        .<Stopwatch.Work>map(
            form ->
                () ->
                    answers.add(
                        form.get().stream().map(row -> row.mkString("|")).sorted().toList()))
        .toList();
  }

  QueryOutcome run(Repetitions runs, Connection jdbc) throws SQLException {
    List<Double> millis = runs.medians(works());
    List<String> expected = rowsOf(jdbc);
    return new QueryOutcome.Timed(
        query.name(),
        expected.size(),
        List.of(millis.get(0), Math.min(millis.get(1), millis.get(2))),
        answers.equals(Set.of(expected))
            ? Optional.empty()
            : Optional.of("Spark's rows are not those of JDBC"));
  }

  private List<String> rowsOf(Connection jdbc) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = jdbc.createStatement();
        ResultSet result = statement.executeQuery(query.sql())) {
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          values.add(String.valueOf(result.getString(column)));
        }
        rows.add(String.join("|", values));
      }
    }
    return rows.stream().sorted().toList();
  }
}
