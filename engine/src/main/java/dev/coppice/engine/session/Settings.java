package dev.coppice.engine.session;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The properties that a connection is opened with.
 *
 * @param memoryLimit in bytes
 * @param recoverTo the last commit to keep of a damaged log
 */
public record Settings(
    int threads, long memoryLimit, boolean readOnly, boolean fileAccess, OptionalLong recoverTo) {
  /** Tools send these whatever the database; Coppice has no accounts. */
  private static final Set<String> IGNORED = Set.of("user", "password");

  private static final Pattern SIZE =
      Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([KMGT])(?:I?B)?|B)?");
  private static final long LEAST_MEMORY = 1 << 20;

  static final long DEFAULT_MEMORY = Runtime.getRuntime().maxMemory() / 2;

  /** The names that can be set. */
  public enum Property {
    THREADS("The most threads that one statement uses. By default, one for each processor."),
    MEMORY_LIMIT("The heap that running statements may hold, such as 512MB. By default, half."),
    READ_ONLY("Whether to open an existing database for reading only. By default, false."),
    FILE_ACCESS(
        "Whether SQL may read or write files outside the database: COPY, files in FROM, BACKUP and RESTORE. By default, true unless read_only."),
    RECOVER_TO(
        "The commit up to which a damaged log is to be kept, as the refusal to open names it.");

    private final String description;

    Property(String description) {
      this.description = description;
    }

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
      return description;
    }
  }

  /** Reads properties whose names are in lower case. */
  public static Settings parse(Map<String, String> properties) {
    List<String> known = Stream.of(Property.values()).map(Property::key).toList();
    for (String name : properties.keySet()) {
      if (!known.contains(name) && !IGNORED.contains(name)) {
        throw new CoppiceException(
            ErrorCode.INVALID_SETTING,
            "there is no property %s; the properties are %s"
                .formatted(name, String.join(", ", known)));
      }
    }
    Runtime runtime = Runtime.getRuntime();
    boolean readOnly = read(properties, Property.READ_ONLY, Settings::parseSwitch, false);
    OptionalLong recoverTo =
        read(properties, Property.RECOVER_TO, Settings::parseCommit, OptionalLong.empty());
    if (readOnly && recoverTo.isPresent()) {
      throw new CoppiceException(
          ErrorCode.INVALID_SETTING, "recover_to changes the database; connect without read_only");
    }
    return new Settings(
        read(properties, Property.THREADS, Settings::parseCount, runtime.availableProcessors()),
        read(properties, Property.MEMORY_LIMIT, Settings::parseSize, DEFAULT_MEMORY),
        readOnly,
        read(properties, Property.FILE_ACCESS, Settings::parseSwitch, !readOnly),
        recoverTo);
  }

  private static <T> T read(
      Map<String, String> properties,
      Property property,
      BiFunction<String, String, T> parser,
      T fallback) {
    String text = properties.get(property.key());
    return text == null ? fallback : parser.apply(property.key(), text.strip());
  }

  private static int parseCount(String name, String text) {
    if (!text.matches("[1-9]\\d{0,5}")) {
      throw invalid(name, text, "a whole number from 1 to 999999");
    }
    return Integer.parseInt(text);
  }

  private static OptionalLong parseCommit(String name, String text) {
    if (!text.matches("\\d{1,18}")) {
      throw invalid(name, text, "the number of the commit that the refusal to open names");
    }
    return OptionalLong.of(Long.parseLong(text));
  }

  private static long parseSize(String name, String text) {
    Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
    long bytes = 0;
    if (size.matches()) {
      int power = size.group(2) == null ? 0 : 1 + "KMGT".indexOf(size.group(2));
      bytes = (long) (Double.parseDouble(size.group(1)) * (1L << (10 * power)));
    }
    if (bytes < LEAST_MEMORY) {
      throw invalid(name, text, "a size of 1MB or more, such as 512MB or 4GB");
    }
    return bytes;
  }

  static boolean parseSwitch(String name, String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw invalid(name, text, "true or false");
    };
  }

  private static CoppiceException invalid(String name, String text, String expected) {
    return new CoppiceException(
        ErrorCode.INVALID_SETTING,
        "%s cannot be %s; give %s".formatted(name, Values.toSql(text), expected));
  }
}
