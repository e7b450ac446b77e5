package dev.coppice.storage.core.type;

import static dev.coppice.storage.core.type.Values.MICROS_PER_DAY;
import static dev.coppice.storage.core.type.Values.MICROS_PER_SECOND;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/**
 * A type without its precision, scale or length, and what there is to know of its values: their
 * Java class, their tag in the log and their text. A type that is held as a long also has a unit
 * and a range; its values are ordered, and hashed to partitions, by their counts of that unit.
 *
 * <p>The names and the tags are stored, and can never change.
 */
public enum TypeKind {
  /** The type of a bare {@code NULL}, in expressions only. */
  NULL(Family.NULL, Void.class, TypeKind.NOT_STORED, 0, 0),
  BOOLEAN(Family.BOOLEAN, Boolean.class, 'B', 0, 1) {
    @Override
    public Object fromUnits(long units) {
      return units != 0;
    }

    @Override
    public long toUnits(Object value) {
      return (Boolean) value ? 1 : 0;
    }
  },
  SMALLINT(Family.NUMBER, Long.class, 'I', Short.MIN_VALUE, Short.MAX_VALUE),
  INTEGER(Family.NUMBER, Long.class, 'I', Integer.MIN_VALUE, Integer.MAX_VALUE),
  BIGINT(Family.NUMBER, Long.class, 'I', Long.MIN_VALUE, Long.MAX_VALUE),
  DECIMAL(Family.NUMBER, BigDecimal.class, 'N', PhysicalType.DECIMAL),
  /** Days between timestamps: a NUMBER that is an interval too. A table stores it as a NUMBER. */
  DAYS(Family.NUMBER, BigDecimal.class, 'N', PhysicalType.DECIMAL),
  /** A decimal that is shown without trailing zeros: a bare {@code NUMBER}, or a quotient. */
  NUMBER(Family.NUMBER, BigDecimal.class, 'N', PhysicalType.DECIMAL),
  DOUBLE(Family.NUMBER, Double.class, 'F', PhysicalType.DOUBLE),
  CHAR(Family.TEXT, String.class, 'S', PhysicalType.BYTES),
  VARCHAR(Family.TEXT, String.class, 'S', PhysicalType.BYTES),
  /** Days from 1970-01-01. */
  DATE(Family.DATETIME, LocalDate.class, 'D', firstDayOf(1), firstDayOf(10_000) - 1) {
    @Override
    public Object fromUnits(long units) {
      return LocalDate.ofEpochDay(units);
    }

    @Override
    public long toUnits(Object value) {
      return ((LocalDate) value).toEpochDay();
    }

    @Override
    public long unitSize() {
      return MICROS_PER_DAY;
    }
  },
  /** Microseconds from 1970-01-01 00:00. */
  TIMESTAMP(
      Family.DATETIME,
      LocalDateTime.class,
      'T',
      firstDayOf(1) * MICROS_PER_DAY,
      firstDayOf(10_000) * MICROS_PER_DAY - 1) {
    @Override
    public Object fromUnits(long units) {
      int nanos = (int) Math.floorMod(units, MICROS_PER_SECOND) * 1000;
      return LocalDateTime.ofEpochSecond(
          Math.floorDiv(units, MICROS_PER_SECOND), nanos, ZoneOffset.UTC);
    }

    @Override
    public long toUnits(Object value) {
      LocalDateTime time = (LocalDateTime) value;
      return time.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND
          + time.getLong(ChronoField.MICRO_OF_SECOND);
    }

    @Override
    String toText(Object value) {
      LocalDateTime time = (LocalDateTime) value;
      return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
  },
  /** Whole months. */
  MONTH_INTERVAL(
      Family.INTERVAL, Period.class, TypeKind.NOT_STORED, Integer.MIN_VALUE, Integer.MAX_VALUE) {
    @Override
    public Object fromUnits(long units) {
      return Period.ofMonths(Math.toIntExact(units));
    }

    @Override
    public long toUnits(Object value) {
      return ((Period) value).toTotalMonths();
    }

    @Override
    String toText(Object value) {
      return toUnits(value) + " months";
    }
  },
  /** Whole days. A DATE plus one of these is still a DATE. */
  DAY_INTERVAL(
      Family.INTERVAL, Period.class, TypeKind.NOT_STORED, Integer.MIN_VALUE, Integer.MAX_VALUE) {
    @Override
    public Object fromUnits(long units) {
      return Period.ofDays(Math.toIntExact(units));
    }

    @Override
    public long toUnits(Object value) {
      return ((Period) value).get(ChronoUnit.DAYS);
    }

    @Override
    public long unitSize() {
      return MICROS_PER_DAY;
    }

    @Override
    String toText(Object value) {
      return toUnits(value) + " days";
    }
  },
  /** Microseconds. */
  TIME_INTERVAL(
      Family.INTERVAL, Duration.class, TypeKind.NOT_STORED, Long.MIN_VALUE, Long.MAX_VALUE) {
    @Override
    public Object fromUnits(long units) {
      return Duration.of(units, ChronoUnit.MICROS);
    }

    @Override
    public long toUnits(Object value) {
      return ((Duration) value).dividedBy(ChronoUnit.MICROS.getDuration());
    }

    @Override
    String toText(Object value) {
      return BigDecimal.valueOf(toUnits(value), 6).stripTrailingZeros().toPlainString()
          + " seconds";
    }
  };

  /** Types of different families never mix. */
  public enum Family {
    NULL,
    BOOLEAN,
    NUMBER,
    TEXT,
    DATETIME,
    INTERVAL
  }

  /** The tag of a type that occurs in expressions only. */
  private static final char NOT_STORED = 0;

  private static final TypeKind[] ALL = values();

  private final Family family;
  private final Class<?> valueClass;
  private final char tag;
  private final PhysicalType physicalType;
  private final long least;
  private final long greatest;

  /** A type that is held as a long, with its range in units. */
  TypeKind(Family family, Class<?> valueClass, char tag, long least, long greatest) {
    this(family, valueClass, tag, PhysicalType.LONG, least, greatest);
  }

  TypeKind(Family family, Class<?> valueClass, char tag, PhysicalType physicalType) {
    this(family, valueClass, tag, physicalType, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  TypeKind(
      Family family,
      Class<?> valueClass,
      char tag,
      PhysicalType physicalType,
      long least,
      long greatest) {
    this.family = family;
    this.valueClass = valueClass;
    this.tag = tag;
    this.physicalType = physicalType;
    this.least = least;
    this.greatest = greatest;
  }

  private static long firstDayOf(int year) {
    return LocalDate.of(year, 1, 1).toEpochDay();
  }

  /** The kind of a value. Of kinds that share a class it is the last, which is the widest. */
  public static TypeKind of(Object value) {
    for (int at = ALL.length - 1; at >= 0; at--) {
      if (ALL[at].valueClass.isInstance(value)) {
        return value instanceof Period period && period.toTotalMonths() != 0
            ? MONTH_INTERVAL
            : ALL[at];
      }
    }
    throw new IllegalArgumentException("not a SQL value: " + value.getClass());
  }

  /** A kind whose values have this tag in the log. */
  public static TypeKind withTag(char tag) {
    for (TypeKind kind : ALL) {
      if (kind.tag == tag && kind.isStorable()) {
        return kind;
      }
    }
    throw new IllegalArgumentException("unknown value " + tag);
  }

  /** The kinds that a column can be declared with. */
  public static List<TypeKind> ofColumns() {
    return Stream.of(ALL).filter(kind -> kind.isStorable() && kind != DAYS).toList();
  }

  public Family family() {
    return family;
  }

  public PhysicalType physicalType() {
    return physicalType;
  }

  public char tag() {
    return tag;
  }

  public boolean isStorable() {
    return tag != NOT_STORED;
  }

  /** The least count of units that is a value. */
  public long least() {
    return least;
  }

  public long greatest() {
    return greatest;
  }

  /** The value that is this many units. */
  public Object fromUnits(long units) {
    return units;
  }

  public long toUnits(Object value) {
    return (Long) value;
  }

  /** How many of its family's smallest unit make one of its own. */
  public long unitSize() {
    return 1;
  }

  /** The value as results and casts to text show it. */
  String toText(Object value) {
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }
}
