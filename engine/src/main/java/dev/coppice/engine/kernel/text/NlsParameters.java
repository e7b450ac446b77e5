package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.Values;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The last argument of TO_CHAR, TO_DATE and TO_NUMBER. Each parameter is honoured or refused.
 *
 * @param point what D stands for in a number mask
 * @param group what G stands for
 * @param currency what L stands for
 */
public record NlsParameters(boolean isEnglish, char point, char group, String currency) {
  private static final NlsParameters DEFAULT = new NlsParameters(true, '.', ',', "$");
  private static final Pattern PARAMETER =
      Pattern.compile("[\\s,]*+(\\w++)\\s*+=\\s*+(?:'([^']*+)'|\"([^\"]*+)\"|(\\S++))\\s*+");
  private static final int CURRENCY_LENGTH = 10;

  public static NlsParameters of(String text) {
    ProductLimit.MASK_LENGTH.check(text.length());
    NlsParameters parameters = DEFAULT;
    Matcher matcher = PARAMETER.matcher(text);
    for (int at = 0; at < text.length() && !text.isBlank(); at = matcher.end()) {
      if (!matcher.region(at, text.length()).lookingAt()) {
        throw invalid(text, "write NAME = value, as in NLS_NUMERIC_CHARACTERS = ',.'");
      }
      int quoting = matcher.group(2) != null ? 2 : matcher.group(3) != null ? 3 : 4;
      String value = matcher.group(quoting);
      parameters = parameters.with(matcher.group(1).toUpperCase(Locale.ROOT), value);
    }
    return parameters;
  }

  private NlsParameters with(String name, String value) {
    return switch (name) {
      case "NLS_DATE_LANGUAGE" ->
          new NlsParameters(value.matches("(?i)AMERICAN|ENGLISH"), point, group, currency);
      case "NLS_NUMERIC_CHARACTERS" -> {
        if (!value.matches("[^-+<>0-9]{2}")
            || value.length() != 2
            || value.charAt(0) == value.charAt(1)) {
          throw invalid(
              value, name + " is the decimal point and then another character, for groups");
        }
        yield new NlsParameters(isEnglish, value.charAt(0), value.charAt(1), currency);
      }
      case "NLS_CURRENCY" -> {
        if (value.length() > CURRENCY_LENGTH) {
          throw invalid(value, name + " has at most " + CURRENCY_LENGTH + " characters");
        }
        yield new NlsParameters(isEnglish, point, group, value);
      }
      case "NLS_CALENDAR" -> {
        if (!value.equalsIgnoreCase("GREGORIAN")) {
          throw new CoppiceException(
              ErrorCode.UNSUPPORTED,
              "the calendar %s is not supported; dates are Gregorian"
                  .formatted(Values.toSql(value)));
        }
        yield this;
      }
      default ->
          throw new CoppiceException(
              ErrorCode.UNSUPPORTED,
              "the parameter %s is not supported; there are NLS_NUMERIC_CHARACTERS, NLS_CURRENCY, NLS_DATE_LANGUAGE and NLS_CALENDAR"
                  .formatted(name));
    };
  }

  private static CoppiceException invalid(String text, String rule) {
    return new CoppiceException(
        ErrorCode.INVALID_ARGUMENT,
        "%s is not a valid NLS parameter: %s".formatted(Values.toSql(text), rule));
  }
}
