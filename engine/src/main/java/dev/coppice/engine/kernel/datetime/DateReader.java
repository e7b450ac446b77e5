package dev.coppice.engine.kernel.datetime;

import dev.coppice.engine.kernel.datetime.DateMask.Element;
import dev.coppice.engine.kernel.datetime.DateMask.Field;
import dev.coppice.engine.kernel.datetime.DateMask.Fixed;
import dev.coppice.engine.kernel.datetime.DateMask.Ordinal;
import dev.coppice.engine.kernel.text.TextCursor;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads timestamps by a mask. Without FX it is as lenient as Oracle: any punctuation stands for any
 * other or for none, leading zeros and trailing time fields may be left out, a month may be named
 * in full or in short, and YY and RR take four digits.
 */
public final class DateReader {
  private static final List<Utf8> MONTHS = MaskField.MONTH.words().stream().map(Utf8::of).toList();
  private static final List<Utf8> WEEKDAYS = MaskField.DAY.words().stream().map(Utf8::of).toList();

  private final DateMask mask;
  private final @Nullable FixedLayout layout;

  /** The mask must give each part of a timestamp at most once. */
  public DateReader(DateMask mask) {
    this.mask = mask;
    layout = FixedLayout.of(mask);
    Set<String> parts = new HashSet<>();
    for (MaskField field : mask.fields().map(Field::field).toList()) {
      if (field.parts.isEmpty()) {
        throw new CoppiceException(
            ErrorCode.INVALID_DATE_MASK,
            "the date mask %s has %s, which can be written but not read"
                .formatted(Values.toSql(mask.mask), field));
      }
      for (String part : field.parts) {
        if (!parts.add(part)) {
          throw new CoppiceException(
              ErrorCode.REPEATED_DATE_FIELD,
              "the date mask %s gives the %s twice; MM is the month, MI the minute, and HH the hour that goes with AM"
                  .formatted(Values.toSql(mask.mask), part));
        }
      }
    }
  }

  public boolean readsTime() {
    return mask.fields().anyMatch(each -> each.field().isTime());
  }

  /** The weekday that the first three letters of a text name, from Monday as 1. */
  public static int weekdayNamed(Utf8 name) {
    int weekday = readName(WEEKDAYS, new TextCursor(name));
    if (weekday == 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          name.quoted() + " is not a day of the week; write MONDAY or MON, and so on");
    }
    return weekday;
  }

  /** The timestamp that the text spells. */
  public long read(Utf8 text) {
    long micros = layout == null ? FixedLayout.UNREAD : layout.read(text);
    return micros == FixedLayout.UNREAD ? readLeniently(text) : micros;
  }

  private long readLeniently(Utf8 text) {
    TextCursor in = new TextCursor(text);
    DateFields fields = new DateFields();
    if (in.atEnd()) {
      throw tooShort(text);
    }
    List<Element> elements = mask.elements;
    boolean runTogether = false;
    for (int i = 0; i < elements.size(); i++) {
      Element element = elements.get(i);
      if (element instanceof Field field) {
        readField(field, isPacked(i, in), in, fields, text);
      } else if (element instanceof Fixed fixed && fixed.exact()) {
        if (!in.accept(fixed.text()) && !in.atEnd()) {
          throw mismatch(text);
        }
      } else if (element instanceof Ordinal ordinal) {
        if (readWord(ordinal.endings(), in) == 0) {
          throw mismatch(text);
        }
      } else {
        boolean blank = in.skipBlanks();
        boolean punctuation = in.skipSeparators();
        // Otherwise DD-MM-YYYY would read '2007-01' as 20 July of the year 1.
        if (runTogether && punctuation) {
          throw mismatch(text);
        }
        runTogether = i > 0 && !blank && !punctuation && !in.isBesideLetter();
      }
    }
    if (!in.atEnd()) {
      throw failure(ErrorCode.DATE_TEXT_LEFT_OVER, text, "it goes on after the end of");
    }
    return fields.toTimestamp(text);
  }

  /**
   * Whether the next field follows this one with nothing between, so that only its width ends it:
   * in the mask, or in a text whose digits fill the fields from here on just as they are wide.
   */
  private boolean isPacked(int element, TextCursor in) {
    List<Element> rest = mask.elements.subList(element + 1, mask.elements.size());
    if (!rest.isEmpty() && rest.get(0) instanceof Field) {
      return true;
    }
    Field field = (Field) mask.elements.get(element);
    int spare = in.digitsAhead() - field.width();
    if (spare <= 0 || rest.isEmpty()) {
      return false;
    }
    int ofDate = 0;
    int ofAll = 0;
    for (Element next : rest) {
      if (next instanceof Field later) {
        ofDate += later.field().isTime() ? 0 : later.width();
        ofAll += later.width();
      }
    }
    // The four digits of 2024/06 are a year, and those of 2406 a year and a month.
    return (spare == ofDate || spare == ofAll) && (spare > 2 || in.holdsOnlyDigits());
  }

  private void readField(Field field, boolean packed, TextCursor in, DateFields fields, Utf8 text) {
    if (!field.exact()) {
      in.skipBlanks();
    }
    if (in.atEnd()) {
      if (field.field().isTime() && !field.exact()) {
        return;
      }
      throw tooShort(text);
    }
    switch (field.field()) {
      case SYYYY -> {
        int sign = !in.accept('+') && in.accept('-') ? -1 : 1;
        fields.year = sign * number(field, in, text);
      }
      case YYYY -> fields.year = number(field, in, text);
      case Y_YYY -> {
        int thousands = number(field, 1, in, text);
        in.accept(',');
        fields.year = 1000 * thousands + number(field, 3, in, text);
      }
      case YYY, Y -> fields.year = 2000 + number(field, in, text);
      case YY, RR, RRRR -> {
        int year = number(field, packed || field.exact() ? field.width() : 4, in, text);
        int century = field.field() != MaskField.YY && year >= 50 ? 1900 : 2000;
        fields.year = in.digitsRead() > 2 ? year : century + year;
      }
      case MM ->
          fields.month =
              !field.exact() && in.isAtLetter() ? readName(MONTHS, in) : number(field, in, text);
      case MONTH, MON -> fields.month = name(field, MONTHS, in);
      case RM -> fields.month = readWord(field.words(), in);
      case DAY, DY -> fields.weekday = name(field, WEEKDAYS, in);
      case D -> {
        int fromSunday = number(field, in, text);
        fields.weekday = fromSunday < 1 || fromSunday > 7 ? 0 : (fromSunday + 5) % 7 + 1;
      }
      case DDD -> fields.dayOfYear = number(field, in, text);
      case DD -> fields.day = number(field, in, text);
      case J -> fields.setDay(number(field, in, text) - MaskField.JULIAN_EPOCH, text);
      case HH24 -> fields.hour = number(field, in, text);
      case HH12, HH -> fields.clockHour = number(field, in, text);
      case MI -> fields.minute = number(field, in, text);
      case SS -> fields.second = number(field, in, text);
      case SSSSS -> fields.setSecondOfDay(number(field, in, text));
      case FF -> fields.micro = in.micros();
      case AM, PM -> {
        fields.halfOfDay = readWord(field.words(), in);
        if (fields.halfOfDay == 0) {
          throw mismatch(text);
        }
      }
      case IYYY, IYY, IY, IW, I, CC, Q, WW, W ->
          throw new IllegalStateException(field.field() + " is not read");
    }
  }

  private int number(Field field, TextCursor in, Utf8 text) {
    return number(field, field.width(), in, text);
  }

  private int number(Field field, int width, TextCursor in, Utf8 text) {
    int value = (int) in.digits(width);
    if (in.digitsRead() < (field.exact() && field.padded() ? width : 1)) {
      throw mismatch(text);
    }
    return value;
  }

  private static int name(Field field, List<Utf8> names, TextCursor in) {
    if (!field.exact()) {
      return readName(names, in);
    }
    int value = readWord(field.words(), in);
    if (value > 0 && field.padded()) {
      in.accept(Utf8.of(" ".repeat(field.width() - field.words().get(value - 1).byteCount())));
    }
    return value;
  }

  /** Which name comes next, in full or as three letters, from 1; 0 if none does. */
  private static int readName(List<Utf8> names, TextCursor in) {
    for (int at = 0; at < names.size(); at++) {
      if (in.accept(names.get(at)) || in.accept(names.get(at).first(3))) {
        return at + 1;
      }
    }
    return 0;
  }

  /** Which word comes next, from 1; 0 for none. It tries from the last, as III starts with II. */
  private static int readWord(List<Utf8> words, TextCursor in) {
    int value = words.size();
    while (value > 0 && !in.accept(words.get(value - 1))) {
      value--;
    }
    return value;
  }

  private CoppiceException mismatch(Utf8 text) {
    return failure(ErrorCode.INVALID_DATE, text, "it does not match");
  }

  private CoppiceException tooShort(Utf8 text) {
    return failure(ErrorCode.DATE_TEXT_TOO_SHORT, text, "it is too short for");
  }

  private CoppiceException failure(ErrorCode code, Utf8 text, String how) {
    return DateFields.invalid(code, text, how + " the mask " + Values.toSql(mask.mask));
  }
}
