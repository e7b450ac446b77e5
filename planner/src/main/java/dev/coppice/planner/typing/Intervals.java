package dev.coppice.planner.typing;

import dev.coppice.planner.expression.Literal;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads interval literals. */
public final class Intervals {
  static final Literal MICROSECOND =
      new Literal(Values.fromUnits(1, DataType.TIME_INTERVAL), DataType.TIME_INTERVAL);

  private static final Pattern FIELDS = Pattern.compile("([+-]?)(\\d+(?:[-: ]\\d+)*(?:\\.\\d+)?)");

  /** A field of an interval, as a multiple of the unit of the type that it belongs to. */
  private enum Unit {
    YEAR(12),
    QUARTER(3),
    MONTH(1),
    WEEK(7 * Values.MICROS_PER_DAY),
    DAY(Values.MICROS_PER_DAY),
    HOUR(3600 * Values.MICROS_PER_SECOND),
    MINUTE(60 * Values.MICROS_PER_SECOND),
    SECOND(Values.MICROS_PER_SECOND);

    final long size;

    Unit(long size) {
      this.size = size;
    }

    DataType type() {
      return switch (this) {
        case YEAR, QUARTER, MONTH -> DataType.MONTH_INTERVAL;
        case WEEK, DAY -> DataType.DAY_INTERVAL;
        case HOUR, MINUTE, SECOND -> DataType.TIME_INTERVAL;
      };
    }
  }

  private Intervals() {}

  /** {@code INTERVAL '3 days'} or {@code INTERVAL '1 hour 30 minutes'}. */
  public static Literal withUnits(String text) {
    String[] words = text.strip().split("\\s+", -1);
    if (words.length % 2 != 0) {
      throw invalid(text, "write a number and a unit, as in INTERVAL '3' DAY");
    }
    BigDecimal total = BigDecimal.ZERO;
    EnumSet<Unit> units = EnumSet.noneOf(Unit.class);
    for (int at = 0; at < words.length; at += 2) {
      Unit unit = unit(words[at + 1], text);
      units.add(unit);
      total = total.add(amountOf(words[at], List.of(unit)));
    }
    DataType type = Collections.max(units).type();
    if (Collections.min(units).type().kind() == TypeKind.MONTH_INTERVAL
        && type.kind() != TypeKind.MONTH_INTERVAL) {
      throw invalid(text, "months differ in length, so add them as an interval of their own");
    }
    return literal(total, type, text);
  }

  /**
   * {@code INTERVAL 'text' first TO last}, where the two units may be the same.
   *
   * @param places those that it keeps of a second
   */
  public static Literal of(String text, String first, String last, int places) {
    List<Unit> units = unitsBetween(unit(first, text), unit(last, text), text);
    BigDecimal amount =
        amountOf(text, units)
            .setScale(Math.min(0, places - DataType.SECOND_PLACES), RoundingMode.HALF_UP);
    return literal(amount, units.get(units.size() - 1).type(), text);
  }

  /** In months or microseconds. */
  private static BigDecimal amountOf(String text, List<Unit> units) {
    ProductLimit.NUMBER_LENGTH.check(text.strip().length());
    Unit finest = units.get(units.size() - 1);
    Matcher matcher = FIELDS.matcher(text.strip());
    String[] fields = matcher.matches() ? matcher.group(2).split("[-: ]", -1) : new String[0];
    if (fields.length != units.size() || (text.contains(".") && finest != Unit.SECOND)) {
      throw invalid(text, "it needs one whole number for each of " + units);
    }
    BigDecimal total = BigDecimal.ZERO;
    for (int field = 0; field < fields.length; field++) {
      BigDecimal amount =
          new BigDecimal(fields[field]).multiply(BigDecimal.valueOf(units.get(field).size));
      if (field > 0 && amount.compareTo(BigDecimal.valueOf(units.get(field - 1).size)) >= 0) {
        throw invalid(text, "its %s field is too large".formatted(units.get(field)));
      }
      total = total.add(amount);
    }
    return (matcher.group(1).equals("-") ? total.negate() : total).setScale(0, RoundingMode.DOWN);
  }

  private static Literal literal(BigDecimal total, DataType type, String text) {
    try {
      long count =
          total.longValueExact() / (type.kind() == TypeKind.DAY_INTERVAL ? Unit.DAY.size : 1);
      return new Literal(Values.fromUnits(count, type), type);
    } catch (ArithmeticException tooLong) {
      throw invalid(text, "it is too long");
    }
  }

  private static Unit unit(String word, String text) {
    String name = word.toUpperCase(Locale.ROOT);
    return Stream.of(Unit.values())
        .filter(unit -> name.equals(unit.name()) || name.equals(unit + "S"))
        .findFirst()
        .orElseThrow(() -> invalid(text, "the units are " + List.of(Unit.values())));
  }

  private static List<Unit> unitsBetween(Unit first, Unit last, String text) {
    if (first == last) {
      return List.of(first);
    } else if (first == Unit.YEAR && last == Unit.MONTH) {
      return List.of(first, last);
    } else if (first.compareTo(Unit.DAY) >= 0 && first.compareTo(last) < 0) {
      return List.copyOf(EnumSet.range(first, last));
    }
    throw invalid(text, "there is no interval %s TO %s".formatted(first, last));
  }

  private static CoppiceException invalid(String text, String reason) {
    return new CoppiceException(
        ErrorCode.INVALID_ARGUMENT,
        "%s is not an interval: %s".formatted(Values.toSql(text), reason));
  }
}
