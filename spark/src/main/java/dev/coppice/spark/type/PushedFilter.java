package dev.coppice.spark.type;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.TruthSets;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.scan.ColumnPredicate;
import dev.coppice.storage.scan.ScanPredicate;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The values that one column may have. Spark's predicate is sent to the executors, and turned into
 * a set again there.
 */
public final class PushedFilter implements Serializable {
  private static final long serialVersionUID = 1;

  private final String column;

  /** Null if there are keys: a join's are too many to send as objects. */
  private final @Nullable Predicate predicate;

  private final long[] keys;

  private PushedFilter(String column, @Nullable Predicate predicate, long[] keys) {
    this.column = column;
    this.predicate = predicate;
    this.keys = keys;
  }

  /** Empty unless the predicate says no more and no less than that a column's value is in a set. */
  public static Optional<PushedFilter> of(Predicate predicate, Table table) {
    List<Optional<Column>> named =
        Stream.of(predicate.references()).map(each -> columnOf(each, table)).distinct().toList();
    if (named.size() != 1 || named.get(0).isEmpty()) {
      return Optional.empty();
    }
    Column column = named.get(0).get();
    Optional<long[]> keys = keysOf(predicate, column.type());
    if (keys.isPresent()) {
      return Optional.of(new PushedFilter(column.name(), null, keys.get()));
    }
    return setOf(predicate, new TruthSets(column.type(), true))
        .map(set -> new PushedFilter(column.name(), predicate, new long[0]));
  }

  /** The filter of an overwrite has its names as they were typed. */
  private static Optional<Column> columnOf(NamedReference reference, Table table) {
    String name = String.join("\0", reference.fieldNames());
    return Stream.concat(
            table.columns().stream().filter(each -> each.name().equals(name)),
            table.columns().stream().filter(each -> each.name().equalsIgnoreCase(name)))
        .findFirst();
  }

  /** The items of an IN, in units of the column's type, if they all fit a long. */
  private static Optional<long[]> keysOf(Predicate predicate, DataType type) {
    if (!predicate.name().equals("IN") || !type.isDiscrete() || type.isFloating()) {
      return Optional.empty();
    }
    try {
      return constantsOf(predicate, type)
          .map(items -> items.stream().mapToLong(item -> Values.toUnits(item, type)).toArray());
    } catch (ArithmeticException isNoLong) {
      return Optional.empty();
    }
  }

  /** Empty for a predicate of a form that is no set of values. */
  private static Optional<RangeSet> setOf(Expression expression, TruthSets sets) {
    if (!(expression instanceof Predicate predicate)) {
      return Optional.empty();
    }
    Expression[] operands = predicate.children();
    String name = predicate.name();
    return switch (name) {
      case "NOT" -> setOf(operands[0], sets.negated());
      case "AND", "OR" ->
          setOf(operands[0], sets)
              .flatMap(one -> setOf(operands[1], sets).map(other -> List.of(one, other)))
              .map(terms -> name.equals("AND") ? sets.and(terms) : sets.or(terms));
      default ->
          constantsOf(predicate, sets.type())
              .map(values -> setOf(name, values, values.size() < operands.length - 1, sets));
    };
  }

  /** Spark folds away all comparisons with NULL but those of a list. */
  private static @Nullable RangeSet setOf(
      String name, List<Object> values, boolean hasNull, TruthSets sets) {
    if (hasNull && !name.equals("IN")) {
      return null;
    }
    return switch (name) {
      case "IS_NULL" -> sets.notDistinctFrom(null);
      case "IS_NOT_NULL" -> sets.negated().notDistinctFrom(null);
      case "<=>" -> sets.notDistinctFrom(values.get(0));
      case "=" -> sets.within(Range.point(values.get(0)));
      case "<>" -> sets.negated().within(Range.point(values.get(0)));
      case "<" -> sets.within(Range.lessThan(values.get(0)));
      case "<=" -> sets.within(Range.atMost(values.get(0)));
      case ">" -> sets.within(Range.greaterThan(values.get(0)));
      case ">=" -> sets.within(Range.atLeast(values.get(0)));
      case "IN" -> sets.in(values, hasNull);
      default -> null;
    };
  }

  /** What a predicate compares its column with, NULL aside. Spark puts the column first. */
  private static Optional<List<Object>> constantsOf(Predicate predicate, DataType type) {
    Expression[] operands = predicate.children();
    if (operands.length == 0 || !(operands[0] instanceof NamedReference)) {
      return Optional.empty();
    }
    List<Object> values = new ArrayList<>();
    for (Expression operand : Arrays.asList(operands).subList(1, operands.length)) {
      if (!(operand instanceof Literal<?> literal)) {
        return Optional.empty();
      } else if (literal.value() != null) {
        Optional<Object> value = SparkTypes.valueOf(literal, type);
        if (value.isEmpty()) {
          return Optional.empty();
        }
        values.add(value.get());
      }
    }
    return Optional.of(values);
  }

  public String column() {
    return column;
  }

  public ValueSet values(DataType type) {
    return predicate == null
        ? KeySet.of(new LongVector(type, keys, keys.length, null), type, false)
        : setOf(predicate, new TruthSets(type, true)).orElseThrow();
  }

  /** Those of some conditions on a table. */
  public static List<ScanPredicate> predicatesOf(List<PushedFilter> conditions, Table table) {
    List<ScanPredicate> predicates = new ArrayList<>();
    for (PushedFilter condition : conditions) {
      int position = table.findColumn(condition.column).orElseThrow();
      DataType type = table.columns().get(position).type();
      predicates.add(
          new ColumnPredicate(
              predicates.size(),
              position,
              type,
              condition.values(type),
              table.indexOn(position).isPresent()));
    }
    return predicates;
  }

  @Override
  public String toString() {
    return predicate == null
        ? "%s IN (%s values)".formatted(column, keys.length)
        : predicate.describe();
  }
}
