package dev.coppice.spark.type;

import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/** Turns Spark's predicates on one column into the sets of values for which they are true. */
record PredicateSets(DataType type) {
  /** A predicate is unknown for the values that are in neither set, so NOT swaps the two. */
  private record Outcome(RangeSet whereTrue, RangeSet whereFalse) {
    Outcome negated() {
      return new Outcome(/* whereTrue= */ whereFalse, /* whereFalse= */ whereTrue);
    }
  }

  /** Empty for a predicate of another form. */
  Optional<RangeSet> whereTrue(Predicate predicate) {
    return outcomeOf(predicate).map(Outcome::whereTrue);
  }

  private Optional<Outcome> outcomeOf(Expression expression) {
    if (!(expression instanceof Predicate predicate)) {
      return Optional.empty();
    }
    Expression[] operands = predicate.children();
    return switch (predicate.name()) {
      case "NOT" -> outcomeOf(operands[0]).map(Outcome::negated);
      case "AND" ->
          outcomeOf(operands[0])
              .flatMap(one -> outcomeOf(operands[1]).map(other -> both(one, other)));
      case "OR" ->
          outcomeOf(operands[0])
              .flatMap(
                  one ->
                      outcomeOf(operands[1])
                          .map(other -> both(one.negated(), other.negated()).negated()));
      default ->
          operands.length > 0 && operands[0] instanceof NamedReference
              ? ofTest(predicate.name(), Arrays.asList(operands).subList(1, operands.length))
              : Optional.empty();
    };
  }

  private Outcome both(Outcome one, Outcome other) {
    return new Outcome(
        RangeSet.intersection(type, List.of(one.whereTrue, other.whereTrue)),
        RangeSet.union(type, List.of(one.whereFalse, other.whereFalse)));
  }

  /** Spark puts the column first, and folds away all comparisons with NULL but those of a list. */
  private Optional<Outcome> ofTest(String name, List<Expression> operands) {
    List<Object> values = new ArrayList<>();
    for (Expression operand : operands) {
      if (!(operand instanceof Literal<?> literal)
          || (literal.value() == null && !name.equals("IN"))) {
        return Optional.empty();
      } else if (literal.value() != null) {
        Optional<Object> value = SparkTypes.valueOf(literal, type);
        if (value.isEmpty()) {
          return Optional.empty();
        }
        values.add(value.get());
      }
    }
    RangeSet onlyNull = RangeSet.none(type).withNull(true);
    return Optional.ofNullable(
        switch (name) {
          case "IS_NULL" -> twoValued(onlyNull);
          case "IS_NOT_NULL" -> twoValued(onlyNull).negated();
          case "<=>" -> twoValued(RangeSet.of(type, Range.point(values.get(0))));
          case "=" -> within(Range.point(values.get(0)));
          case "<>" -> within(Range.point(values.get(0))).negated();
          case "<" -> within(Range.lessThan(values.get(0)));
          case "<=" -> within(Range.atMost(values.get(0)));
          case ">" -> within(Range.greaterThan(values.get(0)));
          case ">=" -> within(Range.atLeast(values.get(0)));
          case "IN" -> among(values, values.size() < operands.size());
          default -> null;
        });
  }

  private static Outcome twoValued(RangeSet whereTrue) {
    return new Outcome(whereTrue, whereTrue.complement());
  }

  private Outcome within(Range range) {
    RangeSet set = RangeSet.of(type, range);
    return new Outcome(set, set.complement().withNull(false));
  }

  private Outcome among(List<Object> values, boolean hasNull) {
    RangeSet set = RangeSet.of(type, values.stream().map(Range::point).toList());
    return new Outcome(set, hasNull ? RangeSet.none(type) : set.complement().withNull(false));
  }
}
