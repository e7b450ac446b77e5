package dev.coppice.engine.file.csv.value;

import com.google.common.base.CharMatcher;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers with a decimal point or a decimal comma, and what spreadsheets put around them. */
public record NumberNotation(int conventions) implements Notation {
  public static final int POINT = 1;
  public static final int COMMA = 2;

  private static final String SPACES = " \u00A0\u202F\u2009";

  /** A sign may come before or after the currency, or last; parentheses are a minus too. */
  private static final Pattern DECORATED =
      Pattern.compile(
          "(?<before>[-+\u2212(])?(?:(?<currency>\\p{Sc})\\h*+)?(?<inner>[-\u2212(])?(?<digits>[\\d.,](?:[\\d.,'\u2019\\h]*[\\d.,])?)"
              + "(?<exponent>[eE][-+]?\\d+)?(?:\\h?(?<unit>\\p{Sc}))?(?<after>-)?(?<close>\\))?(?:\\h?(?<last>\\p{Sc}))?");

  /** Excel's Accounting format writes zero so. */
  private static final Pattern DASH = Pattern.compile("(\\p{Sc})\\h*+-|-\\h++(\\p{Sc})");

  private static final Pattern SPECIAL = Pattern.compile("(?i)nan|[-+]?inf(inity)?");
  private static final List<Pattern> DIGITS = List.of(digitsWith('.', ','), digitsWith(',', '.'));

  /**
   * A number, taken apart. What it lacks is empty.
   *
   * @param sign as written, and ")" for parentheses or a minus at the end
   * @param groupMark what stands between the groups of its whole part
   * @param whole its digits before the decimal separator
   */
  public record NumberParts(
      String sign,
      String currency,
      String groupMark,
      String whole,
      String fraction,
      String exponent) {
    public boolean isNegative() {
      return !sign.isEmpty() && !sign.equals("+");
    }

    public String canonical() {
      return (isNegative() ? "-" : "")
          + whole
          + (fraction.isEmpty() ? "" : "." + fraction)
          + exponent;
    }
  }

  public NumberNotation(CopyOptions options) {
    this(
        options
            .text(CopyOption.DECIMAL_SEPARATOR)
            .map(
                given ->
                    switch (given) {
                      case "." -> POINT;
                      case "," -> COMMA;
                      default -> throw options.invalid(CopyOption.DECIMAL_SEPARATOR, "'.' or ','");
                    })
            .orElse(POINT | COMMA));
  }

  /** Groups have three digits or, as in India, two before the last. */
  private static Pattern digitsWith(char point, char grouping) {
    String grouped =
        "[1-9]\\d{0,2}(?<mark>[%s'\u2019%s])(?:(?:\\d{3}\\k<mark>){0,12}|(?:\\d{2}\\k<mark>){1,18})\\d{3}"
            .formatted(grouping, SPACES);
    return Pattern.compile("(?<whole>\\d*|%s)(?:[%s](?<fraction>\\d*))?".formatted(grouped, point));
  }

  @Override
  public boolean isPlain(byte[] bytes, int from, int to, int conventions) {
    for (int at = from; at < to; at++) {
      byte each = bytes[at];
      if (!((each >= '0' && each <= '9')
          || (each == '.' && conventions == POINT)
          || (each == '-' && at == from))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public @Nullable String canonical(String text, int convention) {
    NumberParts parts = partsOf(text, convention);
    return parts != null ? parts.canonical() : SPECIAL.matcher(text).matches() ? text : null;
  }

  /** Null unless it is a number in digits under this convention. */
  public static @Nullable NumberParts partsOf(String text, int convention) {
    Matcher decorated = DECORATED.matcher(text);
    if (!decorated.matches()) {
      Matcher dash = DASH.matcher(text);
      return dash.matches()
          ? new NumberParts("", dash.group(dash.group(1) == null ? 2 : 1), "", "0", "", "")
          : null;
    }
    Matcher digits = DIGITS.get(convention).matcher(decorated.group("digits"));
    String sign = joined(decorated, "before", "inner", "after");
    String currency = joined(decorated, "currency", "unit", "last");
    if (!digits.matches()
        || sign.length() > 1
        || currency.codePointCount(0, currency.length()) > 1
        || sign.equals("(") != (decorated.group("close") != null)) {
      return null;
    }
    String whole = CharMatcher.inRange('0', '9').retainFrom(digits.group("whole"));
    String fraction = joined(digits, "fraction");
    if (whole.isEmpty() && fraction.isEmpty()) {
      return null;
    }
    sign = joined(decorated, "after", "close").isEmpty() ? sign : ")";
    return new NumberParts(
        sign, currency, joined(digits, "mark"), whole, fraction, joined(decorated, "exponent"));
  }

  /** The text's currency sign, or nothing. */
  public static String currencyIn(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (Character.getType(text.codePointAt(at)) == Character.CURRENCY_SYMBOL) {
        return Character.toString(text.codePointAt(at));
      }
    }
    return "";
  }

  private static String joined(Matcher found, String... groups) {
    String all = "";
    for (String group : groups) {
      String part = found.group(group);
      all = part == null ? all : all.concat(part);
    }
    return all;
  }

  @Override
  public String ambiguity(String text) {
    return "%s is %s or %s, and the rest of the file does not settle which; give DECIMAL_SEPARATOR '.' or ','"
        .formatted(Values.toSql(text), canonical(text, 0), canonical(text, 1));
  }

  @Override
  public CoppiceException misfit(String text, int open) {
    String reason =
        accepting(text, POINT | COMMA) == 0
            ? "; if it stands for NULL, give it as the option NULL"
            : " with a decimal %s, which %s"
                .formatted(
                    open == POINT ? "point" : "comma",
                    conventions == open ? "DECIMAL_SEPARATOR asks for" : "other rows have");
    return new CoppiceException(
        ErrorCode.INVALID_NUMBER, Utf8.of(text).quoted() + " is not a number" + reason);
  }
}
