package dev.coppice.cli.catalog;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a table, as the catalog holds it.
 *
 * @param schema null for the current one
 */
public record TableName(@Nullable String schema, String name) {
  /** A name as it is typed, with or without quotes. */
  public static final String PART = "\"[^\"]*+\"(?:\"[^\"]*+\")*+|[\\p{L}_][\\p{L}\\p{M}\\d_$#]*+";

  private static final Pattern QUALIFIED = Pattern.compile("(?:(" + PART + ")\\.)?(" + PART + ")");

  public static Optional<TableName> parse(String typed) {
    Matcher parts = QUALIFIED.matcher(typed);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String schema = parts.group(1) == null ? null : folded(parts.group(1));
    return Optional.of(new TableName(schema, folded(parts.group(2))));
  }

  /** What the catalog calls a name that is typed so. */
  public static String folded(String part) {
    return part.startsWith("\"")
        ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
        : part.toUpperCase(Locale.ROOT);
  }

  public static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  String sql() {
    return (schema == null ? "" : quoted(schema) + ".") + quoted(name);
  }
}
