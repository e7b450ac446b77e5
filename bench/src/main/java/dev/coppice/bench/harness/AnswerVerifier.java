package dev.coppice.bench.harness;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an answer is right, given DuckDB's.
 *
 * <p>The two may differ and both be right: rows that tie under ORDER BY may come in any order, and
 * LIMIT may keep any of those that tie at the cut. So when they differ, DuckDB runs the query twice
 * more without its LIMIT, breaking ties by all columns, first ascending and then descending. Rows
 * that tie show as a run that one result has in the reverse order of the other. An answer is right
 * if each of its rows is another row of the run that covers its position.
 */
public final class AnswerVerifier {
  private static final Pattern LIMIT = Pattern.compile("(?i)(\\blimit\\s+\\d+)?[\\s;]*$");
  private static final Pattern PARENTHESES = Pattern.compile("\\([^()]*\\)");
  private static final Pattern ORDER_BY = Pattern.compile("(?i)\\border\\s+by\\b");

  private final Connection duckDb;
  private final String sql;
  private final Answer expected;
  private final int timeOutSeconds;
  private @Nullable List<List<Row>> ties;

  public AnswerVerifier(Connection duckDb, String sql, Answer expected, int timeOutSeconds) {
    this.duckDb = duckDb;
    this.sql = sql;
    this.expected = expected;
    this.timeOutSeconds = timeOutSeconds;
  }

  /** The first thing that is wrong with any of the answers. */
  public Optional<String> mismatchAmong(List<Answer> answers) throws SQLException {
    for (Answer answer : answers) {
      Optional<String> mismatch = mismatchOf(answer);
      if (mismatch.isPresent()) {
        return mismatch;
      }
    }
    return Optional.empty();
  }

  /** The first thing that is wrong with an answer. */
  public Optional<String> mismatchOf(Answer actual) throws SQLException {
    List<Row> rows = actual.rows();
    if (rows.size() != expected.rows().size()) {
      return Optional.of("%s rows, expected %s".formatted(rows.size(), expected.rows().size()));
    }
    if (actual.matches(expected)) {
      return Optional.empty();
    }
    if (ties == null) {
      ties = runsOfTies(withTiesBroken("ASC"), withTiesBroken("DESC"));
    }
    Iterator<List<Row>> runs = ties.iterator();
    List<Row> unused = new ArrayList<>();
    for (Row row : rows) {
      if (unused.isEmpty()) {
        unused.addAll(runs.next());
      }
      Optional<Row> match = unused.stream().filter(row::matches).findFirst();
      if (match.isEmpty()) {
        String others = unused.size() == 1 ? "" : " or a row that ties with it";
        return Optional.of("row %s, expected %s%s".formatted(row, unused.get(0), others));
      }
      unused.remove(match.get());
    }
    return Optional.empty();
  }

  private List<Row> withTiesBroken(String direction) throws SQLException {
    String unlimited = LIMIT.matcher(sql).replaceFirst("");
    String allColumns =
        IntStream.rangeClosed(1, expected.rows().get(0).values().size())
            .mapToObj(column -> column + " " + direction)
            .collect(Collectors.joining(", "));
    String separator = ORDER_BY.matcher(outermost(unlimited)).find() ? "\n, " : "\nORDER BY ";
    return Answer.fetch(duckDb, unlimited + separator + allColumns, timeOutSeconds).rows();
  }

  /** The text outside all parentheses. */
  private static String outermost(String sql) {
    String shorter = PARENTHESES.matcher(sql).replaceAll(" ");
    return shorter.equals(sql) ? sql : outermost(shorter);
  }

  /** Enough runs to cover the expected answer. A row that ties with no other is a run of one. */
  private List<List<Row>> runsOfTies(List<Row> ascending, List<Row> descending)
      throws SQLException {
    List<List<Row>> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; start < expected.rows().size(); end++) {
      if (end > Math.min(ascending.size(), descending.size())) {
        throw new SQLException("DuckDB's answer differs from one run to the next");
      }
      if (isReversed(ascending.subList(start, end), descending.subList(start, end))) {
        runs.add(ascending.subList(start, end));
        start = end;
      }
    }
    return runs;
  }

  private static boolean isReversed(List<Row> rows, List<Row> others) {
    return IntStream.range(0, rows.size())
        .allMatch(row -> rows.get(row).matches(others.get(rows.size() - 1 - row)));
  }
}
