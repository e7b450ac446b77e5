package dev.coppice.planner.prune;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.SortedKeys;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The values of a column for which a function that keeps or reverses their order may give a result
 * in some set.
 *
 * <p>No function needs an inverse. Between two keys such a function stays between its results for
 * them, so the set can be asked about a whole span of keys, as it is about a partition: the span is
 * dropped, kept or halved. The results come from the kernel that runs the query.
 *
 * <p>Only a result that was really computed ever drops a key. Where the function fails, as it may
 * near the ends of a type, or where the search grows too long, the keys stay in; so the answer may
 * be too large, and the condition must still be tested on the rows.
 */
public final class Preimage {
  /** Finding one edge of a set takes an evaluation for each bit of the column's type. */
  private static final int MOST_EVALUATIONS = 4096;

  private final Expression function;
  private final DataType type;
  private final ValueSet results;
  private final ColumnConditions.Constants constants;
  private final List<Range> kept = new ArrayList<>();

  /** A key, as its rank among the type's values, and the function's result for it. */
  private record Probe(BigInteger units, Object result) {}

  private record Span(Probe first, Probe last) {}

  private Preimage(Expression function, ValueSet results, ColumnConditions.Constants constants) {
    this.function = function;
    this.type = function.variables().iterator().next().type();
    this.results = results;
    this.constants = constants;
  }

  /** For a function that {@link MonotonicFunctions#columnOf} accepts. */
  public static RangeSet of(
      Expression function, ValueSet results, ColumnConditions.Constants constants) {
    Preimage search = new Preimage(function, results, constants);
    if (search.type.isText()) {
      search.extendPrefixes();
    } else {
      search.bisect();
    }
    return RangeSet.of(search.type, search.kept).withNull(results.containsNull());
  }

  private void bisect() {
    BigInteger top = type.isFloating() ? FloatingDecimal.GREATEST_RANK : type.greatestUnits();
    Probe least =
        outermost(type.isNumber() ? top.negate() : BigInteger.valueOf(type.kind().least()));
    Probe greatest = outermost(top);
    if (least == null || greatest == null) {
      kept.add(Range.ALL);
      return;
    }
    int rise = Values.compare(greatest.result, least.result);
    keepUnlessRuledOut(Range.atMost(keyAt(least.units)), beyond(least.result, -rise));
    keepUnlessRuledOut(Range.atLeast(keyAt(greatest.units)), beyond(greatest.result, rise));

    Queue<Span> open = new ArrayDeque<>(List.of(new Span(least, greatest)));
    int evaluations = 0;
    while (!open.isEmpty()) {
      Span span = open.remove();
      Overlap overlap = results.overlap(between(span.first.result, span.last.result));
      BigInteger half = span.first.units.add(span.last.units).shiftRight(1);
      if (overlap == Overlap.SOME && half.equals(span.first.units)) {
        for (Probe end : List.of(span.first, span.last)) {
          keepUnlessRuledOut(Range.point(keyAt(end.units)), Range.point(end.result));
        }
      } else if (overlap != Overlap.NONE) {
        Probe middle =
            overlap == Overlap.SOME && evaluations++ < MOST_EVALUATIONS ? probe(half) : null;
        if (middle == null) {
          kept.add(Range.closed(keyAt(span.first.units), keyAt(span.last.units)));
        } else {
          open.addAll(List.of(new Span(span.first, middle), new Span(middle, span.last)));
        }
      }
    }
  }

  /** Texts cannot be halved, but a prefix tells where those that start with it begin and end. */
  private void extendPrefixes() {
    List<Range> prefixes =
        results instanceof SortedKeys keys ? keys.points() : ((RangeSet) results).ranges();
    if (prefixes.size() > MOST_EVALUATIONS || resultFor("") == null) {
      kept.add(Range.ALL);
      return;
    }
    boolean isTrimmed = MonotonicFunctions.trimmedColumnOf(function).isPresent();
    for (Range range : prefixes) {
      String end = null;
      if (isTrimmed && range.high() instanceof String high) {
        end = pastPadding(high, range.isPoint());
      } else if (range.high() != null && resultFor(range.high()) instanceof String prefix) {
        end =
            !range.includesHigh() && prefix.equals(range.high())
                ? prefix
                : LikePrefix.successor(prefix);
      }
      kept.add(new Range(range.low(), range.includesLow(), end, false));
    }
  }

  /**
   * A text above all that trim to this one or, unless it is a point, to a lesser one. "a" is less
   * than "a\tb", but with a blank after it is greater.
   */
  private static String pastPadding(String high, boolean isPoint) {
    int end = 0;
    while (end < high.length() && (isPoint || high.charAt(end) > ' ')) {
      end++;
    }
    return high.substring(0, end) + (char) (' ' + 1);
  }

  private void keepUnlessRuledOut(Range keys, Range theirResults) {
    if (results.overlap(theirResults) != Overlap.NONE) {
      kept.add(keys);
    }
  }

  private static Range beyond(Object result, int direction) {
    return direction == 0
        ? Range.ALL
        : direction > 0 ? Range.atLeast(result) : Range.atMost(result);
  }

  private static Range between(Object one, Object other) {
    return Values.compare(one, other) <= 0 ? Range.closed(one, other) : Range.closed(other, one);
  }

  /** Moves from an end of the type towards zero until the function has a result. */
  private @Nullable Probe outermost(BigInteger end) {
    for (BigInteger units = end; units.signum() != 0; units = units.divide(BigInteger.TWO)) {
      Probe probe = probe(units);
      if (probe != null) {
        return probe;
      }
    }
    return probe(BigInteger.ZERO);
  }

  private @Nullable Probe probe(BigInteger units) {
    Object result = resultFor(keyAt(units));
    return result == null ? null : new Probe(units, result);
  }

  private @Nullable Object resultFor(Object key) {
    try {
      return constants.valueOf(
          function.rewrite(node -> node instanceof Variable ? new Literal(key, type) : node));
    } catch (CoppiceException saysNothingOfOtherKeys) {
      return null;
    }
  }

  private Object keyAt(BigInteger units) {
    return Values.fromNumber(
        type.isFloating() ? FloatingDecimal.atRank(units) : new BigDecimal(units, type.scale()),
        type);
  }
}
