package dev.coppice.engine.copy;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.Values;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of COPY.
 *
 * @param nullText what an unquoted field says for NULL, besides nothing at all; null if the option
 *     is not given
 */
public record CsvOptions(char delimiter, Header header, @Nullable String nullText) {
  /** Whether the first row names the columns. */
  public enum Header {
    PRESENT,
    ABSENT,
    /** It does if its fields are the columns' names. */
    BY_NAMES
  }

  public static CsvOptions parse(Map<String, String> options) {
    char delimiter = ',';
    Header header = Header.BY_NAMES;
    String nullText = null;
    for (Map.Entry<String, String> option : options.entrySet()) {
      String value = option.getValue();
      switch (option.getKey()) {
        case "DELIMITER" -> delimiter = parseDelimiter(value);
        case "HEADER" -> header = parseHeader(value);
        case "NULL" -> nullText = value;
        case "FORMAT" -> {
          if (!value.equalsIgnoreCase("CSV")) {
            throw invalid("FORMAT", value, "CSV");
          }
        }
        default ->
            throw new CoppiceException(
                ErrorCode.INVALID_SETTING,
                "COPY has no option %s; its options are DELIMITER, HEADER, NULL and FORMAT"
                    .formatted(option.getKey()));
      }
    }
    return new CsvOptions(delimiter, header, nullText);
  }

  private static char parseDelimiter(String value) {
    String delimiter = value.equals("\\t") ? "\t" : value;
    if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
      throw invalid(
          "DELIMITER",
          value,
          "one character other than a quote or a line break, or '\\t' for a tab");
    }
    return delimiter.charAt(0);
  }

  private static Header parseHeader(String value) {
    return switch (value.toUpperCase(Locale.ROOT)) {
      case "TRUE", "1" -> Header.PRESENT;
      case "FALSE", "0" -> Header.ABSENT;
      default -> throw invalid("HEADER", value, "TRUE or FALSE");
    };
  }

  private static CoppiceException invalid(String option, String value, String expected) {
    return new CoppiceException(
        ErrorCode.INVALID_SETTING,
        "%s cannot be %s; give %s".formatted(option, Values.toSql(value), expected));
  }
}
