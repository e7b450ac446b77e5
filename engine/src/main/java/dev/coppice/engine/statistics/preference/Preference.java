package dev.coppice.engine.statistics.preference;

import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The preferences of DBMS_STATS. A value is a text, and an argument of the same name takes the same
 * ones.
 */
public enum Preference {
  METHOD_OPT("FOR ALL COLUMNS SIZE AUTO"),
  ESTIMATE_PERCENT("DBMS_STATS.AUTO_SAMPLE_SIZE"),
  DEGREE("NULL"),
  INCREMENTAL("TRUE"),
  STALE_PERCENT("10"),
  GRANULARITY("AUTO"),
  CASCADE("DBMS_STATS.AUTO_CASCADE"),
  NO_INVALIDATE("DBMS_STATS.AUTO_INVALIDATE"),
  OPTIONS("GATHER"),
  PUBLISH("TRUE"),
  INCREMENTAL_LEVEL("PARTITION");

  private static final List<String> GRANULARITIES =
      List.of(
          "AUTO",
          "ALL",
          "GLOBAL",
          "PARTITION",
          "SUBPARTITION",
          "GLOBAL AND PARTITION",
          "APPROX_GLOBAL AND PARTITION",
          "DEFAULT");
  private static final List<String> OPEN_DEGREES =
      List.of("NULL", "DBMS_STATS.AUTO_DEGREE", "DBMS_STATS.DEFAULT_DEGREE");

  /** The number of Oracle's DEFAULT_DEGREE; AUTO_DEGREE is the next. */
  private static final int FIRST_OPEN_DEGREE = 32767;

  private static final double LEAST_PERCENT = 0.000001;

  private final String usual;

  Preference(String usual) {
    this.usual = usual;
  }

  public static Preference named(@Nullable String given) {
    String name = given == null ? "NULL" : given.strip().toUpperCase(Locale.ROOT);
    List<String> known = Stream.of(values()).map(Preference::name).toList();
    if (!known.contains(name)) {
      String nearest = NameSuggestions.suggestion(name, known);
      throw new CoppiceException(
          ErrorCode.INVALID_PROCEDURE_ARGUMENT,
          "there is no preference "
              + name
              + (nearest.isEmpty() ? "; there are " + String.join(", ", known) : nearest));
    }
    return valueOf(name);
  }

  /** The value for a table that has none of its own. */
  public String usual() {
    return usual;
  }

  public String of(Table table) {
    return table.preferences().getOrDefault(name(), usual);
  }

  /** The value as it is kept. Throws unless it is one that this preference takes. */
  public String checked(String given) {
    String value =
        this == METHOD_OPT && given.contains("\"")
            ? given.strip()
            : given.strip().replaceAll("\\s+", " ").toUpperCase(Locale.ROOT);
    return switch (this) {
      case METHOD_OPT -> new MethodOpt(value).text();
      case ESTIMATE_PERCENT ->
          require(
              value,
              value.equals(usual) || isBetween(value, 0, 0) || isBetween(value, LEAST_PERCENT, 100),
              usual + " or a number from 0.000001 to 100");
      case DEGREE ->
          require(
              value,
              OPEN_DEGREES.contains(value)
                  || (isBetween(value, 1, FIRST_OPEN_DEGREE + 1) && numberOf(value) % 1 == 0),
              "a whole number from 1 up, " + String.join(", ", OPEN_DEGREES));
      case STALE_PERCENT ->
          require(value, isBetween(value, 0, Integer.MAX_VALUE), "a number from 0 up");
      case INCREMENTAL -> oneOf(value, List.of("TRUE", "FALSE"));
      case CASCADE, NO_INVALIDATE -> oneOf(value, List.of("TRUE", "FALSE", usual));
      case GRANULARITY -> oneOf(value, GRANULARITIES);
      case OPTIONS ->
          oneOf(value, List.of("GATHER", "GATHER AUTO", "GATHER STALE", "GATHER EMPTY"));
      case PUBLISH ->
          require(value, value.equals(usual), "TRUE, as there are no pending statistics");
      case INCREMENTAL_LEVEL -> oneOf(value, List.of("PARTITION", "TABLE"));
    };
  }

  /** For a checked ESTIMATE_PERCENT: 0 if the size of the sample is left open. */
  public static double percentOf(String value) {
    return value.equals(ESTIMATE_PERCENT.usual) ? 0 : numberOf(value);
  }

  /** For a checked DEGREE. */
  public static OptionalInt degreeOf(String value) {
    return numberOf(value) < FIRST_OPEN_DEGREE
        ? OptionalInt.of((int) numberOf(value))
        : OptionalInt.empty();
  }

  /** Whether more rows have come to these leaves or left them than the table's STALE_PERCENT. */
  public static boolean isStale(Table table, List<Partition> leaves) {
    long gathered =
        leaves.stream()
            .mapToLong(leaf -> leaf.gathered() == null ? 0 : leaf.gathered().rows())
            .sum();
    return 100 * (double) changedRows(leaves)
        > numberOf(STALE_PERCENT.of(table)) * (double) gathered;
  }

  /** The rows that have come and gone since each leaf was gathered, or all that it has. */
  public static long changedRows(List<Partition> leaves) {
    return leaves.stream()
        .mapToLong(
            leaf -> leaf.gathered() == null ? leaf.rowCount() : leaf.gathered().rowsMovedIn(leaf))
        .sum();
  }

  private static boolean isBetween(String value, double least, double most) {
    return numberOf(value) >= least && numberOf(value) <= most;
  }

  private static double numberOf(String value) {
    try {
      return new BigDecimal(value).doubleValue();
    } catch (NumberFormatException notANumber) {
      return Double.NaN;
    }
  }

  private String oneOf(String value, List<String> allowed) {
    return require(value, allowed.contains(value), "one of " + String.join(", ", allowed));
  }

  private String require(String value, boolean holds, String wanted) {
    if (!holds) {
      throw new CoppiceException(
          ErrorCode.INVALID_PROCEDURE_ARGUMENT,
          "%s cannot be %s; it must be %s"
              .formatted(name().toLowerCase(Locale.ROOT), Values.toSql(value), wanted));
    }
    return value;
  }
}
