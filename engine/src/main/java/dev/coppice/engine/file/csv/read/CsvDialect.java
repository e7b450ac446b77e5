package dev.coppice.engine.file.csv.read;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * How a text is cut into records and fields.
 *
 * @param delimiter any number of characters
 * @param quote an ASCII character, or {@link #NO_QUOTE}
 * @param trims whether blanks around a field are no part of it
 */
public record CsvDialect(String delimiter, int quote, boolean trims) {
  /** No byte has this value. */
  public static final int NO_QUOTE = 256;

  /** The delimiter that the options give, if they do. */
  public static Optional<String> delimiterIn(CopyOptions options) {
    Optional<String> given =
        options
            .text(CopyOption.DELIMITER)
            .map(text -> text.equals("\\t") || text.equalsIgnoreCase("TAB") ? "\t" : text);
    int quote = quoteIn(options);
    IntPredicate isTaken = each -> each == quote || each == '\r' || each == '\n';
    if (given.filter(text -> text.isEmpty() || text.chars().anyMatch(isTaken)).isPresent()) {
      throw options.invalid(
          CopyOption.DELIMITER,
          "characters other than the quote or a line break, or '\\t' for a tab");
    }
    return given;
  }

  public static int quoteIn(CopyOptions options) {
    String quote = options.text(CopyOption.QUOTE).orElse("\"");
    if (!quote.matches("\\p{Punct}?")) {
      throw options.invalid(CopyOption.QUOTE, "one ASCII mark, or '' if no field is quoted");
    }
    return quote.isEmpty() ? NO_QUOTE : quote.charAt(0);
  }

  /** The delimiter that a file's name suggests. */
  public static String delimiterFor(Path file) {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return name.endsWith(".tsv") || name.endsWith(".tab")
        ? "\t"
        : name.endsWith(".tbl") || name.endsWith(".psv") ? "|" : ",";
  }

  byte[] delimiterBytes() {
    return delimiter.getBytes(StandardCharsets.UTF_8);
  }
}
