package dev.coppice.engine.jdbc.value;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Period;
import java.util.Comparator;
import java.util.List;

/**
 * A SQL type as JDBC describes it.
 *
 * @param code from {@link Types}
 * @param javaClass what {@code getObject} returns
 * @param precision the digits of a number, or else the most characters that a value is shown in
 */
public record JdbcType(int code, String name, Class<?> javaClass, int precision, int scale) {
  public static JdbcType of(DataType type) {
    int size = type.precision();
    int length = size == 0 ? Integer.MAX_VALUE : size;
    String name = type.kind().name();
    return switch (type.kind()) {
      case NULL -> new JdbcType(Types.NULL, name, Object.class, 4, 0);
      case BOOLEAN -> new JdbcType(Types.BOOLEAN, name, Boolean.class, 5, 0);
      case SMALLINT -> new JdbcType(Types.SMALLINT, name, Integer.class, size, 0);
      case INTEGER -> new JdbcType(Types.INTEGER, name, Integer.class, size, 0);
      case BIGINT -> new JdbcType(Types.BIGINT, name, Long.class, size, 0);
      case DECIMAL -> new JdbcType(Types.DECIMAL, name, BigDecimal.class, size, type.scale());
      case NUMBER, DAYS ->
          new JdbcType(
              Types.NUMERIC,
              type.toString(),
              BigDecimal.class,
              type.listed().precision(),
              type.listed().scale());
      case DOUBLE -> new JdbcType(Types.DOUBLE, name, Double.class, 17, 0);
      case CHAR -> new JdbcType(Types.CHAR, name, String.class, length, 0);
      case VARCHAR -> new JdbcType(Types.VARCHAR, name, String.class, length, 0);
      case DATE -> new JdbcType(Types.DATE, name, Date.class, 10, 0);
      case TIMESTAMP ->
          new JdbcType(
              Types.TIMESTAMP,
              name,
              Timestamp.class,
              type.secondPlaces() == 0 ? 19 : 20 + type.secondPlaces(),
              type.secondPlaces());
      case MONTH_INTERVAL, DAY_INTERVAL ->
          new JdbcType(Types.OTHER, type.toString(), Period.class, 18, 0);
      case TIME_INTERVAL -> new JdbcType(Types.OTHER, type.toString(), Duration.class, 29, 6);
    };
  }

  /** The widest type of each kind that a column can have, in the order of their codes. */
  public static List<DataType> columnTypes() {
    return TypeKind.ofColumns().stream()
        .map(DataType::of)
        .sorted(Comparator.comparingInt(type -> of(type).code()))
        .toList();
  }
}
