package dev.coppice.spark.type;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.KeySet;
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
import java.util.stream.LongStream;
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
    return new PredicateSets(column.type())
        .whereTrue(predicate)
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
    Expression[] children = predicate.children();
    if (!predicate.name().equals("IN")
        || !(children[0] instanceof NamedReference)
        || !type.isDiscrete()
        || type.isFloating()) {
      return Optional.empty();
    }
    LongStream.Builder keys = LongStream.builder();
    for (Expression item : Arrays.asList(children).subList(1, children.length)) {
      if (!(item instanceof Literal<?> literal)) {
        return Optional.empty();
      } else if (literal.value() != null) {
        try {
          Optional<Object> value = SparkTypes.valueOf(literal, type);
          if (value.isEmpty()) {
            return Optional.empty();
          }
          keys.add(Values.toUnits(value.get(), type));
        } catch (ArithmeticException isNoLong) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(keys.build().toArray());
  }

  public String column() {
    return column;
  }

  public ValueSet values(DataType type) {
    return predicate == null
        ? KeySet.of(new LongVector(type, keys, keys.length, null), type, false)
        : new PredicateSets(type).whereTrue(predicate).orElseThrow();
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
