package dev.coppice.engine.kernel.number;

import dev.coppice.engine.kernel.text.NlsParameters;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A format such as {@code FM9,990.00}, for writing and reading numbers. */
public final class NumberMask {
  private static final Pattern DECIMAL =
      Pattern.compile(
          "(?<signBefore>S)?(?<currencyBefore>[$L])?(?<whole>[09][09,]*)?(?<point>\\.(?<places>[09]*))?"
              + "(?<exponent>EEEE)?(?<currencyAfter>L)?(?<signAfter>S|MI|PR)?");
  private static final Pattern HEXADECIMAL = Pattern.compile("0*X+");
  private static final Pattern DIGITS =
      Pattern.compile("([0-9][0-9,]*)?(?:\\.([0-9]*))?([Ee][-+]?[0-9]{1,3})?");

  /** The room that L takes, whatever the currency. */
  private static final int CURRENCY_WIDTH = 10;

  /** What stands before and after the digits. */
  private record Affixes(String before, String after) {}

  private final String mask;
  private final boolean padded;
  private final boolean hexadecimal;
  private final boolean scientific;

  /** The nines, zeros and commas before the point. */
  private final String whole;

  /** The nines and zeros after the point; null if there is no point. */
  private final @Nullable String places;

  private final Affixes positive;
  private final Affixes negative;
  private final int width;
  private final char point;
  private final char group;

  public NumberMask(String mask, NlsParameters parameters) {
    ProductLimit.MASK_LENGTH.check(mask.length());
    this.mask = mask;
    String upper = mask.toUpperCase(Locale.ROOT);
    padded = !upper.startsWith("FM");
    String form = upper.substring(padded ? 0 : 2).replace('G', ',').replace('D', '.');
    point = upper.contains("D") ? parameters.point() : '.';
    group = upper.contains("G") ? parameters.group() : ',';
    String currency = upper.contains("L") ? parameters.currency() : "$";
    hexadecimal = HEXADECIMAL.matcher(form).matches();
    Matcher parts = DECIMAL.matcher(hexadecimal ? form.replace('X', '9') : form);
    if (!parts.matches()
        || (point == group && form.contains(".") && form.contains(","))
        || !(form.contains("9") || form.contains("0") || hexadecimal)
        || (parts.group("signBefore") != null && parts.group("signAfter") != null)
        || (parts.group("exponent") != null && parts.group("whole") == null)) {
      throw new CoppiceException(
          ErrorCode.INVALID_NUMBER_MASK,
          "the number mask "
              + Values.toSql(mask)
              + " is not understood; it has, in this order, FM, S, $ or L, digits as 9 and 0 with commas and a point, EEEE, and S, MI or PR");
    }
    scientific = parts.group("exponent") != null;
    whole = scientific ? "0" : Objects.requireNonNullElse(parts.group("whole"), "");
    places = parts.group("places");
    positive = affixes(parts, false, currency);
    negative = affixes(parts, true, currency);
    width =
        whole.length()
            + (places == null ? 0 : places.length() + 1)
            + (scientific ? "E+00".length() : 0)
            + negative.before.length()
            + negative.after.length()
            + (form.contains("L") ? CURRENCY_WIDTH - currency.length() : 0);
  }

  private static Affixes affixes(Matcher parts, boolean negative, String currency) {
    String before = parts.group("currencyBefore") == null ? "" : currency;
    String after = parts.group("currencyAfter") == null ? "" : currency;
    String plus = parts.group("signBefore") == null ? "" : "+";
    return switch (Objects.requireNonNullElse(parts.group("signAfter"), "")) {
      case "S" -> new Affixes(before, after + (negative ? "-" : "+"));
      case "MI" -> new Affixes(before, after + (negative ? "-" : " "));
      case "PR" ->
          negative ? new Affixes("<" + before, after + ">") : new Affixes(before, after + " ");
      default -> new Affixes((negative ? "-" : plus) + before, after);
    };
  }

  /** A number that does not fit, or is not finite, is a row of {@code #}. */
  public String write(Number number) {
    if (number instanceof Double value && !Double.isFinite(value)) {
      return "#".repeat(width);
    }
    BigDecimal value =
        number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
    int scale = places == null ? 0 : places.length();
    String exponent = "";
    if (scientific) {
      value = value.round(new MathContext(scale + 1, RoundingMode.HALF_UP));
      int power = value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
      value = value.movePointLeft(power);
      exponent = String.format(Locale.ROOT, "E%+03d", power);
    }
    value = value.setScale(scale, RoundingMode.HALF_UP);
    String digits = hexadecimal ? inHexadecimal(value.toBigInteger()) : inDecimal(value.abs());
    if (digits == null) {
      return "#".repeat(width);
    }
    Affixes affixes = value.signum() < 0 ? negative : positive;
    String text = affixes.before + digits + exponent + affixes.after;
    // An exponent of three digits does not take the sign's place.
    int wanted = width + Math.max(0, exponent.length() - "E+00".length());
    return padded ? " ".repeat(wanted - text.length()) + text : text.strip();
  }

  private @Nullable String inHexadecimal(BigInteger value) {
    String digits = value.toString(16);
    return value.signum() < 0
        ? null
        : filled(mask.endsWith("x") ? digits : digits.toUpperCase(Locale.ROOT));
  }

  private @Nullable String inDecimal(BigDecimal magnitude) {
    String plain = magnitude.toPlainString();
    int wholeEnd = plain.contains(".") ? plain.indexOf('.') : plain.length();
    String fraction = plain.substring(Math.min(wholeEnd + 1, plain.length()));
    while (!padded
        && places != null
        && fraction.endsWith("0")
        && fraction.length() > places.lastIndexOf('0') + 1) {
      fraction = fraction.substring(0, fraction.length() - 1);
    }
    boolean belowOne = plain.charAt(0) == '0';
    String before =
        filled(
            belowOne && (!fraction.isEmpty() || whole.isEmpty())
                ? ""
                : plain.substring(0, wholeEnd));
    return before == null || places == null ? before : before + point + fraction;
  }

  /** The digits before the point with the mask's commas and zeros, or null if they do not fit. */
  private @Nullable String filled(String digits) {
    int firstZero = whole.contains("0") ? whole.indexOf('0') : whole.length();
    StringBuilder reversed = new StringBuilder();
    int left = digits.length();
    for (int at = whole.length() - 1; at >= 0 && (left > 0 || at >= firstZero); at--) {
      reversed.append(whole.charAt(at) == ',' ? group : left > 0 ? digits.charAt(--left) : '0');
    }
    return left > 0 ? null : reversed.reverse().toString();
  }

  /** The number that a text spells. Its commas are the mask's, or it has none. */
  public BigDecimal read(Utf8 text) {
    String given = text.toString().strip();
    for (Affixes affixes : List.of(negative, positive)) {
      String after = affixes.after.strip();
      int end = given.length() - after.length();
      if (given.startsWith(affixes.before)
          && given.endsWith(after)
          && end > affixes.before.length()) {
        BigDecimal magnitude =
            magnitude(withPlainMarks(given.substring(affixes.before.length(), end)));
        if (magnitude != null) {
          return affixes.equals(negative) ? magnitude.negate() : magnitude;
        }
      }
    }
    throw new CoppiceException(
        ErrorCode.INVALID_NUMBER,
        text.quoted() + " is not a number of the form " + Values.toSql(mask));
  }

  /** Turns the mask's marks into point and comma, and any other point or comma into '?'. */
  private String withPlainMarks(String text) {
    boolean hasPoint = places != null || point != group;
    char[] marks = text.toCharArray();
    for (int at = 0; at < marks.length; at++) {
      char mark = marks[at];
      marks[at] =
          mark == point && hasPoint
              ? '.'
              : mark == group ? ',' : mark == '.' || mark == ',' ? '?' : mark;
    }
    return new String(marks);
  }

  private @Nullable BigDecimal magnitude(String text) {
    ProductLimit.NUMBER_LENGTH.check(text.length());
    if (hexadecimal) {
      boolean fits =
          text.length() <= whole.length() && text.chars().allMatch(HexFormat::isHexDigit);
      return fits ? new BigDecimal(new BigInteger(text, 16)) : null;
    }
    Matcher parts = DIGITS.matcher(text);
    if (!parts.matches() || scientific != (parts.group(3) != null)) {
      return null;
    }
    String before = Objects.requireNonNullElse(parts.group(1), "");
    String after = Objects.requireNonNullElse(parts.group(2), "");
    boolean fits =
        before.contains(",")
            ? whole.replace('0', '9').endsWith(before.replaceAll("[0-9]", "9"))
            : before.equals("0") || before.length() <= whole.replace(",", "").length();
    return fits
            && !(before + after).isEmpty()
            && after.length() <= (places == null ? 0 : places.length())
        ? new BigDecimal(text.replace(",", ""))
        : null;
  }
}
