package dev.coppice.planner.estimate;

import static dev.coppice.planner.list.ShortLists.allMatch;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The fraction of rows that a condition keeps, supposing unrelated columns, and even values where
 * no histogram knows better.
 */
public final class Selectivity {
  private static final double ONE_SIDED = 1.0 / 3;

  /** For a range with two ends that cannot be measured, and for a function such as LIKE. */
  private static final double NARROW = 0.1;

  private Selectivity() {}

  public static double of(Expression condition, Estimate input) {
    if (condition instanceof Lenient lenient) {
      return of(lenient.condition(), input);
    } else if (condition instanceof Recheck) {
      return 1;
    } else if (condition.isConstant()) {
      return condition instanceof Literal && !condition.equals(Literal.TRUE) ? 0 : 1;
    }
    Optional<Variable> column = ColumnConditions.columnOf(condition);
    Optional<RangeSet> values =
        column.flatMap(each -> ColumnConditions.literalValuesOf(condition, each.type()));
    if (column.isPresent() && values.isPresent()) {
      return ofSet(values.get(), column.get().type(), input.column(column.get()));
    } else if (condition instanceof Logical logical) {
      return ofLogical(logical, input);
    } else if (condition instanceof Not not) {
      return 1 - of(not.operand(), input);
    } else if (condition instanceof Comparison comparison) {
      double equal =
          1 / Math.max(input.distinct(comparison.left()), input.distinct(comparison.right()));
      return switch (comparison.operator()) {
        case EQUAL, NOT_DISTINCT -> equal;
        case NOT_EQUAL -> Math.max(ONE_SIDED, 1 - equal);
        case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> ONE_SIDED;
      };
    } else if (condition instanceof InList list) {
      return Math.min(1, list.items().size() / input.distinct(list.value()));
    }
    return NARROW;
  }

  /**
   * The fraction of all pairs of rows whose keys are equal. The side with fewer values is supposed
   * to have none that the other lacks, and several keys to name a row of the smaller side together.
   */
  public static double ofKeys(List<JoinKey> keys, Estimate left, Estimate right) {
    double most = 1;
    double combinations = 1;
    for (JoinKey key : keys) {
      double values =
          JoinKeyEstimate.of(key, left, right)
              .map(match -> Math.min(left.rows() * right.rows(), 1 / match.selectivity()))
              .orElseGet(() -> Math.max(left.distinct(key.left()), right.distinct(key.right())));
      most = Math.max(most, values);
      combinations *= values;
    }
    return 1 / Math.max(most, Math.min(combinations, Math.min(left.rows(), right.rows())));
  }

  private static double ofLogical(Logical logical, Estimate input) {
    boolean all = logical.connective() == Logical.Connective.AND;
    double product = 1;
    for (Expression term : byColumn(logical, input)) {
      product *= all ? of(term, input) : 1 - of(term, input);
    }
    return all ? product : 1 - product;
  }

  /**
   * The terms on a column with a histogram become one, as two ends of a range are not unrelated.
   */
  private static List<Expression> byColumn(Logical logical, Estimate input) {
    List<Expression> terms = new ArrayList<>();
    Map<Variable, List<Expression>> groups = new LinkedHashMap<>();
    for (Expression term : logical.operands()) {
      Optional<Variable> column = ColumnConditions.columnOf(term);
      if (column.isPresent()
          && !ColumnConditions.dependsOnRun(term)
          && input.column(column.get()).distribution().isPresent()) {
        groups.computeIfAbsent(column.get(), unused -> new ArrayList<>()).add(term);
      } else {
        terms.add(term);
      }
    }
    for (List<Expression> group : groups.values()) {
      if (group.size() == logical.operands().size()) {
        return logical.operands();
      }
      terms.add(
          logical.connective() == Logical.Connective.AND ? Logical.and(group) : Logical.or(group));
    }
    return terms;
  }

  /**
   * With a histogram, it is the fraction among the rows that earlier filters on the column left.
   */
  static double ofSet(RangeSet values, DataType type, ColumnEstimate column) {
    if (column.distribution().isEmpty()) {
      return withNulls(ofEvenValues(values, type, column), values, column);
    }
    ColumnDistribution distribution = column.distribution().get();
    if (column.allowed() == null) {
      return withNulls(distribution.fraction(values), values, column);
    }
    RangeSet allowed = column.allowed().get();
    RangeSet both = RangeSet.intersection(type, List.of(values, allowed));
    double before = withNulls(distribution.fraction(allowed), allowed, column);
    return before == 0
        ? 1
        : Math.min(1, withNulls(distribution.fraction(both), both, column) / before);
  }

  private static double withNulls(double fraction, RangeSet values, ColumnEstimate column) {
    return fraction * (1 - column.nullFraction())
        + (values.containsNull() ? column.nullFraction() : 0);
  }

  /** The fraction of the values that are not NULL. */
  static double ofEvenValues(RangeSet values, DataType type, ColumnEstimate column) {
    List<Range> gaps = values.complement().ranges();
    return allMatch(gaps, Range::isPoint)
        ? 1 - ofRanges(gaps, type, column)
        : ofRanges(values.ranges(), type, column);
  }

  private static double ofRanges(List<Range> ranges, DataType type, ColumnEstimate column) {
    List<Range> known =
        RangeSet.of(type, Objects.requireNonNullElse(column.range(), Range.ALL)).ranges();
    Range whole = known.isEmpty() ? Range.ALL : known.get(0);
    double sum = 0;
    for (Range range : ranges) {
      if (!range.endsBefore(whole) && !whole.endsBefore(range)) {
        sum += Math.max(1 / column.distinct(), measure(range, whole, type));
      }
    }
    return Math.min(1, sum);
  }

  private static double measure(Range range, Range whole, DataType type) {
    if (range.isPoint()) {
      return 0;
    } else if (range.encloses(whole)) {
      return 1;
    } else if (whole.low() instanceof Number least && whole.high() instanceof Number greatest) {
      double from = least.doubleValue();
      double to = greatest.doubleValue();
      double low = range.low() instanceof Number end ? Math.max(from, end.doubleValue()) : from;
      double high = range.high() instanceof Number end ? Math.min(to, end.doubleValue()) : to;
      double unit = type.isDiscrete() ? 1 : 0;
      double fraction = (high - low + unit) / (to - from + unit);
      return Double.isFinite(fraction) ? fraction : ONE_SIDED;
    }
    return range.low() == null || range.high() == null ? ONE_SIDED : NARROW;
  }
}
