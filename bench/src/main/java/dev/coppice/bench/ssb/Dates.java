package dev.coppice.bench.ssb;

import dev.coppice.bench.suite.Dataset;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The DATE table: every day of 1992 to 1998. */
final class Dates {
  static final LocalDate FIRST = LocalDate.of(1992, 1, 1);

  private static final List<String> COLUMNS =
      List.of(
          "d_datekey INTEGER",
          "d_date VARCHAR(18)",
          "d_dayofweek VARCHAR(9)",
          "d_month VARCHAR(9)",
          "d_year INTEGER",
          "d_yearmonthnum INTEGER",
          "d_yearmonth VARCHAR(7)",
          "d_daynuminweek INTEGER",
          "d_daynuminmonth INTEGER",
          "d_daynuminyear INTEGER",
          "d_monthnuminyear INTEGER",
          "d_weeknuminyear INTEGER",
          "d_sellingseason VARCHAR(12)",
          "d_lastdayinweekfl INTEGER",
          "d_lastdayinmonthfl INTEGER",
          "d_holidayfl INTEGER",
          "d_weekdayfl INTEGER");

  private static final Set<MonthDay> HOLIDAYS =
      Set.of(
          MonthDay.of(1, 1),
          MonthDay.of(5, 1),
          MonthDay.of(7, 4),
          MonthDay.of(11, 11),
          MonthDay.of(12, 25));

  private Dates() {}

  static Dataset table() {
    return Dataset.plain(
        "date",
        COLUMNS,
        sink -> FIRST.datesUntil(FIRST.plusYears(7)).forEach(day -> add(day, sink)));
  }

  /** The day as the number YYYYMMDD. */
  static int keyOf(LocalDate day) {
    return day.getYear() * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth();
  }

  private static void add(LocalDate day, Dataset.RowSink sink) {
    String month = capitalized(day.getMonth().name());
    DayOfWeek weekday = day.getDayOfWeek();
    sink.add(
        keyOf(day),
        month + " " + day.getDayOfMonth() + ", " + day.getYear(),
        capitalized(weekday.name()),
        month,
        day.getYear(),
        keyOf(day) / 100,
        month.substring(0, 3) + day.getYear(),
        weekday.getValue() % 7 + 1,
        day.getDayOfMonth(),
        day.getDayOfYear(),
        day.getMonthValue(),
        (day.getDayOfYear() - 1) / 7 + 1,
        seasonOf(day),
        flag(weekday == DayOfWeek.SATURDAY),
        flag(day.getDayOfMonth() == day.lengthOfMonth()),
        flag(HOLIDAYS.contains(MonthDay.from(day))),
        flag(weekday != DayOfWeek.SATURDAY && weekday != DayOfWeek.SUNDAY));
  }

  private static String seasonOf(LocalDate day) {
    return switch (day.getMonth()) {
      case JANUARY, FEBRUARY, MARCH -> "Winter";
      case APRIL -> "Spring";
      case MAY, JUNE, JULY, AUGUST -> "Summer";
      case SEPTEMBER, OCTOBER -> "Fall";
      case NOVEMBER, DECEMBER -> "Christmas";
    };
  }

  private static String capitalized(String name) {
    return name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
  }

  private static int flag(boolean set) {
    return set ? 1 : 0;
  }
}
