package dev.coppice.engine.kernel.datetime;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.kernel.text.TextCursor;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.util.regex.Pattern;

/** The parts of a timestamp as they are read from text. Those not read are of 1970-01-01 00:00. */
public final class DateFields {
  private static final int ABSENT = -1;
  private static final Pattern DAY_MONTH_YEAR =
      Pattern.compile("\\s*\\d\\d?-\\p{Alpha}{3,9}-\\d\\d(\\d\\d)?\\s*");
  private static final DateReader DD_MON_RR = new DateReader(new DateMask("DD-MON-RR"));
  private static final FixedLayout ISO_DATE =
      requireNonNull(FixedLayout.of(new DateMask("YYYY-MM-DD")));
  private static final FixedLayout ISO_TIMESTAMP =
      requireNonNull(FixedLayout.of(new DateMask("YYYY-MM-DD HH24:MI:SS")));

  int year = 1970;
  int month = 1;
  int day = 1;
  int hour;
  int minute;
  int second;
  long micro;
  int dayOfYear = ABSENT;

  /** From Monday as 1. It is only checked. */
  int weekday = ABSENT;

  /** 1 to 12. */
  int clockHour = ABSENT;

  /** 1 before noon, and 2 from then on. */
  int halfOfDay = ABSENT;

  /**
   * Reads {@code YYYY-MM-DD}, which a blank or a T and {@code HH:MI[:SS[.FF]]} may follow; or
   * Oracle's {@code DD-MON-RR}.
   */
  public static long parse(Utf8 text) {
    long micros = (text.byteCount() > "YYYY-MM-DD".length() ? ISO_TIMESTAMP : ISO_DATE).read(text);
    return micros == FixedLayout.UNREAD ? parseLeniently(text) : micros;
  }

  private static long parseLeniently(Utf8 text) {
    DateFields fields = new DateFields();
    if (!fields.readIso(new TextCursor(text))) {
      if (DAY_MONTH_YEAR.matcher(text.toString()).matches()) {
        return DD_MON_RR.read(text);
      }
      throw invalid(
          ErrorCode.INVALID_DATE,
          text,
          "write YYYY-MM-DD or YYYY-MM-DD HH24:MI:SS, or give TO_DATE a mask");
    }
    return fields.toTimestamp(text);
  }

  private boolean readIso(TextCursor in) {
    year = (int) in.digits(4);
    if (in.digitsRead() < 4) {
      return false;
    }
    month = twoDigitsAfter('-', in);
    day = twoDigitsAfter('-', in);
    if (in.accept(' ') || in.accept('T')) {
      hour = twoDigits(in);
      minute = twoDigitsAfter(':', in);
      second = in.atEnd() ? 0 : twoDigitsAfter(':', in);
      micro = in.accept('.') ? in.micros() : 0;
    }
    return in.atEnd() && (month | day | hour | minute | second) >= 0;
  }

  private static int twoDigitsAfter(char separator, TextCursor in) {
    return in.accept(separator) ? twoDigits(in) : -1;
  }

  /** One digit will do; none gives -1. */
  private static int twoDigits(TextCursor in) {
    int value = (int) in.digits(2);
    return in.digitsRead() == 0 ? -1 : value;
  }

  void setDay(long epochDay, Utf8 text) {
    require(
        Days.isInCalendar(epochDay),
        ErrorCode.DATE_OUT_OF_RANGE,
        text,
        "the year must be 1 to 9999");
    year = Days.year(epochDay);
    month = Days.month(epochDay);
    day = Days.dayOfMonth(epochDay);
  }

  void setSecondOfDay(int seconds) {
    hour = seconds / 3600;
    minute = seconds / 60 % 60;
    second = seconds % 60;
  }

  /** Checks the parts, which came from the given text. */
  long toTimestamp(Utf8 text) {
    require(year >= 1, ErrorCode.DATE_OUT_OF_RANGE, text, "the year must be 1 to 9999");
    if (dayOfYear != ABSENT) {
      long epochDay = Days.of(year, 1, dayOfYear);
      require(
          Days.year(epochDay) == year, ErrorCode.INVALID_DAY, text, "that year has no such day");
      setDay(epochDay, text);
    }
    if (clockHour != ABSENT) {
      require(
          clockHour >= 1 && clockHour <= 12,
          ErrorCode.INVALID_HOUR,
          text,
          "the hour of HH must be 1 to 12; HH24 takes 0 to 23");
      hour = halfOfDay == ABSENT ? clockHour : clockHour % 12 + 12 * (halfOfDay - 1);
    }
    require(month >= 1 && month <= 12, ErrorCode.INVALID_MONTH, text, "the month must be 1 to 12");
    require(day >= 1 && day <= 31, ErrorCode.INVALID_DAY, text, "the day must be 1 to 31");
    if (day > 28 && day > Days.lengthOfMonth(year, month)) {
      throw invalid(
          ErrorCode.DAY_NOT_IN_MONTH,
          text,
          "that month has " + Days.lengthOfMonth(year, month) + " days");
    }
    require(
        weekday == ABSENT || weekday == Days.weekday(Days.of(year, month, day)),
        ErrorCode.INVALID_DATE,
        text,
        "it has the wrong day of the week");
    require(hour < 24, ErrorCode.INVALID_HOUR, text, "the hour must be 0 to 23");
    require(minute < 60, ErrorCode.INVALID_MINUTE, text, "the minute must be 0 to 59");
    require(second < 60, ErrorCode.INVALID_SECOND, text, "the second must be 0 to 59");
    return Days.of(year, month, day) * Values.MICROS_PER_DAY
        + ((hour * 60L + minute) * 60 + second) * Values.MICROS_PER_SECOND
        + micro;
  }

  private static void require(boolean holds, ErrorCode code, Utf8 text, String rule) {
    if (!holds) {
      throw invalid(code, text, rule);
    }
  }

  static CoppiceException invalid(ErrorCode code, Utf8 text, String reason) {
    return new CoppiceException(code, text.quoted() + " is not a valid date: " + reason);
  }
}
