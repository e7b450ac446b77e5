package dev.coppice.engine.kernel;

import dev.coppice.engine.kernel.number.ExactBuilder;
import dev.coppice.engine.kernel.number.Int128;
import dev.coppice.engine.kernel.number.NumberCasts;
import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.engine.kernel.text.TextCursor;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Casts from text. Blanks around a value are ignored. */
final class TextParsing {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++(\\.\\d*+)?|\\.\\d++)([eE][+-]?\\d{1,9})?");
  private static final List<Utf8> TRUE_WORDS =
      Stream.of("true", "t", "yes", "y", "on", "1").map(Utf8::of).toList();
  private static final List<Utf8> FALSE_WORDS =
      Stream.of("false", "f", "no", "n", "off", "0").map(Utf8::of).toList();

  private final Conversion conversion;
  private final TextVector text;

  /** The last number that {@link #readPlainNumber} accepted, as digits and places. */
  private long digits;

  private int wholeDigits;
  private int places;

  TextParsing(Conversion conversion, TextVector text) {
    this.conversion = conversion;
    this.text = text;
  }

  Vector toExact(DataType type) {
    long[] plain = type.isFloating() ? null : plainUnits(type.scale());
    if (plain != null) {
      LongVector numbers = new LongVector(type, plain, plain.length, text.nulls()).measured();
      return NumericRange.check(numbers, row -> conversion.tooLarge(text, row));
    }
    ExactBuilder result =
        new ExactBuilder(type, text.size(), text.nulls(), row -> conversion.tooLarge(text, row));
    Int128 units = new Int128();
    for (int row = 0; row < text.size(); row++) {
      if (result.wants(row)) {
        Utf8 value = Utf8.at(text, row);
        if (readPlainNumber(value)) {
          result.set(row, units.set(digits), places);
        } else {
          String number = checkedNumber(value);
          ProductLimit.NUMBER_LENGTH.check(number.length());
          result.set(row, new BigDecimal(number));
        }
      }
    }
    return result.build();
  }

  /** Null unless all rows are plain numbers that fit a long at the scale without rounding. */
  private long @Nullable [] plainUnits(int scale) {
    TextArray entries = text.entries();
    int[] codes = text.codes();
    long[] units = new long[text.size()];
    for (int row = 0; row < units.length; row++) {
      if (!text.isNull(row)) {
        if (!readPlainNumber(entries.bytes(), entries.start(codes[row]), entries.end(codes[row]))
            || places > scale
            || wholeDigits + scale > Decimals.LONG_DIGITS) {
          return null;
        }
        units[row] = digits * Decimals.powerOfTen(scale - places);
      }
    }
    return units;
  }

  Vector toDouble() {
    double[] values = new double[text.size()];
    for (int row = 0; row < values.length; row++) {
      if (!text.isNull(row)) {
        Utf8 value = Utf8.at(text, row);
        values[row] =
            readPlainNumber(value)
                ? NumberCasts.toDouble(digits, places)
                : unusualDouble(value, row);
      }
    }
    return new DoubleVector(values, values.length, text.nulls());
  }

  private double unusualDouble(Utf8 value, int row) {
    return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> {
        double parsed = Double.parseDouble(checkedNumber(value));
        if (Double.isInfinite(parsed)) {
          throw conversion.tooLarge(text, row);
        }
        yield parsed;
      }
    };
  }

  /** Accepts up to 18 digits with a sign and a point, which is nearly every number. */
  private boolean readPlainNumber(Utf8 value) {
    return readPlainNumber(value.bytes(), value.from(), value.to());
  }

  private boolean readPlainNumber(byte[] bytes, int start, int end) {
    int from = start;
    int to = end;
    while (from < to && bytes[from] == ' ') {
      from++;
    }
    while (from < to && bytes[to - 1] == ' ') {
      to--;
    }
    boolean negative = from < to && bytes[from] == '-';
    from += negative || (from < to && bytes[from] == '+') ? 1 : 0;
    long magnitude = 0;
    int point = to;
    int at = from;
    while (at != to) {
      int digit = bytes[at++] - '0';
      if (digit >= 0 && digit <= 9) {
        magnitude = 10 * magnitude + digit;
      } else if (digit == '.' - '0' && point == to) {
        point = at - 1;
      } else {
        return false;
      }
    }
    wholeDigits = point - from;
    places = Math.max(0, to - point - 1);
    digits = negative ? -magnitude : magnitude;
    return wholeDigits + places > 0 && wholeDigits + places <= Decimals.LONG_DIGITS;
  }

  private String checkedNumber(Utf8 value) {
    String number = value.toString().strip();
    if (!NUMBER.matcher(number).matches()) {
      throw conversion.failure(
          ErrorCode.INVALID_NUMBER,
          value.quoted() + " is not a number; write it like -1234.5 or 1.2e3");
    }
    return number;
  }

  /** For a type that is held as a long. The parser throws if a text is none of its values. */
  LongVector toUnits(DataType type, ToLongFunction<Utf8> parser) {
    long[] units = new long[text.size()];
    try {
      for (int row = 0; row < units.length; row++) {
        if (!text.isNull(row)) {
          units[row] = parser.applyAsLong(Utf8.at(text, row));
        }
      }
    } catch (CoppiceException invalid) {
      throw conversion.failure(invalid.code(), invalid.getMessage());
    }
    return new LongVector(type, units, units.length, text.nulls());
  }

  static long truthOf(Utf8 value) {
    if (isAmong(value, TRUE_WORDS)) {
      return 1;
    } else if (isAmong(value, FALSE_WORDS)) {
      return 0;
    }
    throw new CoppiceException(
        ErrorCode.INVALID_BOOLEAN, value.quoted() + " is not a BOOLEAN; write true or false");
  }

  private static boolean isAmong(Utf8 value, List<Utf8> words) {
    for (Utf8 word : words) {
      TextCursor in = new TextCursor(value);
      if (in.accept(word) && in.atEnd()) {
        return true;
      }
    }
    return false;
  }
}
