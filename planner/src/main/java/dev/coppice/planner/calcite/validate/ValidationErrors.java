package dev.coppice.planner.calcite.validate;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.jspecify.annotations.Nullable;

/** Says in our own words what Calcite's validator found. */
final class ValidationErrors {
  /** A message of Calcite's, and ours, in which {@code $1} is the first group of the pattern. */
  private record Wording(Pattern theirs, ErrorCode code, String ours) {
    Wording(String theirs, ErrorCode code, String ours) {
      this(Pattern.compile("(?:" + theirs + ").*", Pattern.DOTALL), code, ours);
    }
  }

  private static final Pattern NO_COLUMN =
      Pattern.compile(
          "(?:Column|Unknown field) '(.*?)'(?: not found in (?:any table|table '(.*?)').*)?",
          Pattern.DOTALL);

  private static final List<Wording> WORDINGS =
      List.of(
          new Wording(
              "(?:Table|Object|Unknown identifier) '(.*?)'(?: not found|$)",
              ErrorCode.NO_SUCH_TABLE,
              "no table or alias $1 in FROM"),
          new Wording(
              "Column (?:name )?'(.*?)' is ambiguous",
              ErrorCode.AMBIGUOUS_COLUMN,
              "more than one column is named $1; qualify it, or give each an alias"),
          new Wording(
              "Expression '(.*?)' is not being grouped",
              ErrorCode.NOT_GROUPED,
              "column $1 must be in GROUP BY or inside an aggregate"),
          new Wording(
              "Expression '(.*?)' is not in the select clause",
              ErrorCode.INVALID_QUERY,
              "with SELECT DISTINCT, ORDER BY can use only what is selected"),
          new Wording(
              "(?:Windowed a|A)ggregate expression is illegal in (.*?) clause",
              ErrorCode.INVALID_QUERY,
              "an aggregate cannot be used in $1 here"),
          new Wording(
              "Aggregate expressions cannot be nested|FILTER must not contain aggregate",
              ErrorCode.INVALID_QUERY,
              "an aggregate cannot be inside another; use a subquery"),
          new Wording(
              "Ordinal out of range",
              ErrorCode.INVALID_QUERY,
              "the select list has no column at this position"),
          new Wording(
              "Duplicate relation name '(.*?)'",
              ErrorCode.INVALID_QUERY,
              "FROM has two tables called $1; give one an alias"),
          new Wording(
              "Duplicate name '(.*?)' in column",
              ErrorCode.DUPLICATE_COLUMN,
              "column $1 is named twice"),
          new Wording(
              "List of column aliases must have same degree|Number of columns must match",
              ErrorCode.INVALID_QUERY,
              "the list must have one name for each column"),
          new Wording(
              "Column count mismatch in (\\w+)",
              ErrorCode.INVALID_QUERY,
              "the queries of $1 must have the same number of columns"),
          new Wording(
              "Type mismatch in column (\\S+) of (\\w+)",
              ErrorCode.TYPE_MISMATCH,
              "the types in column $1 of the $2 do not mix; CAST one to the other"),
          new Wording(
              "SELECT \\* requires a FROM",
              ErrorCode.INVALID_QUERY,
              "SELECT * needs a FROM clause"));

  private ValidationErrors() {}

  static CoppiceException describe(CalciteContextException failure, Validator validator) {
    SourcePosition position =
        new SourcePosition(Math.max(1, failure.getPosLine()), Math.max(1, failure.getPosColumn()));
    String message = String.valueOf(requireNonNull(failure.getCause()).getMessage());
    Matcher noColumn = NO_COLUMN.matcher(message);
    if (noColumn.matches()
        && message.endsWith("any table")
        && validator.isAlias(noColumn.group(1))) {
      return position.error(
          ErrorCode.NO_SUCH_COLUMN,
          "no column %s here, and the alias of that name is not yet known; repeat its expression, or use a subquery"
              .formatted(noColumn.group(1)));
    } else if (noColumn.matches()) {
      return position.error(
          ErrorCode.NO_SUCH_COLUMN,
          noColumn(noColumn.group(1), noColumn.group(2), validator.visibleColumns()));
    }
    for (Wording wording : WORDINGS) {
      Matcher matcher = wording.theirs().matcher(message);
      if (matcher.matches()) {
        return position.error(wording.code(), matcher.replaceFirst(wording.ours()));
      }
    }
    CoppiceException vague =
        position.error(ErrorCode.INVALID_QUERY, "this part of the query is not valid here");
    vague.addSuppressed(failure);
    return vague;
  }

  private static String noColumn(
      String name, @Nullable String table, Map<String, List<String>> columns) {
    Collection<String> tables = table == null ? columns.keySet() : List.of(table);
    List<String> known =
        tables.stream().flatMap(each -> columns.getOrDefault(each, List.of()).stream()).toList();
    String place =
        tables.isEmpty() || known.contains(name) ? "here" : "in " + String.join(", ", tables);
    return "no column %s %s%s".formatted(name, place, NameSuggestions.suggestion(name, known));
  }
}
