package dev.coppice.engine.kernel;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.Decimals;
import dev.coppice.storage.type.Values;
import dev.coppice.storage.vector.TextBuilder;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A format such as {@code YYYY-MM-DD HH24:MI}, for reading and writing timestamps. Reading is as
 * lenient as Oracle's: any punctuation stands for any other or for none, leading zeros and trailing
 * time fields may be left out, MM takes a month's name, and YY and RR take four digits.
 */
public final class DateMask {
  /** A name that starts with another comes before it. */
  private enum Field {
    SYYYY(4, "year"),
    YYYY(4, "year"),
    YY(2, "year"),
    RRRR(4, "year"),
    RR(2, "year"),
    MM(2, "month"),
    DD(2, "day"),
    HH24(2, "hour"),
    MI(2, "minute"),
    SS(2, "second"),
    FF(6, "fraction");

    final int width;
    final String part;

    Field(int width, String part) {
      this.width = width;
      this.part = part;
    }

    boolean isTime() {
      return compareTo(HH24) >= 0;
    }
  }

  private sealed interface Element {}

  private record Digits(Field field, int width) implements Element {}

  private record Punctuation(Utf8 text) implements Element {}

  private record Quoted(Utf8 text) implements Element {}

  private static final Pattern ELEMENT =
      Pattern.compile(
          Arrays.stream(Field.values())
                  .map(Field::name)
                  .collect(Collectors.joining("|", "(?<field>", ")"))
              + "(?<width>(?<=FF)[1-9])?|\"(?<quoted>[^\"]*)\"|[\\s\\p{Punct}&&[^\"]]+",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern CHRONOLOGICAL =
      Pattern.compile(
          "~YYYY~(Q~|MM~(DD~(HH24~(MI~(SS~)?)?)?)?)?".replace("~", "(?:[-/.,: ]|\"[^\"]*\")*+"),
          Pattern.CASE_INSENSITIVE);
  private static final List<Utf8> MONTH_NAMES =
      Arrays.stream(Month.values()).map(month -> Utf8.of(month.name())).toList();

  private final String mask;
  private final List<Element> elements = new ArrayList<>();

  private DateMask(String mask) {
    this.mask = mask;
    Matcher matcher = ELEMENT.matcher(mask);
    for (int at = 0; at < mask.length(); at = matcher.end()) {
      if (!matcher.region(at, mask.length()).lookingAt()) {
        throw new CoppiceException(
            ErrorCode.INVALID_DATE_MASK,
            "the date mask %s is not understood from %s on; use %s, punctuation and \"quoted text\""
                .formatted(
                    Values.toSql(mask),
                    Values.toSql(mask.substring(at)),
                    Arrays.stream(Field.values())
                        .map(Field::name)
                        .collect(Collectors.joining(", "))));
      }
      elements.add(element(matcher));
    }
  }

  public static DateMask forWriting(String mask) {
    return new DateMask(mask);
  }

  /** A mask that gives each part of a timestamp at most once. */
  public static DateMask forReading(String mask) {
    DateMask parsed = new DateMask(mask);
    Set<String> parts = new HashSet<>();
    for (Element element : parsed.elements) {
      if (element instanceof Digits digits && !parts.add(digits.field.part)) {
        throw new CoppiceException(
            ErrorCode.REPEATED_DATE_FIELD,
            "the date mask %s gives the %s twice; MM is the month and MI the minute"
                .formatted(Values.toSql(mask), digits.field.part));
      }
    }
    return parsed;
  }

  private static Element element(Matcher matcher) {
    String name = matcher.group("field");
    if (name != null) {
      Field field = Field.valueOf(name.toUpperCase(Locale.ROOT));
      String width = matcher.group("width");
      return new Digits(field, width == null ? field.width : Integer.parseInt(width));
    }
    String quoted = matcher.group("quoted");
    return quoted != null ? new Quoted(Utf8.of(quoted)) : new Punctuation(Utf8.of(matcher.group()));
  }

  /** Whether a mask writes texts that sort as their timestamps do. */
  public static boolean keepsOrder(String mask) {
    return CHRONOLOGICAL.matcher(mask).matches();
  }

  public boolean hasTimeFields() {
    return elements.stream()
        .anyMatch(element -> element instanceof Digits digits && digits.field.isTime());
  }

  /** The timestamp that the text spells. */
  public long read(Utf8 text) {
    TextCursor in = new TextCursor(text);
    DateFields fields = new DateFields();
    if (in.atEnd()) {
      throw mismatch(ErrorCode.DATE_TEXT_TOO_SHORT, text, "it is too short for");
    }
    boolean runTogether = false;
    for (int i = 0; i < elements.size(); i++) {
      Element element = elements.get(i);
      if (element instanceof Digits digits) {
        boolean packed = i + 1 < elements.size() && elements.get(i + 1) instanceof Digits;
        readField(digits, packed, in, fields, text);
      } else if (element instanceof Quoted quoted) {
        if (!in.accept(quoted.text) && !in.atEnd()) {
          throw mismatch(ErrorCode.INVALID_DATE, text, "it does not match");
        }
      } else {
        boolean blank = in.skipBlanks();
        boolean punctuation = in.skipSeparators();
        // Otherwise DD-MM-YYYY would read '2007-01' as 20 July of the year 1.
        if (runTogether && punctuation) {
          throw mismatch(ErrorCode.INVALID_DATE, text, "it does not match");
        }
        runTogether = i > 0 && !blank && !punctuation;
      }
    }
    if (!in.atEnd()) {
      throw mismatch(ErrorCode.DATE_TEXT_LEFT_OVER, text, "it goes on after the end of");
    }
    return fields.toTimestamp(text);
  }

  /** A field is packed if the next follows with nothing between, so that only its width ends it. */
  private void readField(
      Digits digits, boolean packed, TextCursor in, DateFields fields, Utf8 text) {
    in.skipBlanks();
    if (in.atEnd()) {
      if (digits.field.isTime()) {
        return;
      }
      throw mismatch(ErrorCode.DATE_TEXT_TOO_SHORT, text, "it is too short for");
    }
    switch (digits.field) {
      case SYYYY -> {
        int sign = !in.accept('+') && in.accept('-') ? -1 : 1;
        fields.year = sign * number(in, 4, text);
      }
      case YYYY -> fields.year = number(in, 4, text);
      case YY, RR, RRRR -> {
        int year = number(in, packed ? digits.width : 4, text);
        int century = digits.field != Field.YY && year >= 50 ? 1900 : 2000;
        fields.year = in.digitsRead() > 2 ? year : century + year;
      }
      case MM -> {
        int month = (int) in.digits(2);
        fields.month = in.digitsRead() > 0 ? month : monthByName(in);
      }
      case DD -> fields.day = number(in, 2, text);
      case HH24 -> fields.hour = number(in, 2, text);
      case MI -> fields.minute = number(in, 2, text);
      case SS -> fields.second = number(in, 2, text);
      case FF -> fields.micro = in.micros();
    }
  }

  private int number(TextCursor in, int width, Utf8 text) {
    int value = (int) in.digits(width);
    if (in.digitsRead() == 0) {
      throw mismatch(ErrorCode.INVALID_DATE, text, "it does not match");
    }
    return value;
  }

  /** From 1; 0 if no month's name comes next. */
  private static int monthByName(TextCursor in) {
    for (int month = 1; month <= MONTH_NAMES.size(); month++) {
      Utf8 name = MONTH_NAMES.get(month - 1);
      if (in.accept(name) || in.accept(name.first(3))) {
        return month;
      }
    }
    return 0;
  }

  private CoppiceException mismatch(ErrorCode code, Utf8 text, String how) {
    return DateFields.invalid(code, text, how + " the mask " + Values.toSql(mask));
  }

  public void write(long micros, TextBuilder out) {
    byte[] buffer = new byte[9];
    for (Element element : elements) {
      if (element instanceof Digits digits) {
        if (digits.field == Field.SYYYY) {
          buffer[0] = ' ';
          out.append(buffer, 0, 1);
        }
        long value = valueOf(digits, micros);
        for (int at = digits.width - 1; at >= 0; at--, value /= 10) {
          buffer[at] = (byte) ('0' + value % 10);
        }
        out.append(buffer, 0, digits.width);
      } else if (element instanceof Quoted quoted) {
        quoted.text.appendTo(out);
      } else {
        ((Punctuation) element).text.appendTo(out);
      }
    }
  }

  private static long valueOf(Digits digits, long micros) {
    long day = Days.ofTimestamp(micros);
    long second = Days.microOfDay(micros) / Values.MICROS_PER_SECOND;
    return switch (digits.field) {
      case SYYYY, YYYY, YY, RRRR, RR -> Days.year(day);
      case MM -> Days.month(day);
      case DD -> Days.dayOfMonth(day);
      case HH24 -> second / 3600;
      case MI -> second / 60 % 60;
      case SS -> second % 60;
      case FF ->
          Math.floorMod(micros, Values.MICROS_PER_SECOND)
              * 1000
              / Decimals.powerOfTen(9 - digits.width);
    };
  }
}
