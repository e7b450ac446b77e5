package dev.coppice.planner.prune;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.set.Range;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The fixed start of a literal LIKE pattern, which confines the matching texts to a range.
 *
 * @param text what comes before the first wildcard
 * @param rest the pattern from there on
 */
public record LikePrefix(Variable column, String text, String rest) {
  private static final int NO_ESCAPE = -1;

  /** Empty unless the condition is a column LIKE a literal pattern. */
  public static Optional<LikePrefix> of(Expression condition) {
    if (!(condition instanceof Call call
        && call.function() == StandardFunction.LIKE
        && call.operands().get(0) instanceof Variable column
        && column.type().isText()
        && call.operands().get(1) instanceof Literal literal
        && literal.value() instanceof String pattern)) {
      return Optional.empty();
    }
    if (call.operands().size() == 2) {
      return split(column, pattern, NO_ESCAPE);
    }
    return call.operands().get(2) instanceof Literal last
            && last.value() instanceof String escape
            && escape.codePointCount(0, escape.length()) == 1
            && !isWildcard(escape.codePointAt(0))
        ? split(column, pattern, escape.codePointAt(0))
        : Optional.empty();
  }

  /** Whether every text in the range matches the pattern. */
  public boolean isExact() {
    return rest.chars().allMatch(character -> character == '%');
  }

  /** Comparisons that every matching text satisfies. */
  public List<Expression> impliedComparisons() {
    Expression from =
        new Comparison(Comparison.Operator.GREATER_OR_EQUAL, column, Literal.of(text));
    String end = successor(text);
    return end == null
        ? List.of(from)
        : List.of(from, new Comparison(Comparison.Operator.LESS, column, Literal.of(end)));
  }

  Range range() {
    return rest.isEmpty() ? Range.point(text) : new Range(text, true, successor(text), false);
  }

  /** The least text above all those that start with the prefix, if there is one. */
  static @Nullable String successor(String prefix) {
    int[] codePoints = prefix.codePoints().toArray();
    for (int last = codePoints.length - 1; last >= 0; last--) {
      if (codePoints[last] < Character.MAX_CODE_POINT) {
        int next = codePoints[last] + 1;
        codePoints[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
        return new String(codePoints, 0, last + 1);
      }
    }
    return null;
  }

  /** A misplaced escape gives nothing, so that LIKE itself reports it. */
  private static Optional<LikePrefix> split(Variable column, String pattern, int escape) {
    int[] codePoints = pattern.codePoints().toArray();
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < codePoints.length && !isWildcard(codePoints[at])) {
      if (codePoints[at] == escape) {
        at++;
        if (at == codePoints.length || !(isWildcard(codePoints[at]) || codePoints[at] == escape)) {
          return Optional.empty();
        }
      }
      text.appendCodePoint(codePoints[at++]);
    }
    String rest = new String(codePoints, at, codePoints.length - at);
    return Optional.of(new LikePrefix(column, text.toString(), rest));
  }

  private static boolean isWildcard(int codePoint) {
    return codePoint == '%' || codePoint == '_';
  }
}
