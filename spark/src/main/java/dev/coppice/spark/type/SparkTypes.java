package dev.coppice.spark.type;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Converts types, values and names between Spark and Coppice. */
public final class SparkTypes {
  private SparkTypes() {}

  /**
   * That of a column. Spark has no floating decimal, so a NUMBER gets the places that its values
   * need, as far as their whole digits leave room.
   */
  public static org.apache.spark.sql.types.DataType of(Table table, int position) {
    DataType type = table.columns().get(position).type();
    if (!type.isFloating()) {
      return of(type);
    }
    int places = 0;
    int wholeDigits = 1;
    for (Segment segment : table.segments()) {
      ZoneMap statistics = segment.column(position).statistics();
      places = Math.max(places, statistics.scale());
      Range range = statistics.range();
      if (range != null) {
        wholeDigits =
            Math.max(
                wholeDigits, Math.max(wholeDigitsOf(range.low()), wholeDigitsOf(range.high())));
      }
    }
    return DataTypes.createDecimalType(
        DataType.MAX_PRECISION,
        Math.max(FloatingDecimal.PLACES, Math.min(places, DataType.MAX_PRECISION - wholeDigits)));
  }

  private static int wholeDigitsOf(@Nullable Object bound) {
    return bound instanceof BigDecimal number ? number.precision() - number.scale() : 0;
  }

  public static org.apache.spark.sql.types.DataType of(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case SMALLINT -> DataTypes.ShortType;
      case INTEGER -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case DECIMAL, NUMBER, DAYS ->
          DataTypes.createDecimalType(type.listed().precision(), type.listed().scale());
      case DOUBLE -> DataTypes.DoubleType;
      // Spark would pad a CHAR, and cut the blanks off a VARCHAR that is too long.
      case CHAR, VARCHAR -> DataTypes.StringType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampNTZType;
      case NULL, MONTH_INTERVAL, DAY_INTERVAL, TIME_INTERVAL ->
          throw new IllegalArgumentException("no column is " + type);
    };
  }

  /** The type of a new column. It throws if Coppice has none that means the same. */
  public static DataType toCoppice(org.apache.spark.sql.types.DataType type, String column) {
    if (type instanceof DecimalType decimal && decimal.scale() >= 0) {
      return DataType.decimal(decimal.precision(), decimal.scale());
    } else if (type instanceof VarcharType text) {
      return DataType.varchar(text.length());
    }
    return Stream.of(
            DataType.BOOLEAN,
            DataType.SMALLINT,
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.DOUBLE,
            DataType.TEXT,
            DataType.DATE,
            DataType.TIMESTAMP)
        .filter(ours -> of(ours).equals(type))
        .findFirst()
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.TYPE_MISMATCH,
                    "column %s is %s, which Coppice cannot store; CAST it to BOOLEAN, SMALLINT, INT, BIGINT, DECIMAL, DOUBLE, STRING, DATE or TIMESTAMP_NTZ"
                        .formatted(column, type.sql())));
  }

  /**
   * A literal's value, which is not NULL, as one of a column's; empty if the two do not compare as
   * in Coppice.
   */
  static Optional<Object> valueOf(Literal<?> literal, DataType column) {
    Object value = literal.value();
    if (column.isDecimal() && value instanceof Decimal decimal) {
      return Optional.of(decimal.toJavaBigDecimal());
    } else if (column.isDecimal() || !of(column).equals(literal.dataType())) {
      return Optional.empty();
    } else if (value instanceof UTF8String text) {
      return text.isValid() ? Optional.of(text.toString()) : Optional.empty();
    }
    return Optional.of(
        column.isDiscrete() && value instanceof Number units
            ? Values.fromUnits(units.longValue(), column)
            : value);
  }

  /** A name as Spark's API takes it. */
  public static String quoted(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  public static NamedReference column(String name) {
    return Expressions.column(quoted(name));
  }
}
