package dev.coppice.engine.kernel;

import dev.coppice.engine.kernel.datetime.DateFields;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.kernel.number.NumberCasts;
import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One cast or assignment, between declared types.
 *
 * @param column the column being assigned, or null for a CAST. An assignment refuses to cut text or
 *     to drop a time of day.
 */
public record Conversion(DataType from, DataType to, @Nullable String column) {
  public static boolean isPossible(DataType from, DataType to) {
    if (from.kind() == TypeKind.NULL || from.kind() == to.kind()) {
      return true;
    }
    return switch (to.kind()) {
      case SMALLINT, INTEGER, BIGINT, DECIMAL, NUMBER, DAYS, DOUBLE, BOOLEAN ->
          from.isNumber() || from.isText() || from.kind() == TypeKind.BOOLEAN;
      case DATE, TIMESTAMP -> from.isDatetime() || from.isText();
      case TIME_INTERVAL -> from.kind() == TypeKind.DAY_INTERVAL || from.kind() == TypeKind.DAYS;
      case CHAR, VARCHAR -> true;
      case NULL, MONTH_INTERVAL, DAY_INTERVAL -> false;
    };
  }

  /** Whether the result never falls as the value rises. */
  public boolean keepsOrder() {
    return (from.isNumber() && to.isNumber())
        || (from.isDatetime() && to.isDatetime())
        || (from.isText() && to.kind() == TypeKind.VARCHAR)
        || (from.kind() == TypeKind.DATE && to.isText());
  }

  /** The working type of the result: an exact number gains no places by being cast. */
  public DataType workingType(DataType operand) {
    return operand.isText() || operand.kind() == TypeKind.DOUBLE
        ? to
        : to.narrowedToScale(operand.scale());
  }

  /** Converts a function's argument. One that must be whole loses its fraction. */
  public Vector applyToArgument(Vector values, DataType type) {
    return apply(to.isInteger() && from.isNumber() ? Conversions.truncate(values) : values, type);
  }

  /** Converts to the given working type. */
  public Vector apply(Vector values, DataType type) {
    if (values.type().equals(type)) {
      return values;
    }
    if (values.type().kind() == TypeKind.NULL) {
      return Vectors.repeat(type, null, values.size());
    }
    if (!isPossible(from, to)) {
      throw failure(ErrorCode.TYPE_MISMATCH, "a value of type " + from + " cannot become " + to);
    }
    return switch (type.kind()) {
      case SMALLINT, INTEGER, BIGINT, DECIMAL, NUMBER, DAYS -> toExact(values, type);
      case DOUBLE ->
          values instanceof TextVector text
              ? new TextParsing(this, text).toDouble()
              : NumberCasts.toDouble(values);
      case BOOLEAN -> toBoolean(values);
      case CHAR, VARCHAR -> toText(values, type);
      case DATE -> toDate(toTimestamp(values));
      case TIMESTAMP -> rounded(toTimestamp(values), type);
      case TIME_INTERVAL ->
          ExactArithmetic.multiply(values, Days.microsPerDay(values.size()), type);
      case NULL, MONTH_INTERVAL, DAY_INTERVAL -> values;
    };
  }

  private Vector toExact(Vector values, DataType type) {
    if (values instanceof TextVector text) {
      return new TextParsing(this, text).toExact(type);
    }
    if (values instanceof DoubleVector doubles) {
      return NumberCasts.fromDouble(doubles, type, row -> tooLarge(values, row));
    }
    Vector numbers =
        values instanceof LongVector truths && from.kind() == TypeKind.BOOLEAN
            ? new LongVector(DataType.SMALLINT, truths.values(), truths.size(), truths.nulls())
            : values;
    return NumberCasts.rescale(numbers, type, row -> tooLarge(values, row));
  }

  private Vector toBoolean(Vector values) {
    if (values instanceof TextVector text) {
      return new TextParsing(this, text).toUnits(DataType.BOOLEAN, TextParsing::truthOf);
    }
    Object zero = values instanceof DoubleVector ? (Object) 0.0 : (Object) 0L;
    return Comparisons.test(
        values,
        Comparisons.LESS | Comparisons.GREATER,
        Vectors.repeat(Values.typeOf(zero), zero, values.size()));
  }

  private LongVector toTimestamp(Vector values) {
    if (values instanceof TextVector text) {
      return new TextParsing(this, text).toUnits(DataType.TIMESTAMP, DateFields::parse);
    }
    LongVector datetimes = (LongVector) values;
    if (values.type().kind() == TypeKind.TIMESTAMP) {
      return datetimes;
    }
    long[] days = datetimes.values();
    long[] micros = new long[values.size()];
    for (int row = 0; row < micros.length; row++) {
      micros[row] = days[row] * Values.MICROS_PER_DAY;
    }
    return new LongVector(DataType.TIMESTAMP, micros, micros.length, values.nulls());
  }

  private static Vector rounded(LongVector timestamps, DataType type) {
    if (type.secondPlaces() >= timestamps.type().secondPlaces()) {
      return new LongVector(type, timestamps.values(), timestamps.size(), timestamps.nulls());
    }
    long unit = Decimals.powerOfTen(DataType.SECOND_PLACES - type.secondPlaces());
    long[] micros = new long[timestamps.size()];
    Arrays.setAll(micros, row -> Math.floorDiv(timestamps.values()[row] + unit / 2, unit) * unit);
    return Days.check(
        new LongVector(type, micros, micros.length, timestamps.nulls()),
        row -> Values.toSql(timestamps.get(row)) + " as " + type);
  }

  private Vector toDate(LongVector timestamps) {
    long[] micros = timestamps.values();
    long[] days = new long[timestamps.size()];
    for (int row = 0; row < days.length; row++) {
      days[row] = Days.ofTimestamp(micros[row]);
      if (column != null
          && days[row] * Values.MICROS_PER_DAY != micros[row]
          && !timestamps.isNull(row)) {
        throw failure(
            ErrorCode.TIME_OF_DAY_IN_DATE,
            Values.toSql(timestamps.get(row))
                + " has a time of day, which a DATE cannot hold; declare the column TIMESTAMP, or drop the time with TRUNC");
      }
    }
    return new LongVector(DataType.DATE, days, days.length, timestamps.nulls());
  }

  private Vector toText(Vector values, DataType type) {
    TextVector whole =
        values instanceof TextVector given ? given : TextFormatting.format(values, from);
    TextVector text = type.kind() == TypeKind.CHAR ? whole.withoutPadding() : whole;
    int limit = type.precision();
    int tooLong = limit == 0 ? -1 : firstLongerThan(text, limit);
    if (tooLong < 0) {
      return new TextVector(type, text.entries(), text.codes(), text.size(), text.nulls());
    }
    if (column != null || !from.isText()) {
      Utf8 value = Utf8.at(text, tooLong);
      throw failure(
          ErrorCode.TEXT_TOO_LONG,
          "%s is too long for %s (actual: %s characters, maximum: %s); shorten it or use a longer type"
              .formatted(value.quoted(), to, value.length(), limit));
    }
    TextBuilder cut = new TextBuilder(text.size());
    for (int row = 0; row < text.size(); row++) {
      Utf8.at(text, row).first(limit).appendTo(cut);
      cut.endEntry();
    }
    TextVector firsts = TextVector.plain(type, cut.build(), text.nulls());
    return type.kind() == TypeKind.CHAR ? firsts.withoutPadding() : firsts;
  }

  private static int firstLongerThan(TextVector text, int limit) {
    int[] codes = text.codes();
    for (int row = 0; row < text.size(); row++) {
      if (text.entries().length(codes[row]) > limit
          && !text.isNull(row)
          && Utf8.at(text, row).length() > limit) {
        return row;
      }
    }
    return -1;
  }

  CoppiceException tooLarge(Vector values, int row) {
    String value =
        values instanceof TextVector text
            ? Utf8.at(text, row).quoted()
            : Values.toSql(values.get(row));
    String room =
        to.isFloating()
            ? NumericRange.FLOATING_RANGE
            : to.isDecimal()
                ? ", which has " + NumericRange.wholeDigits(to) + " digits before the point"
                : "";
    return failure(
        column == null ? ErrorCode.OVERFLOW : ErrorCode.NUMBER_TOO_LARGE,
        value + " is out of range for " + to + room + "; use a wider type");
  }

  CoppiceException failure(ErrorCode code, String message) {
    return new CoppiceException(
        code, column == null ? message : "column " + column + ": " + message);
  }
}
