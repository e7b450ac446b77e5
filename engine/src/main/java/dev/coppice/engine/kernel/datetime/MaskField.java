package dev.coppice.engine.kernel.datetime;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.List;

/** The fields of a date mask. A name that starts with another comes before it. */
enum MaskField {
  SYYYY(4, "year"),
  /** Spelled with a comma, which it writes. */
  Y_YYY(4, "year"),
  YYYY(4, "year"),
  YYY(3, "year"),
  YY(2, "year"),
  Y(1, "year"),
  RRRR(4, "year"),
  RR(2, "year"),
  IYYY(4),
  IYY(3),
  IY(2),
  IW(2),
  I(1),
  CC(2),
  Q(1),
  MONTH(9, "month"),
  MON(3, "month"),
  MM(2, "month"),
  RM(4, "month"),
  WW(2),
  W(1),
  DAY(9, "weekday"),
  DY(3, "weekday"),
  DDD(3, "month", "day"),
  DD(2, "day"),
  D(1, "weekday"),
  J(7, "year", "month", "day"),
  HH24(2, "hour", "half of the day"),
  HH12(2, "hour"),
  HH(2, "hour"),
  MI(2, "minute"),
  SSSSS(5, "hour", "half of the day", "minute", "second"),
  SS(2, "second"),
  FF(6, "fraction"),
  AM(2, "half of the day"),
  PM(2, "half of the day");

  /** The Julian day number of 1970-01-01. */
  static final int JULIAN_EPOCH = 2_440_588;

  private static final List<String> MONTHS = Arrays.stream(Month.values()).map(Enum::name).toList();
  private static final List<String> WEEKDAYS =
      Arrays.stream(DayOfWeek.values()).map(Enum::name).toList();

  final int width;

  /** What reading it determines; nothing if it is only written. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<String> parts;

  MaskField(int width, String... parts) {
    this.width = width;
    this.parts = List.of(parts);
  }

  boolean isTime() {
    return compareTo(HH24) >= 0;
  }

  /** For a field of the date, the day, month, quarter or year within which it does not change. */
  TruncationUnit unit() {
    return switch (this) {
      case SYYYY, Y_YYY, YYYY, YYY, YY, Y, RRRR, RR, CC -> TruncationUnit.YEAR;
      case Q -> TruncationUnit.QUARTER;
      case MONTH, MON, MM, RM -> TruncationUnit.MONTH;
      default -> TruncationUnit.DAY;
    };
  }

  /** The words for its values 1, 2 and so on; none if it is written in digits. */
  List<String> words() {
    return switch (this) {
      case MONTH -> MONTHS;
      case MON -> abbreviated(MONTHS);
      case RM -> List.of("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII");
      case DAY -> WEEKDAYS;
      case DY -> abbreviated(WEEKDAYS);
      case AM, PM -> List.of("AM", "PM");
      default -> List.of();
    };
  }

  /** The value of a field of the date; a mask may show only the last digits. */
  int ofDay(long day) {
    return switch (this) {
      case SYYYY, Y_YYY, YYYY, YYY, YY, Y, RRRR, RR -> Days.year(day);
      case IYYY, IYY, IY, I -> Days.isoYear(day);
      case IW -> Days.isoWeek(day);
      case CC -> (Days.year(day) + 99) / 100;
      case Q -> (Days.month(day) + 2) / 3;
      case MONTH, MON, MM, RM -> Days.month(day);
      case WW -> (Days.dayOfYear(day) + 6) / 7;
      case W -> (Days.dayOfMonth(day) + 6) / 7;
      case DAY, DY -> Days.weekday(day);
      case DDD -> Days.dayOfYear(day);
      case DD -> Days.dayOfMonth(day);
      case D -> Days.weekday(day) % 7 + 1;
      case J -> (int) day + JULIAN_EPOCH;
      default -> throw new IllegalStateException(this + " is a field of the time");
    };
  }

  /** The value of a field of the time, at a second of the day. FF counts nanoseconds. */
  int ofTime(int second, int micro) {
    return switch (this) {
      case HH24 -> second / 3600;
      case HH12, HH -> (second / 3600 + 11) % 12 + 1;
      case MI -> second / 60 % 60;
      case SSSSS -> second;
      case SS -> second % 60;
      case FF -> micro * 1000;
      case AM, PM -> second / (12 * 3600) + 1;
      default -> throw new IllegalStateException(this + " is a field of the date");
    };
  }

  private static List<String> abbreviated(List<String> names) {
    return names.stream().map(name -> name.substring(0, 3)).toList();
  }
}
