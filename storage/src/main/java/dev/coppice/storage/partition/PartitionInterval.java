package dev.coppice.storage.partition;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The width of each slot of an INTERVAL table: a positive amount of some unit. */
public record PartitionInterval(BigDecimal amount, Unit unit) {
  /** What an interval counts. */
  public enum Unit {
    NUMBER,
    MONTH,
    MICROSECOND
  }

  /** The slot of a key that is not below the origin, unless it lies too far out. */
  Optional<PartitionBound> slotOf(Object key, Object origin) {
    if (key instanceof Double real && !Double.isFinite(real)) {
      return Optional.empty();
    }
    BigDecimal steps = distance(origin, key).divide(amount, 0, RoundingMode.FLOOR);
    if (steps.compareTo(BigDecimal.valueOf(Partitioner.MAX_PARTITIONS)) >= 0) {
      return Optional.empty();
    }
    // An edge that is rounded to a DOUBLE may come to equal the key.
    long slot = steps.longValue();
    slot += Values.compare(key, edge(origin, slot + 1)) < 0 ? 0 : 1;
    Object high = edge(origin, slot + 1);
    return Values.compare(key, high) < 0
        ? Optional.of(new PartitionBound.Slot(edge(origin, slot), high))
        : Optional.empty();
  }

  private BigDecimal distance(Object origin, Object key) {
    return switch (unit) {
      case NUMBER -> number(key).subtract(number(origin));
      case MONTH -> BigDecimal.valueOf(ChronoUnit.MONTHS.between(time(origin), time(key)));
      case MICROSECOND ->
          Values.toNumber(key, DataType.TIMESTAMP)
              .subtract(Values.toNumber(origin, DataType.TIMESTAMP));
    };
  }

  private Object edge(Object origin, long slot) {
    BigDecimal offset = amount.multiply(BigDecimal.valueOf(slot));
    if (unit != Unit.NUMBER) {
      LocalDateTime time =
          time(origin)
              .plus(
                  offset.longValueExact(),
                  unit == Unit.MONTH ? ChronoUnit.MONTHS : ChronoUnit.MICROS);
      return origin instanceof LocalDate ? time.toLocalDate() : time;
    }
    BigDecimal edge = number(origin).add(offset).stripTrailingZeros();
    if (origin instanceof Double) {
      return edge.doubleValue();
    }
    return edge.scale() <= 0 && edge.toBigInteger().bitLength() < Long.SIZE
        ? (Object) edge.longValue()
        : edge;
  }

  private static BigDecimal number(Object value) {
    return value instanceof Double real
        ? BigDecimal.valueOf(real)
        : Values.toNumber(value, DataType.NUMBER);
  }

  private static LocalDateTime time(Object value) {
    return value instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) value;
  }

  /** As it could stand in an INTERVAL clause. */
  public String toSql() {
    BigDecimal day = BigDecimal.valueOf(Values.MICROS_PER_DAY);
    return switch (unit) {
      case NUMBER -> amount.toPlainString();
      case MONTH -> "NUMTOYMINTERVAL(%s, 'MONTH')".formatted(amount.toPlainString());
      case MICROSECOND ->
          amount.remainder(day).signum() == 0
              ? "NUMTODSINTERVAL(%s, 'DAY')".formatted(amount.divide(day).toPlainString())
              : "NUMTODSINTERVAL(%s, 'SECOND')"
                  .formatted(amount.movePointLeft(6).stripTrailingZeros().toPlainString());
    };
  }
}
