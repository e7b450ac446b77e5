package dev.coppice.engine.file.csv.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.Instants;
import dev.coppice.engine.kernel.datetime.DateMask;
import dev.coppice.engine.kernel.datetime.DateReader;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates with their day, month and year in any usual order, or by a mask, and perhaps a time. */
public final class DateNotation implements Notation {
  private static final int DAY_FIRST = 0;
  private static final int MONTH_FIRST = 1;
  private static final int YEAR_FIRST = 2;
  private static final int ALL = 0b111;

  /** As Oracle's RR does in this half of the century. */
  private static final int FIRST_SHORT_YEAR = 1950;

  private static final int NANOS_END = "YYYY-MM-DD HH:MM:SS.123456789".length();

  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(?:,? +|T)(?<hour>\\d\\d?)(?<mark>[:.])(?<minute>\\d\\d)(?:\\k<mark>(?<second>\\d\\d)(?:[.,](?<fraction>\\d+))?)?"
              + "(?:\\h?(?<half>[AP])M)?(?<zone>Z| UTC| ?[-+]\\d\\d(?::?\\d\\d)?)?$");

  private static final Pattern UTC = Pattern.compile("(?i)Z| UTC| ?[-+]00(?::?00)?");

  /** Dates in digits alone that no version, sort code or part number looks like. */
  private static final Pattern UNMISTAKABLE =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d|(?:1[89]|2[01])\\d\\d(?:([-/])\\d\\d?\\1\\d\\d?|\\.\\d\\d\\.\\d\\d)"
              + "|\\d\\d?/\\d\\d?/(?:\\d\\d|\\d{4})|\\d\\d?(-|\\. ?)\\d\\d?\\2(?:1[89]\\d\\d|2[01]\\d\\d|9999)\\.?");

  private static final String DOTTED = "\\d+\\..*";
  private static final String PART = "(\\d{1,4}|[A-Za-z]{3,9})(?:st|nd|rd|th)?";
  private static final Pattern PARTS =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
              + String.join("[-/., ]{1,2}", PART, PART, PART)
              + "\\.?");
  private static final Pattern PACKED =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)|(\\d\\d)([A-Za-z]{3})(\\d{4}|\\d\\d)");

  private final @Nullable String mask;
  private final @Nullable DateReader reader;
  private final boolean takesIso;

  /** Null where only the zone UTC is taken, and then dropped. */
  private final @Nullable Instants instants;

  DateNotation(CopyOptions options, DataType type) {
    this(options, type, type.kind() == TypeKind.TIMESTAMP ? Instants.of(options) : null);
  }

  /** No type keeps an offset, so a column that has one is left as text. */
  public static DateNotation forGuessing(CopyOptions options) {
    return new DateNotation(options, DataType.TIMESTAMP, null);
  }

  private DateNotation(CopyOptions options, DataType type, @Nullable Instants instants) {
    this.instants = instants;
    Optional<String> ofDates = options.text(CopyOption.DATEFORMAT);
    mask =
        (type.kind() == TypeKind.TIMESTAMP
                ? options.text(CopyOption.TIMESTAMPFORMAT).or(() -> ofDates)
                : ofDates)
            .orElse(null);
    reader = mask == null ? null : new DateReader(new DateMask(mask));
    takesIso =
        mask == null
            || !mask.matches("(?i)(F[MX])*S?[YR].*")
            || mask.equalsIgnoreCase("YYYY-MM-DD");
  }

  @Override
  public int conventions() {
    return mask == null ? ALL : 1;
  }

  /** YYYY-MM-DD is read as such, unless a mask could mean something else by it. */
  public boolean takesIso() {
    return takesIso;
  }

  @Override
  public boolean isPlain(byte[] bytes, int from, int to, int conventions) {
    String form = "0000-00-00 00:00:00.000000000";
    int length = to - from;
    if (!(length == 10 || length == 19 || (length > 20 && length <= form.length()))) {
      return false;
    }
    for (int at = 0; at < length; at++) {
      byte each = bytes[from + at];
      if (form.charAt(at) == '0'
          ? each < '0' || each > '9'
          : each != form.charAt(at) && !(each == 'T' && at == 10 && mask == null)) {
        return false;
      }
    }
    return takesIso;
  }

  @Override
  public @Nullable String canonical(String text, int convention) {
    if (reader != null && reader.readsTime()) {
      return byMask(text, reader);
    }
    Matcher time = TIME.matcher(text);
    boolean hasTime = time.find();
    String date = hasTime ? text.substring(0, time.start()) : text;
    String day = reader == null ? dayOf(date, convention) : byMask(date, reader);
    String clock = hasTime ? clockOf(time) : "";
    if (day == null || clock == null) {
      return null;
    }
    String zone = hasTime ? time.group("zone") : null;
    String local = day.substring(0, 10) + clock;
    if (zone == null || instants == null) {
      return zone == null || UTC.matcher(zone).matches() ? local : null;
    }
    Instant instant = instantOf(local, zone);
    return instant == null || instants.isRepeated(instant)
        ? null
        : Values.toText(
            LocalDateTime.ofInstant(instant.truncatedTo(ChronoUnit.MICROS), instants.zone()));
  }

  /** Null if the time or the offset is out of range. */
  private static @Nullable Instant instantOf(String local, String zone) {
    try {
      return LocalDateTime.parse(
              local.substring(0, Math.min(local.length(), NANOS_END)).replace(' ', 'T'))
          .toInstant(UTC.matcher(zone).matches() ? ZoneOffset.UTC : ZoneOffset.of(zone.strip()));
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Whether a text that reads as a date can be nothing else: 1.2.10 and 20240628 can. */
  public boolean isUnmistakable(String text) {
    return mask != null
        || text.chars().anyMatch(each -> each == ':' || Character.isLetter(each))
        || UNMISTAKABLE.matcher(text).matches();
  }

  private static @Nullable String byMask(String text, DateReader reader) {
    try {
      String read = Values.toText(Values.fromUnits(reader.read(Utf8.of(text)), DataType.TIMESTAMP));
      // To TO_DATE, 24 under YYYY is the year 24, which no file means.
      return read.startsWith("00") && !text.contains(read.substring(0, 4)) ? null : read;
    } catch (CoppiceException mismatch) {
      return null;
    }
  }

  private static @Nullable String clockOf(Matcher time) {
    int hour = Integer.parseInt(time.group("hour"));
    String half = time.group("half");
    if (half != null && (hour < 1 || hour > 12)) {
      return null;
    }
    String fraction = time.group("fraction");
    int ofDay = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    return " %s:%s:%s%s"
        .formatted(
            Strings.padStart(Integer.toString(ofDay), 2, '0'),
            time.group("minute"),
            Objects.requireNonNullElse(time.group("second"), "00"),
            fraction == null ? "" : "." + fraction);
  }

  private static @Nullable String dayOf(String date, int convention) {
    Matcher packed = PACKED.matcher(date);
    if (packed.matches()) {
      return packed.group(1) == null
          ? dayOf(packed.group(6), packed.group(5), packed.group(4))
          : dayOf(packed.group(1), packed.group(2), packed.group(3));
    }
    Matcher parts = PARTS.matcher(date);
    if (!parts.matches()) {
      return null;
    }
    String first = parts.group(1);
    String second = parts.group(2);
    String third = parts.group(3);
    int order = convention;
    if (!isNumber(first)) {
      order = MONTH_FIRST;
    } else if (first.length() > 2) {
      order = YEAR_FIRST;
    } else if (!isNumber(second)) {
      order = DAY_FIRST;
    } else if (date.matches(DOTTED) && (third.length() > 2 || order == MONTH_FIRST)) {
      // No locale writes dots with the month first, but Korean has 24. 6. 28.
      order = DAY_FIRST;
    }
    return switch (order) {
      case DAY_FIRST -> dayOf(third, second, first);
      case MONTH_FIRST -> dayOf(third, first, second);
      default -> dayOf(first, second, third);
    };
  }

  private static @Nullable String dayOf(String year, String month, String day) {
    if (!isNumber(year) || !isNumber(day) || day.length() > 2 || year.length() % 2 == 1) {
      return null;
    }
    int number = Integer.parseInt(year);
    int inFull =
        year.length() == 2
            ? FIRST_SHORT_YEAR + Math.floorMod(number - FIRST_SHORT_YEAR, 100)
            : number;
    int inYear = isNumber(month) ? Integer.parseInt(month) : monthNamed(month);
    int inMonth = Integer.parseInt(day);
    return Days.exists(inFull, inYear, inMonth)
        ? LocalDate.of(inFull, inYear, inMonth).toString()
        : null;
  }

  private static boolean isNumber(String part) {
    return part.charAt(0) <= '9';
  }

  private static int monthNamed(String name) {
    return Stream.of(Month.values())
        .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(0);
  }

  @Override
  public String ambiguity(String text) {
    String year = text.matches("\\d+\\D+\\d+\\D+\\d{4}.*") ? "YYYY" : "RR";
    List<String> masks = List.of("DD/MM/" + year, "MM/DD/" + year, year + "/MM/DD");
    String fitting =
        IntStream.of(DAY_FIRST, MONTH_FIRST, YEAR_FIRST)
            .filter(order -> canonical(text, order) != null)
            .filter(order -> order != MONTH_FIRST || !text.matches(DOTTED))
            .mapToObj(order -> Values.toSql(masks.get(order)))
            .collect(Collectors.joining(" or "));
    return "%s is %s, and the rest of the file does not settle which; give DATEFORMAT %s"
        .formatted(
            Values.toSql(text), String.join(" or ", new TreeSet<>(meanings(text, ALL))), fitting);
  }

  @Override
  public CoppiceException misfit(String text, int open) {
    Matcher time = TIME.matcher(text);
    String zone = time.find() ? time.group("zone") : null;
    for (String local :
        zone == null ? Set.<String>of() : meanings(text.substring(0, time.start("zone")), open)) {
      Instant instant = instantOf(local, requireNonNull(zone));
      if (instants == null) {
        return new CoppiceException(
            ErrorCode.INVALID_DATE,
            Utf8.of(text).quoted()
                + " has a time zone, which a DATE does not keep; load it as a TIMESTAMP, or export it in UTC");
      } else if (instant != null) {
        return instants.repeated(Utf8.of(text).quoted());
      }
    }
    String reason =
        mask != null
            ? "of the form " + Values.toSql(mask)
            : accepting(text, ALL) == 0
                ? "in any usual form; give DATEFORMAT its mask, or the option NULL if it stands for that"
                : "with the day and the month in the order that other rows have";
    return new CoppiceException(
        ErrorCode.INVALID_DATE, Utf8.of(text).quoted() + " is not a date " + reason);
  }
}
